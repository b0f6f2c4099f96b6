// The start time is typed in the organiser's own zone, which only the browser knows.

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();

document.querySelector("[name=zone]").value = timeZone;
document.querySelector("[data-zone]").textContent = timeZone.replaceAll("_", " ");

// Offers the organiser's own time zone, which only the browser knows.

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
const select = document.querySelector("select[name=zone]");

if ([...select.options].some(({ value }) => value === timeZone)) select.value = timeZone;

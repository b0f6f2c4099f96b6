// Dialogs and messages, on every page.

const MESSAGE_MS = 7000;

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-opens]");
  if (opener) document.getElementById(opener.dataset.opens).showModal();
  if (target.closest("[data-closes]")) target.closest("dialog").close();
  if (target.closest("[data-dismisses]")) target.closest(".toast").remove();
});

// A change of language comes back to where the page is now, such as a move of the replay.
document.addEventListener("submit", ({ target }) => {
  const { language, next } = target.elements;
  if (language && next) next.value = location.pathname + location.search + location.hash;
});

// A refusal or a warning stays until it is dismissed, since it has to be read.
for (const toast of document.querySelectorAll(".toast-success, .toast-info")) {
  setTimeout(() => toast.remove(), MESSAGE_MS);
}

// A link is often pasted with its sentence's punctuation, as in `#move-17).`.
function mendAnchor() {
  const [anchor] = location.hash.match(/^#[\w-]+/) ?? [];
  if (anchor && anchor !== location.hash) location.replace(anchor);
}
addEventListener("hashchange", mendAnchor);
mendAnchor();

// A page restored by Back would show things as they were.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// Reloading the answer to a form would post it again.
const address = document.querySelector("[data-address]")?.dataset.address;
if (address) history.replaceState(null, "", address);

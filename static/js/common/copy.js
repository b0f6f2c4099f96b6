// A button with data-copy="text" copies that text, and says its data-done. With data-shares, a
// phone offers the text to its apps instead.

const DONE_MS = 3500;

async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain HTTP, as on a club's own network, has no clipboard. It can copy a selection.
    const holder = Object.assign(document.createElement("span"), { className: "visually-hidden", textContent: text });
    button.after(holder);
    getSelection().selectAllChildren(holder);
    const copied = document.execCommand("copy");
    holder.remove();
    return copied;
  }
}

function tell(sentence) {
  const toast = Object.assign(document.createElement("div"), { id: "copied", className: "toast toast-success toast-plain" });
  toast.textContent = sentence;
  document.getElementById(toast.id)?.remove();
  document.querySelector(".toasts").append(toast);
  setTimeout(() => toast.remove(), DONE_MS);
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const { copy: text, done, shares } = button.dataset;
  // Closing the share sheet rejects, and is no fault.
  if (shares !== undefined && navigator.share && matchMedia("(pointer: coarse)").matches) navigator.share({ text }).catch(() => {});
  else if (await copy(text, button)) tell(done);
  else prompt(button.ariaLabel ?? button.textContent.trim(), text);
});

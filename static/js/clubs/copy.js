// A button with data-copies="id" copies that element's text, and says data-done for a moment.

const DONE_MS = 2500;

async function copy(source) {
  try {
    await navigator.clipboard.writeText(source.textContent);
    return true;
  } catch {
    // Plain HTTP has no clipboard to write to.
    getSelection().selectAllChildren(source);
    return document.execCommand("copy");
  }
}

for (const button of document.querySelectorAll("[data-copies]")) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    if (!(await copy(document.getElementById(button.dataset.copies)))) return;
    button.textContent = button.dataset.done;
    setTimeout(() => (button.textContent = label), DONE_MS);
  });
}

// The button beside a line to share. The clipboard needs HTTPS, which a club's site may not have.

async function share(button) {
  const line = button.parentElement.querySelector("[data-share-line]");
  const text = line.textContent.trim();
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    try {
      return await navigator.share({ text });
    } catch (error) {
      if (error.name === "AbortError") return;
    }
  }
  const copied = await copy(line, text);
  button.querySelector("span").textContent = copied ? button.dataset.copied : button.dataset.selected;
}

async function copy(line, text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    getSelection().selectAllChildren(line);
    return document.execCommand("copy");
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-shares-line]");
  if (button) share(button);
});

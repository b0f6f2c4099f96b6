// On every page: starts the service worker once the page has loaded, and fetches the rest only if it is needed.

const { worker } = document.querySelector("script[data-worker]").dataset;

// The page works without any of this, so a lost connection or a browser's refusal is no fault.
const ignore = () => {};

const loaded = new Promise((resolve) => {
  if (document.readyState === "complete") resolve();
  else addEventListener("load", resolve);
});

// An element of our own, because it is told when it arrives in a fragment.
customElements.define(
  "push-switch",
  class extends HTMLElement {
    connectedCallback() {
      loaded.then(() => import("./switch.js")).then(({ attach }) => attach(this), ignore);
    }
  },
);

async function start() {
  await loaded;
  for (const field of document.querySelectorAll("[data-own-zone]")) {
    field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  }
  await navigator.serviceWorker.register(worker, { updateViaCache: "all" });
  if (localStorage.getItem("push")) await import("./upkeep.js").then(({ keepUp }) => keepUp());
}

start().catch(ignore);

// <renew-after data-seconds hx-trigger="due"> has htmx fetch something again once it is out of date.
// It goes by the time of day, since a timer stops while a phone sleeps, and asks until it is replaced.

const LOOK_MS = 500;
const RETRY_MS = 15000;

class RenewAfter extends HTMLElement {
  connectedCallback() {
    let due = Date.now() + 1000 * this.dataset.seconds;
    this.timer = setInterval(() => {
      if (document.hidden || Date.now() < due) return;
      due = Date.now() + RETRY_MS;
      this.dispatchEvent(new Event("due"));
    }, LOOK_MS);
  }

  disconnectedCallback() {
    clearInterval(this.timer);
  }
}

customElements.define("renew-after", RenewAfter);

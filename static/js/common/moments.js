// Rewrites each {% moment %} in the reader's time zone. As a custom element, it also wakes in
// fragments that are swapped in later.

const STYLES = {
  month: { month: "long", year: "numeric" },
  date: { dateStyle: "medium" },
  time: { timeStyle: "short" },
  both: { dateStyle: "medium", timeStyle: "short" },
};

// The page says "en", and the browser knows whether that means 25 Dec or Dec 25.
const language = document.documentElement.lang;
const locale = navigator.languages.find((tag) => tag.split("-")[0] === language) ?? language;

class LocalTime extends HTMLElement {
  connectedCallback() {
    const time = this.querySelector("time");
    time.textContent = new Date(time.dateTime).toLocaleString(locale, STYLES[this.dataset.style]);
  }
}

customElements.define("local-time", LocalTime);

// The player's settings, kept in the browser and mirrored as data attributes of <html>, where
// style sheets and modules read them. This one script blocks, so the first paint has the theme.
(() => {
  const DEFAULTS = { theme: "auto", sound: true, singleTap: false, fourColours: false, introSeen: false };
  const root = document.documentElement;
  let settings = { ...DEFAULTS };

  function load() {
    try {
      settings = { ...DEFAULTS, ...JSON.parse(localStorage.getItem("settings")) };
    } catch {
      // Storage is forbidden or damaged: the settings last as long as the page.
    }
    apply();
  }

  function apply() {
    for (const name in DEFAULTS) root.dataset[name] = settings[name];
    for (const input of document.querySelectorAll("input[data-setting]")) {
      const value = settings[input.dataset.setting];
      input.checked = input.type === "radio" ? input.value === value : value === true;
    }
  }

  function set(name, value) {
    settings[name] = value;
    apply();
    try {
      localStorage.setItem("settings", JSON.stringify(settings));
    } catch {
      // As above.
    }
  }

  load();
  addEventListener("DOMContentLoaded", apply);
  addEventListener("storage", load);
  addEventListener("pageshow", load);
  addEventListener("setting", ({ detail }) => set(detail.name, detail.value));
  addEventListener("change", ({ target }) => {
    const name = target.dataset?.setting;
    if (name) set(name, target.type === "radio" ? target.value : target.checked);
  });
})();

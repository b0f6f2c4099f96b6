// JSON in "sessionStorage" or "localStorage". A browser may refuse either, and nothing is then kept.

export function read(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key));
  } catch {
    return null;
  }
}

export function write(storage, key, value) {
  try {
    window[storage].setItem(key, JSON.stringify(value));
  } catch {
    // It lasts as long as the page.
  }
}

// What this browser remembers. A private window or a frame may refuse, and the page must still work.

/** @typedef {"localStorage" | "sessionStorage"} Store The second is for this tab alone. */

/** @param {string} name @param {Store} store */
export function recall(name, store = "localStorage") {
  try {
    return window[store].getItem(name);
  } catch {
    return null;
  }
}

/** @param {string} name @param {string} value An empty value is forgotten. @param {Store} store */
export function remember(name, value, store = "localStorage") {
  try {
    if (value) window[store].setItem(name, value);
    else window[store].removeItem(name);
  } catch {}
}

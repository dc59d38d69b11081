// What differs when the page is inside Discord. The scripts in activity/ fill in the rest.

export const inActivity = document.body.classList.contains("activity");

/** @type {import("./types.js").Host} */
export const host = { token: "" };

/** The Activity keeps its address, from which Discord's SDK reads. @param {string} address */
export function setAddress(address) {
  if (!inActivity) history.replaceState(null, "", address);
}

/** The Activity always sends its token, even an empty one, so the server ignores any cookie. */
export const credentials = () =>
  inActivity ? { Authorization: `Bearer ${host.token}` } : undefined;

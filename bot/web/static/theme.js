// The page's colours. Dark or light is this browser's choice, and high contrast is the player's.
import { recall, remember } from "./memory.js";

/** @returns {string} "dark", "light", or "" to follow the system. */
export const chosenScheme = () => recall("scheme") ?? "";

/** @param {string} scheme "dark", "light", or "" to follow the system. */
export function chooseScheme(scheme) {
  remember("scheme", scheme);
  applyScheme();
}

function applyScheme() {
  const { dataset } = document.documentElement;
  if (chosenScheme()) dataset.theme = chosenScheme();
  else delete dataset.theme;
}

const moreContrast = matchMedia("(prefers-contrast: more)");

/** @param {string} [theme] The player's theme, as `/settings` names it. */
export function applyTheme(theme) {
  applyScheme();
  moreContrast.onchange = () => applyTheme(theme);
  const high = theme === "high-contrast" || moreContrast.matches;
  document.documentElement.dataset.contrast = high ? "high" : "standard";
}

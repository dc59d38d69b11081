// Building elements. Strings become text nodes, so nobody's name or clue can become markup.
import { t } from "./text.js";

/** @typedef {Node | string | number | null | undefined | false} Child */

const TOAST_MS = 4000;
let dialogsOpened = 0;

/**
 * An attribute such as `onclick` adds a listener. One that is false, null or undefined is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any> | null} [attributes]
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (isShown(value)) element.setAttribute(name, value === true ? "" : value);
  }
  fill(element, ...children);
  return element;
}

/** @param {unknown} value */
const isShown = (value) => value !== false && value !== null && value !== undefined;

/**
 * Replace an element's children.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  const shown = children.flat().filter(isShown);
  element.replaceChildren(...shown.map((each) => (each instanceof Node ? each : String(each))));
}

/**
 * A button that shows the error if its action fails.
 * @param {string} label
 * @param {() => unknown} action
 * @param {string} [kind] A class, such as `primary`.
 */
export function button(label, action, kind) {
  return h("button", { type: "button", class: kind, onclick: () => attempt(action) }, label);
}

/** @param {() => unknown} action */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    // A screen's module fails to load with a TypeError if the server is away.
    const unreachable = t("The server can't be reached. Try again in a moment.");
    const isRefusal = error instanceof Error && "status" in error;
    if (!isRefusal) reportError(error);
    announce(isRefusal ? error.message : unreachable);
  }
}

/**
 * Show a modal dialog, which leaves the document when it closes.
 * @param {string} title
 * @param {...(Child | Child[])} content
 */
export function openDialog(title, ...content) {
  const id = `dialog-${++dialogsOpened}`;
  const close = { type: "button", class: "icon close", "aria-label": t("Close") };
  const dialog = h(
    "dialog",
    { "aria-labelledby": id, closedby: "any", onclose: () => dialog.remove() },
    h(
      "div",
      { class: "dialog-head" },
      h("h2", { id }, title),
      h("button", { ...close, onclick: () => dialog.close() }),
    ),
    ...content,
    h("div", { class: "toasts", role: "status" }),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** The rest of the page is inert under a modal dialog, so each dialog has toasts of its own. */
const toasts = () =>
  [...document.querySelectorAll("dialog[open] .toasts")].at(-1) ??
  document.getElementById("toasts");

/**
 * Show a sentence for a few seconds, and have screen readers say it.
 * @param {string} text
 */
export function announce(text) {
  const toast = h("p", { class: "toast" }, text);
  // An earlier one may be in a dialog that has just closed, or behind one that has just opened.
  for (const earlier of document.querySelectorAll(".toast")) earlier.remove();
  toasts()?.append(toast);
  setTimeout(() => toast.remove(), Math.max(TOAST_MS, text.length * 70));
}

/**
 * Have screen readers say what the others can see.
 * @param {string} text
 */
export function say(text) {
  document.getElementById("spoken")?.replaceChildren(h("p", null, text));
}

/**
 * Load `screens/NAME.css`, once.
 * @param {string} name
 * @returns {Promise<unknown>}
 */
export function loadStyle(name) {
  const href = new URL(`screens/${name}.css`, import.meta.url).href;
  if ([...document.styleSheets].some((sheet) => sheet.href === href)) return Promise.resolve();
  return new Promise((done) => {
    document.head.append(h("link", { rel: "stylesheet", href, onload: done, onerror: done }));
  });
}

/** @param {string} id The id of an element of index.html. */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} path The outline of an icon, on a grid of 24. */
export function icon(path) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.classList.add("glyph");
  svg.appendChild(document.createElementNS(svg.namespaceURI, "path")).setAttribute("d", path);
  return svg;
}

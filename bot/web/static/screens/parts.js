// The parts that several screens share: rows of tiles, bars, big figures, choices and pages.
import { attempt, button, fill, h, loadStyle } from "../dom.js";
import { t } from "../text.js";

/** @import { Code } from "./figures.js" */

/** Load the styles of these parts, and those of one screen. @param {string} screen */
export const loadStyles = (screen) => Promise.all([loadStyle("parts"), loadStyle(screen)]);

export const locale = () => document.documentElement.lang;

/** @param {number} value */
export const numeral = (value) => value.toLocaleString(locale());

/** @param {number} fraction */
export const percent = (fraction) => fraction.toLocaleString(locale(), { style: "percent" });

/** @param {number} seconds */
export const minutesAndSeconds = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

/**
 * The content security policy allows no style attribute, so sizes are passed as properties.
 * @template {HTMLElement} T
 * @param {T} element
 * @param {Record<string, number>} sizes
 */
export function sized(element, sizes) {
  for (const [name, size] of Object.entries(sizes))
    element.style.setProperty(`--${name}`, `${size}`);
  return element;
}

/** @param {Code} code */
export function drawCode({ labels, pegs, spoken, marks, count }) {
  const tiles = labels.map((label, place) =>
    h("span", { class: "tile", "data-mark": marks?.[place], "data-peg": pegs?.[place] }, label),
  );
  const row = h(
    "div",
    { class: "row code", role: "img", "aria-label": spoken },
    tiles,
    count && h("b", null, count.text),
  );
  return sized(row, { places: labels.length + (count ? 1.5 : 0) });
}

/** A bar only decorates the figure that is written beside it. @param {number} share From 0 to 1. */
export const bar = (share, kind = "") => sized(h("span", { class: `bar ${kind}` }), { share });

/** @param {[string, string][]} pairs Each is a label and its figure. */
export const bigFigures = (pairs) =>
  h(
    "dl",
    { class: "big-figures" },
    pairs.map(([label, value]) => h("div", null, h("dt", null, label), h("dd", null, value))),
  );

/**
 * A row of radio buttons that looks like one switch.
 * @param {string} legend
 * @param {Record<string, string>} labels
 * @param {string} chosen
 * @param {(value: string) => unknown} choose
 */
export function switcher(legend, labels, chosen, choose) {
  const options = Object.entries(labels).map(([value, label]) => {
    const onchange = () => attempt(() => choose(value));
    const radio = { type: "radio", name: legend, value, checked: value === chosen, onchange };
    return h("label", null, h("input", radio), label);
  });
  return h("fieldset", { class: "switcher" }, h("legend", null, legend), h("div", null, options));
}

let menusDrawn = 0;

/**
 * @param {string} label
 * @param {[string | number, string][]} choices Each is a value and its label.
 * @param {string | number} chosen
 * @param {(value: string) => unknown} choose
 */
export function menu(label, choices, chosen, choose) {
  const id = `menu-${++menusDrawn}`;
  const select = h(
    "select",
    { id, onchange: () => attempt(() => choose(select.value)) },
    choices.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
  );
  return h("div", { class: "field" }, h("label", { for: id }, label), select);
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} choose */
export function checkbox(label, checked, choose) {
  const onchange = () => attempt(() => choose(box.checked));
  const box = h("input", { type: "checkbox", checked, onchange });
  return h("label", { class: "check" }, box, label);
}

/**
 * Buttons for the next and the previous page. They stay in the document, so they keep the focus.
 * @param {(page: number) => unknown} turn
 */
export function pager(turn) {
  let [page, pages] = [0, 1];
  const place = h("span", { class: "muted", role: "status" });
  const back = button(t("Previous"), () => page > 0 && turn(page - 1));
  const on = button(t("Next"), () => page + 1 < pages && turn(page + 1));
  const element = h("div", { class: "pager" }, back, place, on);
  /** @param {{page: number, pages: number}} shown */
  function show(shown) {
    ({ page, pages } = shown);
    element.hidden = pages === 1;
    back.ariaDisabled = String(page === 0);
    on.ariaDisabled = String(page + 1 === pages);
    fill(place, t("Page {page} of {pages}", { page: page + 1, pages }));
  }
  return { element, show };
}

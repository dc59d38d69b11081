// How to play. A first visit shows it over the empty rows, and the first key puts it away.
import { button, h } from "./dom.js";
import { markInWords } from "./keyboard.js";
import { recall, remember } from "./memory.js";
import { t } from "./text.js";

/** @import { Board } from "./types.js" */

/** @param {Board["rules"]} rules */
export function lessonOf(rules) {
  const legend = [..."GYB"].map((mark, place) =>
    h(
      "li",
      null,
      h("span", { class: "tile", "data-known": mark, "aria-hidden": "true" }, "ABC"[place]),
      markInWords(mark),
    ),
  );
  return [h("p", null, rules.about), rules.positional && h("ul", { class: "legend" }, legend)];
}

/** @param {Board} board Each variant's lesson is shown once. */
export function firstLesson({ rules, rows, open }) {
  const name = `lesson-${rules.name}`;
  if (recall(name) || rows.length > 0 || !open) return null;
  remember(name, "seen");
  /** @type {HTMLElement} */
  const lesson = h(
    "section",
    { class: "lesson", "aria-label": t("How to play"), tabindex: 0 },
    lessonOf(rules),
    button(t("Got it"), () => lesson.remove(), "small"),
  );
  return lesson;
}

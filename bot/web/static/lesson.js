// How to play. A first visit shows it over the empty rows, and the first key puts it away.
import { button, h } from "./dom.js";
import { markInWords } from "./keyboard.js";
import { recall, remember } from "./memory.js";
import { t } from "./text.js";

/** @import { Board } from "./types.js" */

/** @param {Board} board The sample tiles show the first letters of its alphabet. */
export function lessonOf({ rules, keyboard }) {
  const keys = keyboard.flat().sort((one, other) => (one.key < other.key ? -1 : 1));
  const legend = [..."GYB"].map((mark, place) =>
    h(
      "li",
      null,
      h("span", { class: "tile", "data-known": mark, "aria-hidden": "true" }, keys[place].label),
      markInWords(mark),
    ),
  );
  return [h("p", null, rules.about), rules.positional && h("ul", { class: "legend" }, legend)];
}

/** @param {Board} board Each variant's lesson is shown once. */
export function firstLesson(board) {
  const { rules, rows, open } = board;
  const name = `lesson-${rules.name}`;
  if (recall(name) || rows.length > 0 || !open) return null;
  remember(name, "seen");
  /** @type {HTMLElement} */
  const lesson = h(
    "section",
    { class: "lesson", "aria-label": t("How to play"), tabindex: 0 },
    lessonOf(board),
    button(t("Got it"), () => lesson.remove(), "small"),
  );
  return lesson;
}

// The keyboard on the screen. Each key shows the best mark that its letter has earned.
import { fill, h, icon } from "./dom.js";
import { t } from "./text.js";
import { BACKSPACE, ENTER } from "./typing.js";

/** @import { Board } from "./types.js" */

/** @param {string | undefined} mark */
export function markInWords(mark) {
  if (mark === "G") return t("in the right place");
  if (mark === "Y") return t("elsewhere in the word");
  if (mark === "B") return t("not in the word");
  return mark ? t("tried") : t("untried");
}

/** @param {Board} board @param {(key: string) => void} press */
export function drawKeyboard(board, press) {
  const { uses_words: usesWords, language } = board.rules;
  /** @param {string} key @param {Record<string, unknown>} attributes @param {Node | string} face */
  const keyButton = (key, attributes, face) =>
    h("button", { type: "button", class: "key", onclick: () => press(key), ...attributes }, face);
  const rows = board.keyboard.map((row) =>
    row.map(({ key, label, name }) => {
      const kind = usesWords ? { lang: language } : { "data-peg": key, "aria-label": name };
      return keyButton(key, { "data-key": key, ...kind }, label);
    }),
  );
  const enter = keyButton(
    ENTER,
    { class: "key wide primary", "aria-label": t("Enter") },
    icon("M19 5v8H5M10 8l-5 5 5 5"),
  );
  const backspace = keyButton(
    BACKSPACE,
    { class: "key wide", "aria-label": usesWords ? t("Backspace") : t("Undo") },
    icon("M9 5h12v14H9l-6-7zM12 9.5l5 5M17 9.5l-5 5"),
  );
  if (!usesWords) rows.push([]);
  const shortest = rows.reduce((best, row) => (row.length <= best.length ? row : best));
  const widest = Math.max(...rows.map((row) => row.length + (row === shortest ? 2.6 : 0)));
  shortest.unshift(enter);
  shortest.push(backspace);
  const keyboard = h(
    "div",
    {
      class: "keyboard",
      role: "group",
      "aria-label": t("Keyboard"),
      // A tapped key must not take the focus, or the real Enter would press it again.
      onmousedown: (/** @type {Event} */ event) => event.preventDefault(),
    },
    rows.map((row) => h("div", { class: "keys" }, row)),
  );
  keyboard.style.setProperty("--keys", String(widest));
  keyboard.style.setProperty("--key-rows", String(Math.max(3, rows.length)));
  markKeys(keyboard, board);
  return keyboard;
}

/** @param {HTMLElement} keyboard @param {Board} board */
export function markKeys(keyboard, { grids, rules }) {
  for (const key of keyboard.querySelectorAll("button")) {
    const letter = key.dataset.key;
    if (!letter || !rules.uses_words) continue;
    const marks = grids.map((grid) => grid.keys[letter]);
    if (marks.every((mark) => !mark)) continue;
    if (grids.length === 1) {
      key.dataset.known = marks[0];
      key.setAttribute("aria-description", markInWords(marks[0]));
      continue;
    }
    const open = marks.map((mark, place) => (grids[place].solved ? "B" : mark));
    const pips = open.map((mark) => h("i", { class: "pip", "data-known": mark }));
    key.dataset.known = open.every((mark) => mark === "B") ? "B" : "several";
    fill(key, key.textContent, h("span", { class: "pips" }, pips));
    const said = marks.map((mark, place) => `${place + 1}: ${markInWords(mark)}`);
    key.setAttribute("aria-description", said.filter((_, at) => !grids[at].solved).join(", "));
  }
}

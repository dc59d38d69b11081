// The rows that are given to the solver: typing a word, and tapping its tiles to colour them.
import { announce, fill, h, icon } from "../dom.js";
import { markInWords } from "../keyboard.js";
import { t, tn } from "../text.js";
import { foldTyped, refuseWrongLetter } from "../typing.js";
import { sized } from "./parts.js";

/** @typedef {{word: string, marks: string}} Clue */

/** @type {Record<string, string>} */
const NEXT_MARK = { B: "Y", Y: "G", G: "B" };

export class RowEditor {
  #list = h("div", { class: "solver-rows" });
  #advice = h("p", { id: "solver-advice", class: "muted" });
  #box;
  #entered;
  #choices;
  #changed;

  /**
   * @param {{rows: Clue[], language: string}} entered Its rows are changed in place.
   * @param {import("./figures.js").SolverChoices} choices
   * @param {() => void} changed
   */
  constructor(entered, choices, changed) {
    this.#entered = entered;
    this.#choices = choices;
    this.#changed = changed;
    this.#box = h("input", {
      id: "solver-word",
      "aria-label": t("Word"),
      "aria-describedby": this.#advice.id,
      placeholder: t("Type a word"),
      maxlength: Math.max(...choices.lengths),
      autocomplete: "off",
      autocapitalize: "none",
      spellcheck: "false",
      enterkeyhint: "done",
    });
    /** @param {SubmitEvent} event */
    const onsubmit = (event) => {
      event.preventDefault();
      const typing = choices.languages[entered.language];
      if (refuseWrongLetter(this.#box.value, typing)) return;
      const word = foldTyped(this.#box.value, typing.folds).join("");
      if (word && this.add(word)) this.#box.value = "";
    };
    // A letter that is typed on a tile begins the next word.
    this.#list.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      if (/^(\p{L}|Dead)$/u.test(key) && !ctrlKey && !metaKey) this.#box.focus();
    });
    const form = h(
      "form",
      { onsubmit },
      this.#box,
      h("button", { class: "primary" }, t("Add a row")),
    );
    this.element = h("div", null, this.#list, form, this.#advice);
    this.#draw();
  }

  /** @param {string} word @returns {boolean} Whether there was room for it. */
  add(word) {
    const { rows } = this.#entered;
    if (rows.length >= this.#choices.max_rows) {
      announce(
        tn(
          "The solver takes at most {count} row.",
          "The solver takes at most {count} rows.",
          rows.length,
        ),
      );
      return false;
    }
    rows.push({ word, marks: "B".repeat([...word].length) });
    this.#draw();
    this.#list.lastElementChild?.querySelector("button")?.focus();
    this.#changed();
    return true;
  }

  #draw() {
    const { rows } = this.#entered;
    fill(
      this.#list,
      rows.map((row) => this.#drawRow(row)),
    );
    sized(this.#list, { places: Math.max(1, ...rows.map((row) => row.marks.length)) });
    fill(
      this.#advice,
      rows.length > 0
        ? t("Tap a tile to change its colour.")
        : t("Add each word that you have played, and colour it as your game did."),
    );
  }

  /** @param {Clue} row */
  #drawRow(row) {
    const { labels } = this.#choices.languages[this.#entered.language];
    const letters = [...row.word].map((letter) => labels[letter] ?? letter);
    const remove = () => {
      this.#entered.rows.splice(this.#entered.rows.indexOf(row), 1);
      this.#draw();
      this.#box.focus();
      this.#changed();
    };
    const word = letters.join("");
    const removal = { type: "button", class: "icon", "aria-label": t("Remove {word}", { word }) };
    return h(
      "div",
      { class: "row", role: "group", "aria-label": word },
      letters.map((letter, place) => this.#drawTile(row, letter, place)),
      h("button", { ...removal, onclick: remove }, icon("M7 7l10 10M17 7L7 17")),
    );
  }

  /** @param {Clue} row @param {string} letter @param {number} place */
  #drawTile(row, letter, place) {
    const colour = () => {
      tile.dataset.mark = row.marks[place];
      tile.ariaLabel = `${letter}, ${markInWords(row.marks[place])}`;
    };
    const onclick = () => {
      row.marks =
        row.marks.slice(0, place) + NEXT_MARK[row.marks[place]] + row.marks.slice(place + 1);
      colour();
      this.#changed();
    };
    const tile = h("button", { type: "button", class: "tile", onclick }, letter);
    colour();
    return tile;
  }
}

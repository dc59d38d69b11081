// The players' grids in a match, as large as the room allows.
import { h } from "../dom.js";
import { progressInWords } from "../grids.js";
import { t } from "../text.js";
import { sized } from "./parts.js";

/** @import { Board } from "../types.js" */
/** @import { Code } from "./figures.js" */
/** @import { Player, Round } from "./matches.js" */

const FEWEST_ROWS = 6;
/** These are in cells, as match-wall.css has them: around a grid, and under it for the name. */
const MARGIN = 1.2;
const CAPTION = 1.3;
const SMALLEST_NAMED_CELL = 6.5;

/** @param {string} marks @param {number} length @param {boolean} isNew */
function pipRow(marks, length, isNew) {
  const pips = Array.from({ length }, (_, place) =>
    sized(h("i", { class: "pip", "data-mark": marks[place] }), { place }),
  );
  return h("div", { class: isNew ? "row new" : "row" }, pips);
}

/** @param {Code} code */
const letterRow = ({ labels, marks, pegs, count }) =>
  h(
    "div",
    { class: "row" },
    labels.map((label, place) =>
      h("span", { class: "tile", "data-mark": marks?.[place], "data-peg": pegs?.[place] }, label),
    ),
    count && h("b", null, count.text),
  );

/** A player who has finished sees their own letters while the round goes on. @param {Board} board */
function ownGuesses({ grids, keyboard, rules }) {
  const labels = new Map(keyboard.flat().map(({ key, label }) => [key, label]));
  return grids.map(({ rows }) =>
    rows.map((row) => ({
      ...row,
      labels: [...row.guess].map((each) => labels.get(each) ?? each),
      pegs: rules.uses_words ? null : row.guess,
    })),
  );
}

/**
 * @param {Player} player
 * @param {{rows: number, length: number, turnsSeen: number, own: Board | null}} shown
 */
function drawCard({ name, game }, { rows, length, turnsSeen, own }) {
  const { status, turns, points, marks, guesses } = /** @type {NonNullable<typeof game>} */ (game);
  const letters = guesses ?? (own && ownGuesses(own));
  const boards = marks.map((played, board) =>
    h(
      "div",
      null,
      Array.from({ length: rows }, (_, turn) => {
        const code = letters?.[board][turn];
        const isNew = turn >= turnsSeen && turn < played.length;
        return code ? letterRow(code) : pipRow(played[turn] ?? "", length, isNew);
      }),
    ),
  );
  const last = marks.map((played) => played.at(-1) ?? "").join("");
  const spoken = letters?.flat().map((each) => each.spoken);
  const label = spoken?.join(" ") || progressInWords(turns, last, status !== "open");
  return h(
    "li",
    { "data-board": own?.id, "data-player": !own && name, "data-status": status, title: name },
    h("div", { class: "boards", role: "img", "aria-label": label }, boards),
    h("p", null, h("bdi", null, name), points > 0 && h("strong", null, `+${points}`)),
  );
}

export class Wall {
  element = h("ul", { class: "wall", "aria-label": t("The players' grids") });
  /** @type {Map<string, {drawn: string, turns: number, card: HTMLElement}>} */
  #cards = new Map();
  #cells = { across: 1, down: 1 };
  #resizing = new ResizeObserver(() => this.#fit());

  constructor() {
    this.#resizing.observe(this.element);
  }

  close() {
    this.#resizing.disconnect();
  }

  /**
   * Only the cards that differ are drawn again.
   * @param {Round} round
   * @param {Player[]} players
   * @param {{key: string | null, board: Board | null}} viewer
   */
  show({ rules }, players, viewer) {
    const playing = players.filter((each) => each.game);
    const most = Math.max(FEWEST_ROWS, ...playing.map((each) => each.game?.turns ?? 0));
    const rows = Math.min(rules.limit, most);
    const before = this.#cards;
    this.#cards = new Map();
    for (const player of playing) {
      const own = player.key === viewer.key ? viewer.board : null;
      const drawn = JSON.stringify([player.name, player.game, rows, rules.length, own?.stage]);
      const was = before.get(player.key);
      const turns = player.game?.turns ?? 0;
      const shown = { rows, length: rules.length, turnsSeen: was?.turns ?? turns, own };
      const card = was?.drawn === drawn ? was.card : drawCard(player, shown);
      this.#cards.set(player.key, { drawn, turns, card });
    }
    const cards = [...this.#cards.values()].map((each) => each.card);
    for (const { card } of before.values()) if (!cards.includes(card)) card.remove();
    // A card that is put back plays its animation again, so each is left where it is if it can be.
    cards.forEach((card, place) => {
      const there = this.element.children[place] ?? null;
      if (there !== card) this.element.insertBefore(card, there);
    });
    const hasCounts = !rules.positional && this.element.querySelector(".tile") !== null;
    const across = (rules.length + (hasCounts ? 1.5 : 0) + 0.5) * rules.boards - 0.5;
    this.#cells = { across, down: rows };
    this.#fit();
  }

  #fit() {
    const { clientWidth: width, clientHeight: height, childElementCount: count } = this.element;
    const { across, down } = this.#cells;
    /** Try every number of columns, and keep the largest cell. @param {number} caption */
    const largest = (caption) =>
      Math.max(
        0,
        ...Array.from({ length: count }, (_, index) =>
          Math.min(
            width / (index + 1) / (across + MARGIN),
            height / Math.ceil(count / (index + 1)) / (down + caption + MARGIN),
          ),
        ),
      );
    const isNamed = largest(CAPTION) >= SMALLEST_NAMED_CELL;
    this.element.classList.toggle("nameless", !isNamed);
    const fit = Math.floor(largest(isNamed ? CAPTION : 0) * 4) / 4;
    sized(this.element, { fit, across, crowd: count });
  }
}

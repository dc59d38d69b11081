// Drawing the grids. This says how many tiles there are, and grids.css makes them fit.
import { h } from "./dom.js";
import { t } from "./text.js";

/** @import { Board, Grid, OtherPlayer } from "./types.js" */

const MOST_ROWS_A_COLUMN = 12;
const LONGEST_IN_TWO_COLUMNS = 6;
const FEWEST_ROWS_SHOWN = 6;
const FEWEST_ROWS_KEPT = 3;

/** @param {Board} board @param {string} letter */
const labelOf = (board, letter) =>
  board.keyboard.flat().find((each) => each.key === letter)?.label ?? letter.toUpperCase();

/** @param {Board} board @param {Element} tile @param {string} letter */
function write(board, tile, letter) {
  tile.textContent = letter && labelOf(board, letter);
  if (letter && !board.rules.uses_words) tile.setAttribute("data-peg", letter);
  else tile.removeAttribute("data-peg");
}

/** A crowded board leaves out most of its empty rows, so that its tiles can be larger. */
function layoutOf(/** @type {Board} */ board) {
  const { limit, length, boards, positional } = board.rules;
  const needed = Math.min(limit, board.rows.length + Number(board.open));
  const isTall = limit > MOST_ROWS_A_COLUMN;
  const canSplit = length <= LONGEST_IN_TWO_COLUMNS && !(board.mode === "shared" && length > 5);
  const grows = isTall || boards > 2;
  const shown = grows ? Math.min(limit, Math.max(needed, FEWEST_ROWS_SHOWN)) : limit;
  const columns = isTall && canSplit && shown > MOST_ROWS_A_COLUMN - 2 ? 2 : 1;
  const signed = board.mode === "shared" && boards === 1 && columns === 1 && length <= 8;
  const extras = Object.keys(board.separators).length / 2 + (positional ? 0 : 1.4);
  return { shown, columns, signed, width: length + extras + (signed ? 1.6 : 0) };
}

/** @param {Board} board @param {Grid} grid @param {number} turn @param {boolean} signed */
function drawRow(board, grid, turn, signed) {
  const played = grid.rows[turn];
  const author = played && board.rows[turn].author;
  const isCurrent = board.open && !grid.solved && turn === grid.rows.length;
  const cells = grid.greens.flatMap((green, place) => {
    const tile = h("span", {
      class: "tile",
      "data-mark": played?.marks?.[place],
      "data-ghost": isCurrent && green ? labelOf(board, green) : null,
    });
    tile.style.setProperty("--place", String(place));
    if (played) write(board, tile, [...played.guess][place]);
    const separator = board.separators[place];
    return separator ? [h("span", { class: "separator", "data-sign": separator }), tile] : tile;
  });
  const count = played?.count;
  const pips = [...(count?.pips ?? "")].map((pip) => h("i", { class: "pip", "data-known": pip }));
  const spoken = played && [author, played.spoken].filter(Boolean).join(", ");
  return h(
    "div",
    {
      class: `row ${played ? "played" : isCurrent ? "current" : "empty"}`,
      ...(played || isCurrent ? { role: "img", "aria-label": spoken } : { "aria-hidden": "true" }),
    },
    cells,
    !board.rules.positional &&
      h("span", { class: "count" }, count?.text, h("span", { class: "pips" }, pips)),
    signed && h("span", { class: "author" }, author),
  );
}

/** @param {Board} board @param {number} firstNewRow The rows from this one on turn over. */
export function drawGrids(board, firstNewRow) {
  const { shown, columns, signed, width } = layoutOf(board);
  const kept = Math.max(board.rows.length, FEWEST_ROWS_KEPT);
  const several = board.grids.length > 1;
  const grids = board.grids.map((grid, place) => {
    const rows = Array.from({ length: shown }, (_, turn) => drawRow(board, grid, turn, signed));
    for (const row of rows.slice(firstNewRow, grid.rows.length)) {
      row.classList.add("turning");
      row.classList.toggle("winning", grid.solved && row === rows[grid.rows.length - 1]);
    }
    for (const row of rows.slice(kept)) row.classList.add("spare");
    const label = several ? t("Board {number}", { number: place + 1 }) : null;
    const kind = grid.solved ? "grid solved" : "grid";
    return h("div", { class: kind, role: several && "group", "aria-label": label }, rows);
  });
  const element = h("div", { class: "grids", "data-board": board.id }, grids);
  element.classList.toggle("pegs", !board.rules.uses_words);
  const sizes = {
    boards: grids.length,
    columns,
    width,
    shown: Math.ceil(shown / columns),
    kept: Math.ceil(kept / columns),
  };
  for (const [name, size] of Object.entries(sizes)) {
    element.style.setProperty(`--${name}`, String(size));
  }
  return element;
}

/** @param {Element} grids @param {Board} board @param {string[]} draft */
export function drawDraft(grids, board, draft) {
  for (const row of grids.querySelectorAll(".current")) {
    const tiles = [...row.querySelectorAll(".tile")];
    tiles.forEach((tile, place) => {
      write(board, tile, draft[place] ?? "");
      tile.classList.toggle("next", place === draft.length);
    });
    const shown = tiles.map((tile) => tile.textContent || t("blank")).join(" ");
    const known = tiles.map((tile) => tile.getAttribute("data-ghost"));
    const said = [t("Your row: {letters}.", { letters: shown })];
    if (known.some(Boolean)) {
      const letters = known.map((each) => each ?? t("blank")).join(" ");
      said.push(t("Known: {letters}.", { letters }));
    }
    row.setAttribute("aria-label", said.join(" "));
  }
}

/** @param {number} turns @param {string} lastMarks @param {boolean} isDone */
export function progressInWords(turns, lastMarks, isDone) {
  if (turns === 0) return t("No rows played.");
  /** @param {string} mark */
  const count = (mark) => [...lastMarks].filter((each) => each === mark).length;
  const values = { turns, right: count("G"), elsewhere: count("Y") };
  return isDone
    ? t("Finished on row {turns}, with {right} right and {elsewhere} elsewhere.", values)
    : t("Rows played: {turns}. The last has {right} right and {elsewhere} elsewhere.", values);
}

/** @param {Board} board @param {OtherPlayer} player */
export function drawOther({ rules }, { name, marks, done }) {
  const rows = Array.from({ length: rules.limit }, (_, turn) =>
    h(
      "div",
      { class: "row" },
      Array.from({ length: rules.length }, (_, place) =>
        h("i", { class: "pip", "data-mark": marks[turn]?.[place] }),
      ),
    ),
  );
  const label = progressInWords(marks.length, marks.at(-1) ?? "", done);
  return h(
    "li",
    { "data-player": name, class: done && "done" },
    h("div", { role: "img", "aria-label": label }, rows),
    h("span", { title: name }, name),
  );
}

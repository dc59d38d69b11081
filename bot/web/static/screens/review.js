// The review of a finished game: how the possible secrets fell, and each guess's skill and luck.
import { post } from "../api.js";
import { fill, h, openDialog } from "../dom.js";
import { t } from "../text.js";
import { bar, bigFigures, drawCode, loadStyles, numeral, sized } from "./parts.js";

/** @import { Turn } from "./figures.js" */

const TOP_RATING = 99;
/** With more columns than this, there is room for only the first and the last count. */
const MOST_LABELS = 8;

/** The scale is logarithmic, or every column but the first would be flat. @param {Turn[]} turns */
function chart(turns) {
  const counts = [turns[0].before, ...turns.map((turn) => turn.after)];
  const columns = counts.map((count, turn) => {
    const hasLabel = counts.length <= MOST_LABELS || turn === 0 || turn === turns.length;
    const column = h("i", null, hasLabel && h("b", null, numeral(count)));
    sized(column, { share: Math.log(count + 1) / Math.log(Math.max(...counts) + 1) });
    const name = turn || (counts.length <= MOST_LABELS ? t("Start") : 0);
    return h("div", null, column, h("span", null, name));
  });
  const spoken = counts.map(numeral).join("; ");
  return h(
    "figure",
    { class: "review-chart" },
    h("figcaption", null, t("Possible answers after each guess")),
    h("div", { role: "img", "aria-label": spoken }, columns),
  );
}

/** @param {string} label @param {number} value @param {string} kind */
const rating = (label, value, kind) =>
  h(
    "p",
    { class: "rating" },
    h("span", null, label),
    " ",
    bar(value / TOP_RATING, kind),
    h("b", null, value),
  );

/** @param {Turn} turn */
function drawTurn({ rows, author, before, after, skill, luck, pick }) {
  const left = t("{before} to {after} left", { before, after });
  return h(
    "li",
    null,
    h("div", { class: "review-rows" }, rows.map(drawCode)),
    h(
      "div",
      null,
      rating(t("Skill"), skill, "skill"),
      luck !== null && rating(t("Luck"), luck, "luck"),
    ),
    h(
      "p",
      { class: "muted" },
      h("span", null, author && [h("bdi", null, author), " · "], left),
      " ",
      h("span", null, t("Solver's pick: {guess}", { guess: pick.spoken })),
    ),
  );
}

/** @param {import("../types.js").Context} context */
export async function open({ board }) {
  if (!board) return;
  await loadStyles("review");
  const body = h("div", { class: "review" }, h("p", { role: "status" }, t("Rating your guesses…")));
  const dialog = openDialog(t("Review"), body);
  const review = await post(`/api/games/${board.id}/review`).catch((error) => {
    dialog.close();
    throw error;
  });
  /** @type {[string, string][]} */
  const overall = [[t("Skill"), numeral(review.skill)]];
  if (review.luck !== null) overall.push([t("Luck"), numeral(review.luck)]);
  fill(
    body,
    bigFigures(overall),
    chart(review.turns),
    h("ol", { class: "plain-list review-turns" }, review.turns.map(drawTurn)),
    h("p", { class: "muted" }, review.scales),
  );
}

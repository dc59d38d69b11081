// The solver's answer: the best guesses, the letters at each place, and the words that fit.
import { h } from "../dom.js";
import { t, tn } from "../text.js";
import { drawCode, percent, sized } from "./parts.js";

/** @import { Question, Solution } from "./figures.js" */

/** @param {Question} question @param {HTMLElement} agree */
export const drawQuestion = ({ lead, games, costs }, agree) => [
  h("p", null, lead),
  h(
    "ul",
    null,
    games.map((game) => h("li", null, game)),
  ),
  h("p", { class: "callout" }, costs.join(" ")),
  h("div", { class: "actions" }, agree),
];

/** @param {Solution} solution @param {(word: string) => void} add */
function drawGuesses({ guesses, key }, add) {
  const items = guesses.map((guess) => {
    const prospects = h(
      "span",
      { class: "prospects" },
      guess.prospects.map((each) => h("span", null, each, " ")),
    );
    const code = h("div", null, drawCode(guess));
    return h(
      "li",
      null,
      h("button", { type: "button", onclick: () => add(guess.word) }, code, prospects),
    );
  });
  return h(
    "div",
    null,
    h("ol", { class: "plain-list best-guesses" }, items),
    h("p", { class: "muted" }, t("Tap a guess to add it as a row."), " ", key),
  );
}

/** The chart is a table, whose cells are filled as far as their share. @param {Solution} solution */
function drawLetters({ letters, likeliest }) {
  const most = Math.max(...letters.map(([commonest]) => commonest.count));
  /** @param {Solution["letters"][number][number] | undefined} found */
  function cell(found) {
    if (!found) return h("td");
    const share = h("small", null, percent(Math.max(0.01, found.count / likeliest.count)));
    return sized(h("td", null, h("b", null, found.label), " ", share), {
      share: found.count / most,
    });
  }
  const depth = Math.max(...letters.map((place) => place.length));
  const rows = Array.from({ length: depth }, (_, rank) =>
    h(
      "tr",
      null,
      letters.map((place) => cell(place[rank])),
    ),
  );
  return h(
    "table",
    { class: "letter-chart", "aria-label": t("Letters at each place") },
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        letters.map((_, place) => h("th", { scope: "col" }, place + 1)),
      ),
    ),
    h("tbody", null, rows),
  );
}

/** @param {Solution["likeliest"]} found */
function drawWords({ words, count }) {
  const more = count - words.length;
  return h(
    "ul",
    { class: "plain-list fitting" },
    words.map((word) => h("li", null, word)),
    more > 0 && h("li", { class: "muted" }, tn("and {count} more", "and {count} more", more)),
  );
}

/** @param {Solution} solution @param {"h2" | "h3"} heading @param {(word: string) => void} add */
export function drawSolution(solution, heading, add) {
  const { cost, notes, guesses, likeliest, others } = solution;
  /** @param {string} title @param {Node} body */
  const section = (title, body) => h("div", null, h(heading, null, title), body);
  return [
    cost && h("p", { class: "callout" }, cost),
    ...notes.map((note) => h("p", { class: "muted" }, note)),
    guesses.length > 0 && section(t("Best guesses"), drawGuesses(solution, add)),
    likeliest.count > 1 && section(t("Letters at each place"), drawLetters(solution)),
    section(t("Likeliest words"), drawWords(likeliest)),
    others.words.length > 0 && section(t("Other accepted words"), drawWords(others)),
  ];
}

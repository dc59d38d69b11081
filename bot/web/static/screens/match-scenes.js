// What a match shows in each phase, to anyone who is not typing a guess. A scene is drawn once,
// and its `update` redraws only what follows the players, so that buttons keep the focus.
import { fill, h } from "../dom.js";
import { t, tn } from "../text.js";
import {
  drawInvite,
  drawPodium,
  drawQr,
  drawRoster,
  drawStandings,
  drawWord,
  factsOf,
  verdictOf,
} from "./match-parts.js";

/** @import { Clock } from "./match-clock.js" */
/** @import { Match, Round, Seat } from "./matches.js" */

/**
 * @typedef {object} Stage What a scene is made from.
 * @property {Match} match
 * @property {Seat} seat
 * @property {Clock} clock
 * @property {HTMLElement} wall
 * @property {HTMLElement} actions
 * @property {boolean} isBig Whether this is a big screen.
 * @typedef {{element: HTMLElement, spoken: string, update(match: Match): void}} Scene
 */

const MOST_ON_A_BIG_SCREEN = 10;

/** @param {Stage} stage @returns {Scene} */
function lobby({ match, seat, clock, actions, isBig }) {
  const count = h("h2");
  const roster = h("div", { class: "roster-room" });
  const { invite } = seat;
  const scan =
    invite &&
    h(
      "div",
      { class: "scan" },
      drawQr(invite),
      h("h2", null, t("Scan to join")),
      h("p", null, invite.link.replace(/^https?:\/\//, "")),
    );
  const waiting = !seat.may_run && h("p", null, t("The match begins when its starter is ready."));
  return {
    element: h(
      "div",
      { class: "scene lobby" },
      isBig ? scan : [factsOf(match), invite && drawInvite(invite)].filter((each) => !!each),
      h(
        "section",
        null,
        count,
        isBig && factsOf(match),
        actions,
        roster,
        waiting,
        h("p", { class: "muted" }, t("Time left to start:"), " ", clock.face),
      ),
    ),
    spoken: match.title,
    update({ players }) {
      count.textContent = tn("{count} player", "{count} players", players.length);
      roster.style.setProperty("--crowd", String(players.length));
      fill(roster, drawRoster(players, seat.key));
    },
  };
}

/** @param {Stage} stage @returns {Scene} */
function countdown({ match, clock, actions }) {
  const ready = t("Get ready!");
  const about = h("p", null, match.about);
  return {
    element: h(
      "div",
      { class: "scene countdown" },
      h("h2", null, ready),
      clock.count,
      about,
      actions,
    ),
    spoken: ready,
    update() {},
  };
}

/**
 * The grids and the standings, under a scene's own heading.
 * @param {Stage} stage
 * @param {string} kind
 * @param {import("../dom.js").Child[]} head
 */
function arena({ seat, wall, actions, isBig }, kind, head) {
  const standings = h("div", { class: "side" });
  const top = h("div", { class: "head" }, head, actions);
  return {
    element: h("div", { class: `scene arena ${kind}` }, top, standings, wall),
    /** @param {Match} match */
    update({ players }) {
      const shown = isBig ? players.slice(0, MOST_ON_A_BIG_SCREEN) : players;
      fill(standings, h("h2", null, t("Standings")), drawStandings(shown, seat.key));
    },
  };
}

/** @param {Stage} stage @returns {Scene} */
function watching(stage) {
  const { clue } = /** @type {Round} */ (stage.match.round);
  const headline = h("h2");
  const left = h("p", { class: "muted" });
  const clueLine = clue && h("p", { class: "clue" }, t("Clue: {clue}", { clue }));
  const { element, update } = arena(stage, "watching", [headline, clueLine, left]);
  /** @param {Match} match */
  function headlineOf({ players, can_join }) {
    const own = players.find((each) => each.key === stage.seat.key);
    if (own?.game?.status === "won") {
      return tn("You got it in {count}!", "You got it in {count}!", own.game.turns);
    }
    if (own?.game) return t("The word is shown when the round ends.");
    return own && can_join ? t("You play from the next round.") : t("The round is under way.");
  }
  return {
    element,
    spoken: headlineOf(stage.match),
    update(match) {
      const count = match.players.filter((each) => each.game?.status === "open").length;
      headline.textContent = headlineOf(match);
      left.textContent = tn("{count} is still guessing", "{count} are still guessing", count);
      update(match);
    },
  };
}

/** @param {Round} round */
const wordInWords = ({ answers }) =>
  [t("The round is over."), ...answers.map((each) => each.spoken)].join(" ");

/** @param {Stage} stage @returns {Scene} */
function betweenRounds(stage) {
  const round = /** @type {Round} */ (stage.match.round);
  const next = h("p", { class: "next" }, t("Next round:"), " ", stage.clock.face);
  return { ...arena(stage, "reveal", [drawWord(round), next]), spoken: wordInWords(round) };
}

/** @param {Stage} stage @returns {Scene} */
function podium(stage) {
  const { match } = stage;
  const round = /** @type {Round} */ (match.round);
  const verdict = h("h2", { class: "verdict" });
  const steps = h("div", { class: "steps" });
  const earlier = match.earlier_rounds.flatMap((each) => each.answers.map((one) => one.spoken));
  const words = earlier.length > 0 && t("Earlier rounds: {words}", { words: earlier.join(" · ") });
  const last = h("div", null, drawWord(round), words && h("p", { class: "muted" }, words));
  const scene = arena(stage, "reveal finale", [h("div", null, verdict, steps), last]);
  return {
    element: scene.element,
    spoken: `${wordInWords(round)}. ${verdictOf(match)}`,
    update(latest) {
      verdict.textContent = verdictOf(latest);
      const drawn = drawPodium(latest.players);
      if (!(drawn && steps.firstChild?.isEqualNode(drawn))) fill(steps, drawn);
      scene.update(latest);
    },
  };
}

/** @param {Stage} stage @returns {Scene} */
function closed({ match, actions }) {
  const element = h("div", { class: "scene countdown" }, h("h2", null, match.ending), actions);
  return { element, spoken: match.ending ?? "", update() {} };
}

export const SCENES = { lobby, countdown, round: watching, break: betweenRounds, podium, closed };

// The end of a game, which takes the keyboard's place: the answer, its meaning, and what comes next.
import { get, post } from "./api.js";
import { announce, button, h } from "./dom.js";
import { mayStartGames, openScreen } from "./screens.js";
import { t, tn } from "./text.js";
import { zoneOffer } from "./zone.js";

/** @import { Board, Context, Outcome } from "./types.js" */

const LOOK_FOR_ROUND_MS = 4000;
const MOST_LOOKS = 30;

/**
 * @param {Board} board
 * @param {boolean} isShown A word is shown in capitals, which a screen reader might spell out.
 */
export function outcomeInWords({ outcome }, isShown = false) {
  if (!outcome) return "";
  const answers = outcome.answers.map((each) => (isShown && !each.pegs ? each.word : each.spoken));
  return [outcome.headline, outcome.answer_label, ...answers].join(" ");
}

/** @param {Board} board @param {Outcome["answers"][number]} answer */
function drawAnswer({ rules }, { word, pegs, spoken, link, meaning }) {
  if (pegs) {
    const tiles = [...pegs].map((peg) =>
      h("span", { class: "tile", "data-peg": peg }, peg.toUpperCase()),
    );
    return h("div", { class: "row answer", role: "img", "aria-label": spoken }, tiles);
  }
  const linked = link ? h("a", { href: link, target: "_blank", rel: "noreferrer" }, word) : word;
  return h(
    "p",
    { class: "answer", lang: rules.language },
    h("strong", null, linked),
    meaning && [" ", h("span", null, meaning)],
  );
}

/** @param {Outcome} outcome */
function figures({ points, streak }) {
  return [
    points > 0 && tn("+{count} point", "+{count} points", points),
    streak && t("Streak {current}, best {best}", streak),
  ].flatMap((text) => (text ? h("li", null, text) : []));
}

/** @param {number} seconds */
function nextDaily(seconds) {
  const format = /** @type {const} */ ({ weekday: "long", hour: "numeric", minute: "2-digit" });
  const when = new Date(seconds * 1000).toLocaleString(document.documentElement.lang, format);
  return h("p", { class: "muted" }, t("Next daily: {when}", { when }));
}

/** @param {Context} context @param {Board} board */
function nextStep(context, board) {
  if (board.in_game_channel) return null;
  if (board.homework !== null) {
    return button(t("Continue"), () => openScreen("homework", context), "primary");
  }
  if (!mayStartGames(context.session)) return null;
  if (board.mode === "race") return button(t("New game"), () => openScreen("new-game", context));
  if (board.challenge !== null) {
    return button(t("Challenge back"), async () =>
      (await import("./screens/challenge.js")).challengeBack(context),
    );
  }
  return button(t("Play again"), async () => {
    context.showBoard((await post(`/api/games/${board.id}/again`)).board);
  });
}

/**
 * The results of a game that allows guests also have its link and its rematches.
 * @param {Context} context @param {Board} board
 */
async function openResults(context, board) {
  if (board.allows_guests) await (await import("./screens/invite.js")).openResults(context);
  else await openScreen("results", context);
}

/**
 * A game channel starts its next round by itself, and the page follows it there.
 * @param {Context} context @param {Board} board @param {AbortSignal} signal
 */
async function followChannel(context, board, signal) {
  for (let looks = 0; looks < MOST_LOOKS; looks++) {
    await new Promise((done) => setTimeout(done, LOOK_FOR_ROUND_MS));
    if (signal.aborted) return;
    const next = (await get("/api/games/shared").catch(() => null))?.board;
    if (next && next.id !== board.id && !signal.aborted) {
      context.showBoard(next);
      return announce(outcomeInWords(board, true));
    }
  }
}

/** @param {Context} context @param {Board} board @param {AbortSignal} signal */
export function drawOutcome(context, board, signal) {
  const outcome = /** @type {Outcome} */ (board.outcome);
  if (board.in_game_channel) followChannel(context, board, signal);
  const badges = outcome.badges.map(({ emoji, name, reason, earners }) =>
    h(
      "p",
      { class: "badge" },
      h("strong", null, `${emoji} ${name}`),
      earners.length > 0 && ` (${earners.join(", ")})`,
      ` ${reason}`,
    ),
  );
  const chips = figures(outcome);
  return h(
    "section",
    { class: "outcome", tabindex: -1, "aria-labelledby": "headline" },
    h(
      "div",
      { class: "story", tabindex: 0, role: "group", "aria-label": t("Result") },
      h("h2", { id: "headline" }, outcome.headline),
      outcome.answer_label && h("p", null, outcome.answer_label),
      outcome.answers.map((answer) => drawAnswer(board, answer)),
      chips.length > 0 && h("ul", { class: "chips" }, chips),
      badges,
      outcome.lines.map((line) => h("p", { class: "muted" }, line)),
      outcome.next_daily_at !== null && nextDaily(outcome.next_daily_at),
      board.daily !== null && zoneOffer(context),
    ),
    h(
      "div",
      { class: "actions" },
      board.homework === null && button(t("Share"), () => openScreen("share", context), "primary"),
      nextStep(context, board),
      board.challenge !== null && button(t("Results"), () => openResults(context, board)),
      board.has_solver &&
        mayStartGames(context.session) &&
        button(t("Review"), () => openScreen("review", context)),
    ),
  );
}

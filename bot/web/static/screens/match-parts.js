// The parts of a match's screens: the players, the standings, a round's word and the podium.
import { button, h } from "../dom.js";
import { host, inActivity } from "../host.js";
import { t, tn } from "../text.js";
import { linkToCopy } from "./forms.js";
import { drawCode, minutesAndSeconds, numeral } from "./parts.js";

/** @import { Invite, Match, Player, Round } from "./matches.js" */

/** @param {number} points */
export const pointsInWords = (points) => tn("{count} point", "{count} points", points);

/** @param {Match} match */
export const factsOf = ({ list, facts }) =>
  h("p", { class: "muted facts" }, [list, ...facts].filter(Boolean).join(" · "));

/** @param {Player} player @param {string | null} ownKey */
const nameOf = ({ key, name }, ownKey) => [
  h("bdi", null, name),
  key === ownKey && h("span", { class: "you" }, t("you")),
];

/** @param {Player[]} players @param {string | null} ownKey */
export const drawRoster = (players, ownKey) =>
  h(
    "ul",
    { class: "roster" },
    players.map((each) => h("li", null, nameOf(each, ownKey))),
  );

/**
 * @param {Player[]} players
 * @param {string | null} ownKey
 * @param {(player: Player) => import("../dom.js").Child} [extra] What ends each player's line.
 */
export function drawStandings(players, ownKey, extra) {
  /** @param {Player} player */
  const line = (player) =>
    h(
      "li",
      { class: player.key === ownKey && "own" },
      h("span", { class: "rank", "data-rank": player.points > 0 && player.rank }, player.rank),
      h(
        "span",
        { class: "who" },
        nameOf(player, ownKey),
        player.has_left && h("small", null, t("has left")),
      ),
      player.points > 0 && h("small", null, minutesAndSeconds(player.seconds)),
      h(
        "strong",
        { role: "img", "aria-label": pointsInWords(player.points) },
        numeral(player.points),
      ),
      extra?.(player),
    );
  return h("ol", { class: "standings", "aria-label": t("Standings") }, players.map(line));
}

/** @param {Round} round */
export const drawWord = ({ answers, clue, rules }) =>
  h(
    "div",
    { class: "words", "data-count": answers.length },
    answers.map((answer) =>
      h(
        "div",
        { lang: rules.language },
        drawCode({ ...answer, marks: answer.pegs ? null : "G".repeat(answer.labels.length) }),
        (answer.meaning ?? clue) && h("p", null, answer.meaning ?? clue),
      ),
    ),
  );

/** @param {Match} match */
export function verdictOf({ players, ending }) {
  const winners = players.filter((each) => each.won).map((each) => each.name);
  if (winners.length === 0) return ending ?? t("Nobody scored, so nobody wins.");
  const names = new Intl.ListFormat(document.documentElement.lang).format(winners);
  return winners.length === 1 ? t("{name} wins!", { name: names }) : t("{names} win!", { names });
}

/** @param {Player[]} players A match with no winner has no podium. */
export function drawPodium(players) {
  if (!players.some((each) => each.won)) return null;
  const steps = players
    .filter((each) => each.points > 0)
    .slice(0, 3)
    .map(({ name, rank, points }) =>
      h(
        "li",
        { "data-rank": rank },
        h("bdi", null, name),
        h("div", null, h("b", null, rank), h("span", null, pointsInWords(points))),
      ),
    );
  return h("ol", { class: "podium", "aria-label": t("Podium") }, steps);
}

/** @param {Invite} invite */
export const drawQr = ({ qr }) =>
  h("img", { class: "qr", src: qr, alt: t("A QR code of this match's link") });

/** @param {Invite} invite */
export function drawInvite(invite) {
  const label = t("Anyone who has this link can play");
  const { box, copy } = linkToCopy(invite.link, { "aria-label": label });
  const screen = h(
    "a",
    { class: "button", href: invite.screen, target: "_blank" },
    t("Big screen"),
  );
  return h(
    "div",
    { class: "match-invite" },
    drawQr(invite),
    h(
      "div",
      null,
      h("p", { class: "muted" }, label),
      box,
      h(
        "div",
        { class: "actions" },
        inActivity
          ? button(t("Share"), () => host.share?.(invite.link))
          : button(t("Copy link"), copy),
        screen,
      ),
    ),
  );
}

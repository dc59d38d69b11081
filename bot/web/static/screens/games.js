// The menu: the games that are open or waiting, and the way to every other screen.
import { get, post } from "../api.js";
import { attempt, button, h, loadStyle, openDialog } from "../dom.js";
import { lessonOf } from "../lesson.js";
import { mayStartGames, openScreen } from "../screens.js";
import { t } from "../text.js";

/** @typedef {{id: number, title: string, facts: string[], progress?: string}} Listed */

/** @param {import("../types.js").Context} context */
export async function open(context) {
  const [found, { invitations }] = await Promise.all([
    get("/api/games"),
    get("/api/invitations"),
    loadStyle("games"),
  ]);
  const { board, session } = context;
  const mayPlay = mayStartGames(session);

  /** @param {string} path @param {unknown} [body] */
  const show = async (path, body) => context.showBoard((await post(path, body)).board);

  /** @param {Listed} game @param {() => Promise<unknown>} action @param {boolean} [isShown] */
  function item(game, action, isShown) {
    const onclick = () =>
      attempt(async () => {
        await action();
        dialog.close();
        /** @type {HTMLElement | null} */ (document.querySelector(".typing"))?.focus();
      });
    const facts = [...game.facts, game.progress].filter(Boolean).join(" · ");
    const lines = [h("strong", null, game.title), " ", h("span", null, facts)];
    return h(
      "li",
      null,
      h("button", { type: "button", "aria-current": isShown && "true", onclick }, lines),
    );
  }

  /** @param {string} label @param {() => unknown} action */
  const leadsTo = (label, action) =>
    button(label, () => {
      dialog.close();
      return action();
    });
  /** @param {string} label @param {string} name */
  const screen = (label, name) => leadsTo(label, () => openScreen(name, context));

  const showInvitation = async () => (await import("./invite.js")).openResults(context);
  const showRecent = async () => (await import("./invite.js")).openRecent(context, invitations);
  /** @param {number} assignment */
  const doHomework = async (assignment) =>
    (await import("./homework.js")).carryOn(context, assignment);

  /** @type {Record<string, Listed[]>} */
  const { matches, games, challenges, homework } = found;
  const items = [
    ...matches.map((each) => item(each, () => context.showMatch(each.id))),
    found.daily && item(found.daily, () => show("/api/games/daily")),
    ...games.map((each) =>
      item(each, () => show(`/api/games/${each.id}/open`), each.id === board?.id),
    ),
    ...challenges.map((each) => item(each, () => show("/api/games/join", { challenge: each.id }))),
    ...homework.map((each) => item(each, () => doHomework(each.id))),
  ].filter(Boolean);

  /** @param {import("../types.js").Board} daily */
  function hardMode({ daily: number, rules }) {
    const box = h("input", { type: "checkbox", checked: rules.hard });
    box.onchange = async () => {
      const body = { number, language: rules.language, hard: box.checked };
      await attempt(() => show("/api/games/daily", body));
      box.checked = context.board?.rules.hard ?? false;
    };
    return h("label", { class: "check" }, box, t("Hard mode for this daily"));
  }

  const who = [session.player?.name, session.server?.name].filter(Boolean).join(" · ");
  const dialog = openDialog(
    t("Your games"),
    items.length > 0
      ? h("ul", { class: "game-list" }, items)
      : h("p", { class: "muted" }, t("You have no open game.")),
    board?.daily && board.open && board.rows.length === 0 && hardMode(board),
    h(
      "div",
      { class: "menu" },
      mayPlay && screen(t("New match"), "new-match"),
      mayPlay && screen(t("Set a word"), "challenge"),
      invitations.length > 0 && leadsTo(t("Games with friends"), showRecent),
      mayPlay && screen(t("Solver"), "solve"),
      session.server && screen(t("Leaderboard"), "leaderboard"),
      board?.allows_guests && leadsTo(t("Invite"), showInvitation),
      screen(t("Settings"), "settings"),
      board && leadsTo(t("How to play"), () => openDialog(board.rules.title, lessonOf(board))),
    ),
    h("p", { class: "muted account" }, who),
  );
}

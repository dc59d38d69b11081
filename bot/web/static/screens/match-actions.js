// What a viewer can do in a match: its buttons, and the dialog that lists its players.
import { post } from "../api.js";
import { button, fill, h, openDialog } from "../dom.js";
import { setAddress } from "../host.js";
import { mayStartGames, openScreen } from "../screens.js";
import { t } from "../text.js";
import { askFirst } from "./ask-first.js";
import { drawInvite, drawStandings } from "./match-parts.js";

/** @import { Board, Context } from "../types.js" */
/** @import { Match, Player, Seat } from "./matches.js" */

/** @param {Match} match @param {string} action @param {object} [body] */
const act = (match, action, body) => post(`/api/matches/${match.id}/${action}`, body);

/** @param {Match} match @param {Seat} seat */
const isPlaying = ({ players }, { key }) =>
  players.some((each) => each.key === key && !each.has_left);

/** @param {Context} context @param {Match} match @param {Seat} seat @param {Board | null} board */
export function buttonsOf(context, match, seat, board) {
  const { phase } = match;
  const isOver = phase === "podium" || phase === "closed";
  const hasSeat = seat.key !== null;
  async function rematch() {
    const next = (await act(match, "rematch")).match;
    // A big screen follows the rematch by itself.
    if (hasSeat) await context.showMatch(next);
  }
  const mayJoin = hasSeat && match.can_join && !isPlaying(match, seat);
  const mayReview =
    (phase === "break" || phase === "podium") &&
    board?.has_solver &&
    board.rows.length > 0 &&
    mayStartGames(context.session);
  return [
    mayJoin && button(t("Join"), () => act(match, "join"), seat.may_run ? undefined : "primary"),
    phase === "lobby" && seat.may_run && button(t("Start"), () => act(match, "start"), "primary"),
    isOver && (hasSeat || seat.may_run) && button(t("Rematch"), rematch, "primary"),
    mayReview && button(t("Review"), () => openScreen("review", context)),
  ].filter((each) => !!each);
}

/**
 * Returns the function that keeps the dialog current.
 * @param {Context} context
 * @param {Match} first
 * @param {Seat} seat
 */
export function openPlayers(context, first, seat) {
  const list = h("div");
  const actions = h("div", { class: "actions" });
  const end = () =>
    askFirst(t("End this match?"), t("It ends for everyone."), t("End match"), async () => {
      await act(first, "end");
      dialog.close();
    });
  const leave = () =>
    askFirst(t("Leave this match?"), t("You keep your points."), t("Leave"), async () => {
      await act(first, "leave");
      dialog.close();
      if (seat.may_run) return;
      setAddress("/");
      context.showWelcome(t("You have left the match."));
    });
  /** @param {Player} player */
  function removal({ key, name }) {
    const ask = () =>
      askFirst(
        t("Remove {name}?", { name }),
        t("They can't join this match or its rematches again."),
        t("Remove"),
        () => act(first, "remove", { player: key }),
      );
    const remove = button(t("Remove"), ask, "small outlined");
    remove.ariaLabel = t("Remove {name}", { name });
    return key !== seat.key && remove;
  }
  let shown = "";
  /** @param {Match} match */
  function update(match) {
    const isOn = match.deadline !== null;
    // Redrawing moves the focus, so a guess that changes no score changes nothing here.
    const state = JSON.stringify([isOn, match.players.map((each) => ({ ...each, game: null }))]);
    if (state === shown) return;
    shown = state;
    fill(list, drawStandings(match.players, seat.key, isOn && seat.may_run ? removal : undefined));
    fill(
      actions,
      isOn && isPlaying(match, seat) && button(t("Leave"), leave),
      isOn && seat.may_run && button(t("End match"), end),
    );
  }
  update(first);
  const invite = first.phase !== "lobby" && first.can_join && seat.invite;
  const dialog = openDialog(t("Players"), list, actions, invite && drawInvite(invite));
  return update;
}

// A match on the screen, for a player, a watcher or a big screen. The server decides every phase.
import { button, closeDialogs, fill, h, loadStyle, part, say } from "../dom.js";
import { GameView } from "../game.js";
import { setTitle } from "../header.js";
import { t } from "../text.js";
import { buttonsOf, openPlayers } from "./match-actions.js";
import { Clock } from "./match-clock.js";
import { drawQr, pointsInWords } from "./match-parts.js";
import { SCENES } from "./match-scenes.js";
import { Wall } from "./match-wall.js";

/** @import { Board, Context } from "../types.js" */
/** @import { Scene } from "./match-scenes.js" */
/** @import { Match, Player, Seat } from "./matches.js" */

/** A finished board stays for this long, so that its last row is seen to turn. */
const LINGER_MS = 1600;

const STYLES = ["parts", "match", "match-lobby", "match-standings", "match-wall", "match-big"];

export const loadMatchStyles = () => Promise.all(STYLES.map(loadStyle));

export class MatchView {
  /** @type {Board | null} The viewer's own, in the latest round that they played. */
  board = null;
  /** @type {Match | null} */
  match = null;
  /** @type {Seat | null} */
  #seat = null;
  /** @type {GameView | null} */
  #game = null;
  /** @type {Scene | null} */
  #scene = null;
  #sceneName = "";
  #lingering = 0;
  /** @type {((match: Match) => void) | null} */
  #updateDialog = null;
  #clock = new Clock();
  #wall = new Wall();
  #score = h("p", { class: "score" });
  #time = h("div", { class: "time" });
  #tools = h("div", { class: "tools" });
  #actions = h("div", { class: "actions" });
  #body = h("div", { class: "match-body" });
  #context;
  #isBig;

  /** @param {Context} context @param {number} id @param {{isBig?: boolean}} [options] */
  constructor(context, id, { isBig = false } = {}) {
    this.id = id;
    this.#context = context;
    this.#isBig = isBig;
    const bar = h("div", { class: "match-bar" }, this.#score, this.#time, this.#tools);
    const kind = isBig ? "match big" : "match";
    fill(part("main"), h("div", { class: kind }, bar, this.#clock.line, this.#body));
  }

  close() {
    clearTimeout(this.#lingering);
    this.#game?.close();
    this.#clock.stop();
    this.#wall.close();
  }

  /** @param {any} frame */
  receive(frame) {
    if (frame.type === "seat" && frame.match === this.id) {
      this.#seat = frame;
    } else if (frame.type === "board" && frame.board.match?.id === this.id) {
      this.board = frame.board;
      if (this.#game?.board.id === frame.board.id) this.#game?.update(frame.board);
    } else if (frame.type === "match" && frame.match.id === this.id) {
      this.match = frame.match;
      this.#clock.set(frame.match, frame.now);
    } else if (frame.type === "match-players" && this.match) {
      /** @type {Player[]} */
      const all = [...this.match.players, ...frame.players];
      const latest = new Map(all.map((each) => [each.key, each]));
      this.match.players = [...latest.values()].sort((one, other) => one.place - other.place);
    }
    this.#draw();
  }

  #draw() {
    const { match } = this;
    const seat = this.#seat;
    if (!match || !seat) return;
    const own = match.players.find((each) => each.key === seat.key);
    const board = this.board?.match?.round === match.round?.number ? this.board : null;
    const isPlaying = match.phase === "round" && own?.game?.status === "open";
    this.#updateDialog?.(match);
    if (isPlaying) {
      // The board comes in a frame of its own, and until then the countdown stays.
      if (!board) return;
      this.#play(board);
    } else if (this.#game) {
      this.#linger();
      return;
    } else {
      this.#showScene(match, seat, board);
    }
    this.#drawBar(match, seat, own);
    const shown = match.players.filter((each) => !isPlaying || each !== own);
    if (match.round) this.#wall.show(match.round, shown, { key: seat.key, board });
  }

  /** @param {Board} board */
  #play(board) {
    if (this.#game?.board.id === board.id) return;
    this.#game?.close();
    this.#sceneName = "";
    // A dialog would take the keys, while the round's time runs.
    closeDialogs();
    this.#game = new GameView(this.#context, board, this.#body);
    this.#game.stage.append(this.#wall.element);
  }

  #linger() {
    const game = this.#game;
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const putAway = () => {
      this.#lingering = 0;
      if (this.#game !== game) return;
      game?.close();
      this.#game = null;
      this.#draw();
    };
    this.#lingering ||= setTimeout(putAway, isStill ? 0 : LINGER_MS);
  }

  /** @param {Match} match @param {Seat} seat @param {Board | null} board */
  #showScene(match, seat, board) {
    const buttons = buttonsOf(this.#context, match, seat, board);
    const offer = match.has_rematch && h("p", { role: "status" }, t("A rematch is waiting."));
    const wanted = h("div", null, offer, buttons);
    if (wanted.textContent !== this.#actions.textContent) fill(this.#actions, offer, buttons);
    const name = `${match.phase} ${match.round?.number}`;
    if (name !== this.#sceneName) {
      this.#sceneName = name;
      const parts = { clock: this.#clock, wall: this.#wall.element, actions: this.#actions };
      this.#scene = SCENES[match.phase]({ match, seat, isBig: this.#isBig, ...parts });
      fill(this.#body, this.#scene.element);
      part("main").scrollTo(0, 0);
      say(this.#scene.spoken);
    }
    this.#scene?.update(match);
  }

  /** @param {Match} match @param {Seat} seat @param {Player | undefined} own */
  #drawBar(match, seat, own) {
    const { phase, round, rounds, players } = match;
    const isOn = round && (phase === "round" || phase === "break");
    const title = isOn && t("Round {number} of {total}", { number: round.number, total: rounds });
    setTitle(title || match.title);
    const place = own && t("Place {rank} of {total}", { rank: own.rank, total: players.length });
    if (this.#isBig) fill(this.#score, h("strong", null, title || match.title));
    else fill(this.#score, own && round && [h("strong", null, pointsInWords(own.points)), place]);
    if (phase === "round" && !this.#time.hasChildNodes()) this.#time.append(this.#clock.face);
    if (phase !== "round") fill(this.#time);
    const open = () => {
      this.#updateDialog = openPlayers(this.#context, this.match ?? match, seat);
    };
    const hasDialog = !this.#isBig || seat.may_run;
    if (!this.#tools.hasChildNodes()) {
      const qr = this.#isBig && seat.invite && drawQr(seat.invite);
      fill(this.#tools, hasDialog && button(t("Players"), open, "small outlined"), qr);
    }
    this.#tools.classList.toggle("open", match.can_join && phase !== "lobby");
  }
}

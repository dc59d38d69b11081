// The WebSocket that keeps the board up to date. It reconnects by itself, and says while it is down.
import { placeOfTab } from "./api.js";
import { fill, h, part } from "./dom.js";
import { t } from "./text.js";

/** @import { Board, OtherPlayer } from "./types.js" */

const FIRST_WAIT_MS = 400;
const LONGEST_WAIT_MS = 5000;

export class Live {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {number | null} */
  #gameId = null;
  #place = "";
  #failures = 0;
  #timer = 0;
  #listeners;

  /**
   * @param {object} listeners
   * @param {(board: Board) => unknown} listeners.board
   * @param {(players: OtherPlayer[]) => unknown} listeners.others
   * @param {(reason: string) => unknown} listeners.refused The game can no longer be shown.
   * @param {() => unknown} listeners.doubt It is called if the player may have been signed out.
   */
  constructor(listeners) {
    this.#listeners = listeners;
    addEventListener("offline", () => this.#gameId && this.#lost());
    addEventListener("online", () => this.#gameId && this.#connect());
    // A phone cuts a sleeping tab's connection without telling it.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && this.#gameId) this.#connect();
    });
  }

  /** @param {number} gameId */
  watch(gameId) {
    this.#gameId = gameId;
    const isUsable = this.#socket?.readyState === WebSocket.OPEN && this.#place === placeOfTab();
    if (isUsable) this.#ask();
    else this.#connect();
  }

  stop() {
    this.#gameId = null;
    this.#drop();
    fill(part("connection"));
  }

  #ask() {
    this.#socket?.send(JSON.stringify({ watch: this.#gameId }));
  }

  #drop() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = this.#socket.onopen = null;
    this.#socket.close();
    this.#socket = null;
  }

  #connect() {
    this.#drop();
    this.#place = placeOfTab();
    const address = new URL("/api/live", location.origin.replace("http", "ws"));
    address.searchParams.set("place", this.#place);
    this.#socket = new WebSocket(address);
    this.#socket.onopen = () => this.#ask();
    this.#socket.onclose = () => this.#lost();
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
  }

  /** @param {any} frame */
  #receive(frame) {
    this.#failures = 0;
    fill(part("connection"));
    if (frame.type === "board") this.#listeners.board(frame.board);
    else if (frame.type === "others") this.#listeners.others(frame.players);
    else if (frame.type === "error") this.#listeners.refused(frame.error);
    else if (frame.type === "signed-out") this.#listeners.doubt();
  }

  #lost() {
    this.#drop();
    if (!part("connection").hasChildNodes()) {
      fill(part("connection"), h("p", null, t("You are offline. Reconnecting…")));
    }
    // A browser cannot see why its WebSocket was refused.
    if (this.#failures % 4 === 1) this.#listeners.doubt();
    const wait = Math.min(FIRST_WAIT_MS * 2 ** this.#failures++, LONGEST_WAIT_MS);
    // The waits differ, so that a restarted server does not meet every page at once.
    this.#timer = setTimeout(() => this.#connect(), wait * (0.5 + Math.random() / 2));
  }
}

// The WebSocket that keeps a board or a match up to date. It reconnects by itself, and says while it is down.
import { placeOfTab } from "./api.js";
import { fill, h, part } from "./dom.js";
import { host, inActivity } from "./host.js";
import { t } from "./text.js";

const FIRST_WAIT_MS = 400;
const LONGEST_WAIT_MS = 5000;

export class Live {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {object | null} */
  #wanted = null;
  #place = "";
  #failures = 0;
  #timer = 0;
  #listeners;
  #path;

  /**
   * @param {object} listeners
   * @param {(frame: any) => unknown} listeners.frame
   * @param {(reason: string) => unknown} listeners.refused The game can no longer be shown.
   * @param {() => unknown} listeners.doubt It is called if the player may have been signed out.
   */
  constructor(listeners, path = "/api/live") {
    this.#path = path;
    this.#listeners = listeners;
    addEventListener("offline", () => this.#wanted && this.#lost());
    addEventListener("online", () => this.#wanted && this.#connect());
    // A phone cuts a sleeping tab's connection without telling it.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && this.#wanted) this.#connect();
    });
  }

  /** @param {object} wanted What to ask for, now and after each reconnection. */
  watch(wanted) {
    this.#wanted = wanted;
    const isUsable = this.#socket?.readyState === WebSocket.OPEN && this.#place === placeOfTab();
    if (isUsable) this.#ask();
    else this.#connect();
  }

  stop() {
    this.#wanted = null;
    this.#drop();
    fill(part("connection"));
    fill(part("waiting"));
  }

  #ask() {
    // The server says so again if a round is still waiting.
    fill(part("waiting"));
    this.#socket?.send(JSON.stringify(this.#wanted));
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
    const address = new URL(this.#path, location.origin.replace("http", "ws"));
    address.searchParams.set("place", this.#place);
    this.#socket = new WebSocket(
      address,
      inActivity ? ["wordcode", host.token].filter(Boolean) : [],
    );
    this.#socket.onopen = () => this.#ask();
    this.#socket.onclose = () => this.#lost();
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
  }

  /** @param {any} frame */
  #receive(frame) {
    this.#failures = 0;
    fill(part("connection"));
    if (frame.type === "error") this.#listeners.refused(frame.error);
    else if (frame.type === "signed-out") this.#listeners.doubt();
    else if (frame.type === "launch") frame.launch && host.launched?.();
    else this.#listeners.frame(frame);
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

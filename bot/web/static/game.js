// One game on the screen: its board, the row being typed, and sending that row to be marked.
import { ApiError, post } from "./api.js";
import { announce, attempt, button, fill, h, say } from "./dom.js";
import { drawDraft, drawGrids, drawOther } from "./grids.js";
import { drawKeyboard, markKeys } from "./keyboard.js";
import { firstLesson } from "./lesson.js";
import { recall, remember } from "./memory.js";
import { drawOutcome, outcomeInWords } from "./outcome.js";
import { mayStartGames, openScreen } from "./screens.js";
import { t } from "./text.js";
import { BACKSPACE, ENTER, typingBox } from "./typing.js";
import { zoneOffer } from "./zone.js";

/** @import { Board, Context, OtherPlayer } from "./types.js" */

/** How long a row takes to turn over, as grids.css has it. */
const TURN_MS = 750;

/** `crypto.randomUUID` is missing on a local network, where the page has no HTTPS. */
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** A hint, or a question about giving up, must not cover a game that has ended elsewhere. */
function closeDialogsOfOpenGame() {
  for (const dialog of document.querySelectorAll("dialog")) {
    if (dialog.classList.contains("of-open-game")) dialog.close();
  }
}

export class GameView {
  /** @type {string[]} */
  #draft = [];
  /** A row keeps its id until it changes, so that sending it again cannot play it twice. */
  #guessId = newId();
  /** @type {string[] | null} The keys that were pressed while a guess is being marked. */
  #typedAhead = null;
  #closing = new AbortController();
  #status = h("div", { class: "status" });
  #notes = h("div", { class: "notes" });
  #tips = h("div", { class: "tips" });
  #others = h("ul", { class: "others", "aria-label": t("Other players"), tabindex: 0 });
  #table = h("div", { class: "table", role: "group", "aria-label": t("Board"), tabindex: 0 });
  #controls = h("div", { class: "controls" });
  #context;
  #box;
  #keyboard;
  #lesson;

  /** @param {Context} context @param {Board} board @param {HTMLElement} parent */
  constructor(context, board, parent) {
    this.#context = context;
    this.board = board;
    const press = this.#press.bind(this);
    this.#box = typingBox(board, press, this.#closing.signal);
    this.#keyboard = drawKeyboard(board, press);
    this.#lesson = firstLesson(board);
    const [gameId, letters] = (recall("draft") ?? "").split(" ");
    if (gameId === String(board.id)) this.#draft = [...letters];
    this.#others.hidden = true;
    const overlay = h("div", { class: "overlay" }, this.#lesson, this.#tips);
    this.stage = h("div", { class: "stage" }, this.#box, this.#table, overlay, this.#others);
    fill(
      parent,
      h("div", { class: "game" }, this.#status, this.#notes, this.stage, this.#controls),
    );
    this.#drawStatus();
    this.#drawGrids(board.rows.length);
    this.#drawControls();
    if (board.open) this.#box.focus({ preventScroll: true });
    say([board.title, ...board.facts, board.progress, board.clue].filter(Boolean).join(". "));
  }

  close() {
    this.#closing.abort();
    closeDialogsOfOpenGame();
  }

  /** @param {Board} board This game, which may have moved on. */
  update(board) {
    const before = this.board;
    const isSame = JSON.stringify(board) === JSON.stringify(before);
    if (board.stage < before.stage || isSame) return;
    this.board = board;
    if (!board.open) closeDialogsOfOpenGame();
    const added = board.rows.slice(before.rows.length);
    if (added.some((row) => row.guess === this.#draft.join(""))) this.#setDraft([]);
    this.#drawStatus();
    if (board.stage === before.stage) return this.#drawControls();
    this.#lesson?.remove();
    this.#drawGrids(before.rows.length);
    this.#sayMoves(before.rows.length);
    // The keys and the outcome wait for the tiles, or they would give the marks away.
    const turns = added.length > 0 && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (turns) setTimeout(() => this.#drawControls(), TURN_MS);
    else this.#drawControls();
  }

  /** @param {OtherPlayer[]} players */
  showOthers(players) {
    if (this.board.daily === null) return;
    fill(
      this.#others,
      players.map((player) => drawOther(this.board, player)),
    );
    this.#others.hidden = players.length === 0;
  }

  #drawStatus() {
    const { board } = this;
    const hadFocus = this.#status.contains(document.activeElement);
    /** @param {string} screen */
    const opens = (screen) => () => openScreen(screen, this.#context);
    const hasHints = board.has_solver && mayStartGames(this.#context.session);
    const facts = [...board.facts, board.assisted && t("assisted")].filter(Boolean).join(" · ");
    fill(
      this.#status,
      h("p", null, h("strong", null, board.progress), h("span", null, facts)),
      board.open && [
        hasHints && button(t("Hint"), opens("hint"), "small outlined"),
        button(t("Give up"), opens("give-up"), "small outlined"),
      ],
    );
    if (hadFocus) this.#box.focus({ preventScroll: true });
    // What is said of an empty board lies over its last rows, so the first guess moves nothing.
    const isEmpty = board.open && board.rows.length === 0;
    const notes = board.notes.length > 0 && h("p", null, board.notes.join(" "));
    fill(this.#tips, isEmpty && [notes, board.daily !== null && zoneOffer(this.#context)]);
    fill(
      this.#notes,
      board.clue && h("p", { class: "clue" }, t("Clue: {clue}", { clue: board.clue })),
      !isEmpty && notes,
    );
  }

  /** @param {number} firstNewRow */
  #drawGrids(firstNewRow) {
    fill(this.#table, drawGrids(this.board, firstNewRow));
    drawDraft(this.#table, this.board, this.#draft);
    const rows = this.#table.querySelectorAll(".played, .current");
    if (this.board.grids.length === 1) rows[rows.length - 1]?.scrollIntoView({ block: "nearest" });
  }

  #drawControls() {
    const { signal } = this.#closing;
    if (signal.aborted) return;
    // A match shows the end of its round in its own way.
    if (this.board.open || this.board.match) {
      markKeys(this.#keyboard, this.board);
      if (!this.#keyboard.isConnected) fill(this.#controls, this.#keyboard);
      return;
    }
    const hadFocus = document.activeElement?.matches("body, .typing, .controls *");
    const outcome = drawOutcome(this.#context, this.board, signal);
    fill(this.#controls, outcome);
    this.#box.remove();
    if (hadFocus) outcome.focus({ preventScroll: true });
  }

  /** @param {number} firstNewRow */
  #sayMoves(firstNewRow) {
    const { grids, rows, open, progress } = this.board;
    const authors = rows.slice(firstNewRow).map((row) => row.author && `${row.author}:`);
    const marks = grids.flatMap((grid, place) =>
      grid.rows
        .slice(firstNewRow)
        .flatMap((row) => [
          grids.length > 1 && `${t("Board {number}", { number: place + 1 })},`,
          row.spoken,
        ]),
    );
    const ending = open ? `${progress}.` : outcomeInWords(this.board);
    say([...authors, ...marks, ending].filter(Boolean).join(" "));
  }

  /** @param {string[]} draft */
  #setDraft(draft) {
    this.#draft = draft;
    this.#guessId = newId();
    remember("draft", draft.length ? `${this.board.id} ${draft.join("")}` : "");
    drawDraft(this.#table, this.board, draft);
  }

  /** @param {string} key */
  #press(key) {
    if (!this.board.open) return;
    this.#lesson?.remove();
    // Enter must now send the row, and not press whichever button was used last.
    if (!this.#keyboard.contains(document.activeElement)) this.#box.focus({ preventScroll: true });
    if (this.#typedAhead) this.#typedAhead.push(key);
    else if (key === ENTER) attempt(() => this.#send());
    else if (key === BACKSPACE) this.#erase();
    else if (this.#draft.length < this.board.rules.length) this.#setDraft([...this.#draft, key]);
  }

  #erase() {
    this.#setDraft(this.#draft.slice(0, -1));
    // A screen reader echoes a typed letter, but cannot know which one was taken away.
    say(this.#table.querySelector(".current")?.getAttribute("aria-label") ?? "");
  }

  async #send() {
    if (this.#draft.length === 0) return;
    const guess = { word: this.#draft.join(""), id: this.#guessId };
    /** @type {string[]} */
    const typedAhead = [];
    this.#typedAhead = typedAhead;
    this.#table.setAttribute("aria-busy", "true");
    try {
      const { board } = await post(`/api/games/${this.board.id}/guess`, guess);
      if (this.#closing.signal.aborted) return;
      this.#setDraft([]);
      this.update(board);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.#shake();
      announce(error.message);
      if (error.status === 401) await this.#context.reloadSession();
    } finally {
      this.#typedAhead = null;
      this.#table.removeAttribute("aria-busy");
    }
    for (const key of typedAhead) this.#press(key);
  }

  #shake() {
    for (const row of this.#table.querySelectorAll(".current")) {
      row.classList.add("refused");
      setTimeout(() => row.classList.remove("refused"), 600);
    }
  }
}

// The solver: the rows that a player enters and colours, and asking the server about them.
import { ApiError, get, post } from "../api.js";
import { button, fill, h, openDialog, part } from "../dom.js";
import { setTitle } from "../header.js";
import { t } from "../text.js";
import { ensureGuest } from "./guest.js";
import { checkbox, loadStyles, menu, switcher } from "./parts.js";
import { drawQuestion, drawSolution } from "./solution.js";
import { RowEditor } from "./solve-rows.js";

/** @import { Context } from "../types.js" */
/** @import { Solution, SolverChoices } from "./figures.js" */

/** A row takes several taps to colour, and the solver limits how often it is asked. */
const PAUSE_MS = 900;
const RETRY_MS = 5000;
const PASSING_REFUSALS = ["Busy", "TooFast", "Offline"];

/** This outlives the screen, so that closing it by accident loses nothing. */
const entered = {
  /** @type {{word: string, marks: string}[]} */
  rows: [],
  length: 5,
  /** @type {number | null} */
  guesses: null,
  hard: false,
  strategy: "best",
  language: "",
};

class Solver {
  #timer = 0;
  /** @type {Map<string, Solution>} */
  #solutions = new Map();
  #status = h("p", { class: "solver-status", role: "status" });
  #answer = h("div");
  #output = h("div", { class: "solver-output" }, this.#status, this.#answer);
  #context;
  #heading;
  #editor;
  #lengths;

  /** @param {Context} context @param {SolverChoices} choices @param {"h2" | "h3"} heading */
  constructor(context, choices, heading) {
    this.#context = context;
    this.#heading = heading;
    entered.language ||= choices.language;
    this.#editor = new RowEditor(entered, choices, () => this.#askSoon(PAUSE_MS));
    /** @param {Partial<typeof entered>} change */
    const set = (change) => {
      Object.assign(entered, change);
      this.#askSoon(0);
    };
    /** @param {number[]} values @returns {[string | number, string][]} */
    const numbers = (values) => values.map((each) => [each, `${each}`]);
    const limits = numbers(Array.from({ length: choices.max_rows }, (_, index) => index + 1));
    limits.unshift(["", t("Automatic")]);
    /** @type {[string, string][]} */
    const languages = Object.entries(choices.languages).map(([code, { name }]) => [code, name]);
    this.#lengths = menu(t("Letters"), numbers(choices.lengths), entered.length, (length) =>
      set({ length: Number(length) }),
    );
    const options = h(
      "details",
      null,
      h("summary", null, t("Options")),
      h(
        "div",
        { class: "fields" },
        menu(t("Language"), languages, entered.language, (language) => set({ language })),
        menu(t("Guesses"), limits, entered.guesses ?? "", (most) =>
          set({ guesses: Number(most) || null }),
        ),
        this.#lengths,
      ),
      checkbox(t("Hard mode"), entered.hard, (hard) => set({ hard })),
    );
    const strategies = { best: t("Fewest guesses"), frequency: t("Common letters") };
    const strategy = switcher(t("Strategy"), strategies, entered.strategy, (strategy) =>
      set({ strategy }),
    );
    const input = h("div", { class: "solver-input" }, this.#editor.element, strategy, options);
    this.element = h("div", { class: "solver" }, input, this.#output);
    this.#askSoon(0);
  }

  /** @param {number} delay */
  #askSoon(delay) {
    this.#lengths.hidden = entered.rows.length > 0;
    this.#output.ariaBusy = "true";
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#ask(), delay);
  }

  /** @param {number} [agreed] The checksum of the games that may become assisted. */
  async #ask(agreed) {
    if (!this.element.isConnected) return;
    const asked = JSON.stringify(entered);
    const isStale = () => asked !== JSON.stringify(entered);
    try {
      const known = this.#solutions.get(asked);
      const { solution, question } = known
        ? { solution: known, question: null }
        : await post("/api/solve", { ...entered, agreed });
      if (solution) this.#solutions.set(asked, solution);
      if (solution?.cost) this.#refreshBoard();
      if (isStale()) return;
      if (question) {
        const agree = button(
          t("Show advice (assisted)"),
          () => this.#ask(question.checksum),
          "danger",
        );
        this.#show(t("Show the solver's advice?"), drawQuestion(question, agree));
      } else {
        const add = (/** @type {string} */ word) => this.#editor.add(word);
        this.#show(solution.headline, drawSolution(solution, this.#heading, add));
      }
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (isStale()) return;
      this.#show(error.message, []);
      if (PASSING_REFUSALS.includes(error.kind)) this.#askSoon(RETRY_MS);
    }
  }

  /** @param {string} status @param {import("../dom.js").Child[]} answer */
  #show(status, answer) {
    const hadFocus = this.#answer.contains(document.activeElement);
    this.#output.ariaBusy = "false";
    this.#status.classList.toggle("callout", answer.length === 0);
    fill(this.#status, status);
    fill(this.#answer, answer);
    this.#status.tabIndex = -1;
    if (hadFocus) this.#status.focus();
  }

  /** The game behind this screen may be one that has just become assisted. */
  async #refreshBoard() {
    const id = this.#context.board?.id;
    const found = id && (await post(`/api/games/${id}/reopen`).catch(() => null));
    if (found && this.#context.board?.id === id) this.#context.showBoard(found.board);
  }
}

/** At its own address the solver is the page. Elsewhere it opens over the game. @param {Context} context */
export async function open(context) {
  if (context.session.open) await ensureGuest(context);
  const [choices] = await Promise.all([get("/api/solve"), loadStyles("solve")]);
  if (location.pathname === "/solve") {
    fill(part("main"), new Solver(context, choices, "h2").element);
    setTitle(t("Solver"));
  } else {
    openDialog(t("Solver"), new Solver(context, choices, "h3").element).classList.add(
      "solver-dialog",
    );
  }
  /** @type {HTMLElement | null} */ (document.querySelector("#solver-word"))?.focus();
}

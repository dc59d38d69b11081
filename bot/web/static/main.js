// Starting the page: signing in, and opening the game or screen that the address names.
import { ApiError, get, post } from "./api.js";
import { announce, attempt, button, closeDialogs, fill, h, part } from "./dom.js";
import { GameView } from "./game.js";
import { drawHeader, setTitle } from "./header.js";
import { host, inActivity, setAddress } from "./host.js";
import { Live } from "./live.js";
import { loadScreen, mayStartGames, openScreen } from "./screens.js";
import { loadStrings, t } from "./text.js";
import { applyTheme } from "./theme.js";

/** @import { Board, Context, Session } from "./types.js" */

const RETRY_MS = 3000;

/** @type {Session} */
let session = { player: null, server: null, open: false, locale: "en" };
/** @type {GameView | null} */
let game = null;
/** @type {import("./screens/match-view.js").MatchView | null} */
let match = null;

/** @type {Context} */
export const context = {
  get session() {
    return session;
  },
  get board() {
    return game?.board ?? match?.board ?? null;
  },
  showBoard,
  showMatch,
  showWelcome,
  reloadSession: async () => adopt(await get("/api/session")),
};

const live = new Live({
  frame(frame) {
    if (frame.type === "waiting") showWaitingRound(frame.waiting);
    else if (match) match.receive(frame);
    else if (frame.type === "others") game?.showOthers(frame.players);
    else if (frame.type === "board" && frame.board.id === game?.board.id) game?.update(frame.board);
  },
  refused: showWelcome,
  doubt: () => context.reloadSession().catch(() => {}),
});

/** @param {{id: number, title: string} | null} waiting A match whose round the player is missing. */
function showWaitingRound(waiting) {
  const goThere = waiting && button(waiting.title, () => showMatch(waiting.id), "small primary");
  fill(part("waiting"), goThere && h("p", null, t("The round is under way."), goThere));
}

function closeViews() {
  game?.close();
  match?.close();
  game = match = null;
}

/** @param {number} id */
async function showMatch(id) {
  const { MatchView, loadMatchStyles } = await loadScreen("match-view");
  await loadMatchStyles();
  if (match?.id === id) return;
  closeViews();
  match = new MatchView(context, id);
  setAddress(`/?match=${id}`);
  live.watch({ match: id });
}

/** @param {Board} board */
function showBoard(board) {
  const round = board.match;
  if (round) return void attempt(() => showMatch(round.id));
  if (game?.board.id === board.id) return game.update(board);
  closeViews();
  game = new GameView(context, board, part("main"));
  setTitle(board.title);
  // A reload then brings back this game, even once it is over, and starts no other.
  setAddress(`/?game=${board.id}`);
  live.watch({ watch: board.id });
}

/** @param {Session} next */
async function adopt(next) {
  const wasSignedIn = session.player !== null;
  const isNewLocale = next.locale !== session.locale || (inActivity && !wasSignedIn);
  session = next;
  if (isNewLocale) await loadStrings(next.locale);
  applyTheme(next.player?.theme);
  drawHeader(context);
  if (wasSignedIn && !next.player) {
    closeDialogs();
    setAddress("/");
    showWelcome(t("You are signed out."));
    host.signedOut?.();
  }
}

/** @param {string} [notice] */
function showWelcome(notice) {
  closeViews();
  // The Activity keeps listening, because a friend may start a match.
  if (inActivity && session.player) live.watch({ watch: null });
  else live.stop();
  setTitle("Word Code");
  const marks = "GYBGBGYG";
  /** @param {string} word @param {number} start */
  const row = (word, start) =>
    h(
      "div",
      { class: "row" },
      [...word].map((letter, place) =>
        h("span", { class: "tile", "data-known": marks[start + place] }, letter),
      ),
    );
  const mayPlay = mayStartGames(session);
  fill(
    part("main"),
    h(
      "div",
      { class: "welcome" },
      h("div", { class: "wordmark", "aria-hidden": "true" }, row("WORD", 0), row("CODE", 4)),
      notice && h("p", { class: "notice", role: "alert" }, notice),
      h("p", null, t("Find the secret word, alone or against your friends.")),
      mayPlay
        ? button(t("New game"), () => openScreen("new-game", context), "primary")
        : h("p", null, t("To play, run /web in Discord, or follow a friend's invitation.")),
    ),
  );
}

/** Make a guest of someone who is not signed in, where the page is open to all. */
async function admit() {
  if (!session.player && session.open) {
    await (await import("./screens/guest.js")).ensureGuest(context);
  }
  return session.player !== null;
}

/** @param {URLSearchParams} query */
function practiceOptions(query) {
  /** @type {Record<string, unknown>} */
  const options = {};
  for (const [name, text] of query) {
    if (["length", "guesses", "colours"].includes(name) && text) {
      options[name] = /^\d{1,4}$/.test(text) ? Number(text) : text;
    } else if (["hard", "duplicates", "blanks"].includes(name)) {
      options[name] = !/^(0|false|no|off)$/i.test(text);
    } else if (["rules", "language"].includes(name) && text) {
      options[name] = text;
    }
  }
  return options;
}

/** @param {unknown} error */
const isRefusal = (error) => error instanceof ApiError && error.status >= 400 && error.status < 500;

/**
 * Open what the address asks for. If that is refused, say why and open the player's usual game.
 * @param {string} [notice]
 */
async function openGame(notice) {
  const query = new URLSearchParams(location.search);
  if (/^[1-9]\d{0,14}$/.test(query.get("match") ?? ""))
    return showMatch(Number(query.get("match")));
  let answer;
  try {
    if (location.pathname === "/play") {
      answer = await post("/api/games/practice", practiceOptions(query));
      if (answer.gave_up) notice = t("This link gave up your earlier practice game.");
    } else if (/^\d+$/.test(query.get("game") ?? "")) {
      answer = await post(`/api/games/${query.get("game")}/reopen`);
    }
  } catch (error) {
    if (!isRefusal(error)) throw error;
    notice = /** @type {ApiError} */ (error).message;
  }
  answer ??= await post("/api/games/home");
  if (answer.match) return showMatch(answer.match);
  if (!answer.board) return showWelcome(notice);
  showBoard(answer.board);
  if (notice) announce(notice);
}

async function route() {
  const link = new URLSearchParams(location.hash.slice(1)).get("link");
  let notice;
  if (link === null) {
    await context.reloadSession();
  } else {
    const followed = await (await import("./screens/sign-in.js")).follow(link, adopt);
    notice = followed.notice;
    const named = new URLSearchParams(location.search).has("match") ? location.search : "";
    setAddress(followed.game ? `/?game=${followed.game}` : `/${named}`);
  }
  const screen = location.pathname.slice(1);
  if (screen === "invite") {
    showWelcome();
    await attempt(() => openScreen(screen, context));
  } else if (["solve", "match", "screen"].includes(screen)) {
    // The welcome would tell someone who has just followed an invitation to go and find one.
    closeViews();
    live.stop();
    fill(part("main"));
    await openScreen(screen, context);
  } else if (session.player) {
    await openGame(notice);
  } else {
    showWelcome(notice);
    if (!notice && (await admit())) await openGame();
  }
}

async function start() {
  try {
    await route();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    showWelcome(error.message);
    if (!isRefusal(error) || error.status === 429) setTimeout(start, RETRY_MS);
  }
}

applyTheme();
// A link that is pasted into this tab changes only the fragment, which reloads nothing.
addEventListener("hashchange", () => !inActivity && location.hash && start());
if (!inActivity) start();

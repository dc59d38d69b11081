// Starting the page inside Discord. Every failure gives a sentence and a way on, and nothing here
// navigates, because Discord would not answer the SDK afterwards.
import { ApiError, get, post, unreachable } from "../api.js";
import { attempt, button, fill, h, part } from "../dom.js";
import { setTitle } from "../header.js";
import { host } from "../host.js";
import { context } from "../main.js";
import { loadStrings, t } from "../text.js";
import { drawCompany } from "./company.js";
import { useDiscordsDialogs } from "./dialogs.js";

/** @import { DiscordSDK } from "./sdk.js" */

const PATIENCE_MS = 8000;
const CLOSE_NORMAL = 1000;

/** @type {DiscordSDK | null} It is set once Discord has answered it. */
let connected = null;
/** @type {HTMLElement | null} */
let company = null;
let tries = 0;

/** @param {string} sentence @param {HTMLElement} [wayOn] */
function tell(sentence, wayOn) {
  const lines = wayOn
    ? [
        h("p", { class: "notice", role: "alert" }, sentence),
        wayOn,
        h("p", { class: "muted" }, t("You can also run /web in Discord, or play in the chat.")),
      ]
    : [h("p", { role: "status" }, sentence)];
  fill(part("main"), h("div", { class: "welcome" }, lines));
}

/** @param {string} sentence */
const offerRetry = (sentence) => tell(sentence, button(t("Try again"), start, "primary"));

/** @param {{board: import("../types.js").Board | null, match: number | null}} found */
async function show({ board, match }) {
  if (match) await context.showMatch(match);
  else if (board) context.showBoard(board);
  return Boolean(match || board);
}

async function openFirstGame() {
  if (!(await show(await post("/api/activity/opening")))) context.showWelcome();
}

/** @param {string} clientId */
async function connect(clientId) {
  // A browser remembers that a module failed to load, so each new try needs a new address.
  /** @type {typeof import("./sdk.js")} */
  const { DiscordSDK } = await import(tries > 1 ? `./sdk.js?try=${tries}` : "./sdk.js").catch(
    () => {
      throw unreachable();
    },
  );
  const sdk = new DiscordSDK(clientId, { disableConsoleLogOverride: true });
  await sdk.ready();
  return sdk;
}

/** @param {DiscordSDK} sdk */
async function askForConsent(sdk) {
  try {
    const { code } = await sdk.commands.authorize({
      client_id: sdk.clientId,
      response_type: "code",
      prompt: "none",
      scope: ["identify"],
    });
    return code;
  } catch {
    const sentence = t("To play here, let Word Code see your Discord name when Discord asks.");
    throw new ApiError(sentence, "Declined", 0);
  }
}

/** @param {DiscordSDK} sdk @param {string} token */
function moveIn(sdk, token) {
  host.token = token;
  host.launched = () => attempt(async () => show(await post("/api/activity/launch")));
  useDiscordsDialogs(sdk, openFirstGame);
  // Discord authorises a frame only once, so signing in again takes a new launch.
  host.signedOut = () => {
    company?.remove();
    const close = button(t("Close"), () => sdk.close(CLOSE_NORMAL, ""), "primary");
    tell(t("You are signed out. To play again, close this and launch it again."), close);
  };
}

/** @param {() => boolean} isLatest Whether the player has not started another try since. */
async function signIn(isLatest) {
  const { client_id, locale } = await get("/api/activity");
  const sdk = connected ?? (await Promise.all([connect(client_id), loadStrings(locale)]))[0];
  if (!isLatest()) return;
  connected = sdk;
  const code = await askForConsent(sdk);
  if (host.token) return;
  const answer = await post("/api/activity/session", { code, instance: sdk.instanceId });
  await sdk.commands.authenticate({ access_token: answer.access_token });
  if (!host.token) moveIn(sdk, answer.token);
}

async function start() {
  const thisTry = ++tries;
  const isLatest = () => thisTry === tries;
  tell(t("Signing in with Discord…"));
  // The try goes on behind this notice, so a late answer still opens the game.
  const slow = () => isLatest() && !host.token && offerRetry(t("Discord has not answered yet."));
  const timer = setTimeout(slow, PATIENCE_MS);
  try {
    if (!host.token) await signIn(isLatest);
    if (!host.token || !connected) return;
    await context.reloadSession();
    if (!context.session.player) return host.signedOut?.();
    company ??= drawCompany(connected, async () => show(await post("/api/activity/match")));
    part("main").before(company);
    await openFirstGame();
  } catch (error) {
    const sentence = error instanceof ApiError ? error.message : t("Discord refused that sign-in.");
    if (isLatest() && !part("main").querySelector(".game, .match")) offerRetry(sentence);
  } finally {
    clearTimeout(timer);
  }
}

setTitle("Word Code");
start();

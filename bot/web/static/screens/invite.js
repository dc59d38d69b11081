// An invitation: who set the game and its rules, joining it, its link, and its results.
import { ApiError, post } from "../api.js";
import { attempt, button, closeDialogs, fill, h, openDialog } from "../dom.js";
import { host, inActivity } from "../host.js";
import { t } from "../text.js";
import { linkToCopy, nameField, serverForm } from "./forms.js";
import { ensureGuest } from "./guest.js";
import { drawCode, loadStyles } from "./parts.js";

/** @typedef {import("../types.js").Context} Context */
/** @typedef {import("./invitations.js").Invitation} Invitation */
/** @typedef {import("./invitations.js").Listed} Listed */

const REFRESH_MS = 8000;

/**
 * Show the invitation in the page's address.
 * @param {Context} context
 */
export async function open(context) {
  const invitation = location.hash.slice(1);
  try {
    await show(context, invitation);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    closeDialogs();
    // A toast would fade, and leave a page that says nothing of the link.
    openDialog(t("Invitation"), h("p", null, error.message));
    return;
  }
  // Someone who closes the invitation before joining needs a way back to it.
  const reopen = button(t("Invitation"), () => show(context, invitation), "primary");
  document.querySelector(".welcome")?.append(reopen);
}

/**
 * Show the results of the game on the board.
 * @param {Context} context
 */
export async function openResults(context) {
  const { invitation } = await post("/api/invitations/find", { game: context.board?.id });
  await show(context, invitation);
}

/** @param {Context} context @param {Listed[]} listed */
export async function openRecent(context, listed) {
  await loadStyles("invite");
  openDialog(t("Games with friends"), invitationList(context, listed));
}

/** @param {Context} context @param {string} invitation */
export async function show(context, invitation) {
  /** @returns {Promise<Invitation>} */
  const load = () => post("/api/invitations/view", { invitation });
  const [found] = await Promise.all([load(), loadStyles("invite")]);
  closeDialogs();
  const results = h("div");
  const dialog = openDialog(
    found.title,
    h("p", { class: "muted" }, found.facts.join(" · ")),
    !found.takes_part && h("p", null, found.rules.about),
    found.clue && h("p", { class: "invite-clue" }, t("Clue: {clue}", { clue: found.clue })),
    found.custom && h("p", null, t("This is a custom secret, so it may not be in the dictionary.")),
    found.secret && h("p", null, t("The secret is {code}.", { code: found.secret })),
    found.state && h("p", null, found.state),
    found.can_join && joinForm(context, found),
    found.takes_part && !found.state && linkBox(found),
    results,
    found.closes_at !== null &&
      h("p", { class: "muted" }, t("It closes on {date}.", { date: dateOf(found.closes_at) })),
  );
  // Someone who came back for the results needs no selected link.
  if (found.players.length === 0) dialog.querySelector("input")?.focus();
  if (found.takes_part) keepResultsFresh(context, results, found, load);
}

/** @param {Context} context @param {Invitation} found */
function joinForm(context, found) {
  const { invitation } = found;
  const player = context.session.player;
  return serverForm(
    async ({ name }) => {
      await ensureGuest(context, { invitation, name });
      await play(context, { invitation, name });
    },
    [
      nameField(found.naming) ??
        h("p", null, t("You are playing as {name}.", { name: player?.name ?? "" })),
      !found.naming &&
        h("p", { class: "muted" }, t("Guests can join, so this game is on no leaderboard.")),
    ],
    h(
      "div",
      { class: "actions" },
      h("button", { class: "primary" }, found.race ? t("Join") : t("Accept")),
    ),
  );
}

/** @param {Context} context @param {object} joining */
async function play(context, joining) {
  const { board } = await post("/api/invitations/join", joining);
  await context.reloadSession();
  closeDialogs();
  context.showBoard(board);
}

/** @param {Invitation} found */
function linkBox({ link, title }) {
  const { box, copy } = linkToCopy(link, { id: "invite-link" });
  // Closing the share sheet rejects its promise, and needs no message.
  const share = () =>
    host.share?.(`${title} ${link}`) ?? navigator.share({ title, url: link }).catch(() => {});
  return h(
    "div",
    null,
    h(
      "div",
      { class: "field" },
      h("label", { for: box.id }, t("Anyone who has this link can play")),
      box,
    ),
    h(
      "div",
      { class: "actions" },
      button(t("Copy link"), copy, "primary"),
      (inActivity || "share" in navigator) && button(t("Share"), share),
    ),
  );
}

/** @param {Context} context @param {Invitation} found */
function nextSteps(context, found) {
  const { invitation, game } = found;
  async function answer() {
    const form = await import("./challenge.js");
    if (game) await form.challengeBack(context, { id: game.id, rules: found.rules });
    else await form.show(context, found);
  }
  async function withdraw() {
    await post("/api/invitations/withdraw", { invitation });
    await show(context, invitation);
  }
  return h(
    "div",
    { class: "actions" },
    game && button(t("Open board"), () => play(context, { invitation })),
    found.can_answer && button(found.secret ? t("Set another word") : t("Challenge back"), answer),
    found.can_withdraw && button(t("Withdraw"), withdraw),
  );
}

/**
 * @param {Context} context
 * @param {HTMLElement} section
 * @param {Invitation} first
 * @param {() => Promise<Invitation>} load
 */
function keepResultsFresh(context, section, first, load) {
  let shown = "";
  /** @param {Invitation} found */
  function draw(found) {
    const { players, rematches, rules } = found;
    // Redrawing moves the focus and a screen reader's place, so it waits for a change.
    const state = JSON.stringify([players, rematches]);
    if (state === shown) return;
    shown = state;
    const rows = players.map((each) => playerItem(each, rules));
    fill(
      section,
      rematches.length > 0 && [h("h3", null, t("Rematches")), invitationList(context, rematches)],
      h("h3", null, t("Results")),
      rows.length
        ? h("ul", { class: "invite-players" }, rows)
        : h("p", null, t("Nobody has played it yet.")),
      nextSteps(context, found),
    );
  }
  draw(first);
  const timer = setInterval(() => {
    if (!section.isConnected) clearInterval(timer);
    // The next round makes up for one that fails.
    else if (!document.hidden) load().then(draw, () => {});
  }, REFRESH_MS);
}

/** @param {import("./invitations.js").Player} player @param {Invitation["rules"]} rules */
function playerItem({ name, score, grids }, rules) {
  return h(
    "li",
    { "data-player": name },
    h("p", null, h("bdi", null, name), " ", h("strong", null, score)),
    grids.map((rows) =>
      h("div", { class: "invite-grid", lang: rules.language }, rows.map(drawCode)),
    ),
  );
}

/** @param {Context} context @param {Listed[]} listed */
function invitationList(context, listed) {
  /** @param {Listed} each */
  const item = ({ invitation, title, clue, facts, created_at }) =>
    h(
      "button",
      { type: "button", onclick: () => attempt(() => show(context, invitation)) },
      title,
      h("span", null, `${dateOf(created_at)} · ${clue ?? facts.join(" · ")}`),
    );
  return h(
    "ul",
    { class: "invite-list" },
    listed.map((each) => h("li", null, item(each))),
  );
}

/** @param {number} seconds */
const dateOf = (seconds) =>
  new Date(seconds * 1000).toLocaleString(document.documentElement.lang, {
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "numeric",
  });

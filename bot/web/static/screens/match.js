// A match's invitation: who started it, and joining it under a name.
import { post } from "../api.js";
import { fill, h, part } from "../dom.js";
import { setTitle } from "../header.js";
import { t } from "../text.js";
import { nameField, serverForm } from "./forms.js";
import { ensureGuest } from "./guest.js";
import { loadMatchStyles } from "./match-view.js";

/**
 * Show the invitation in the page's address. An old one leads to the latest rematch.
 * @param {import("../types.js").Context} context
 * @returns {Promise<void>}
 */
export async function open(context, invitation = location.hash.slice(1)) {
  const [found] = await Promise.all([post("/api/matches/view", { invitation }), loadMatchStyles()]);
  if (found.rematch) return open(context, found.rematch);
  if (found.takes_part) return context.showMatch(found.id);

  /** @param {Record<string, string>} values */
  async function join({ name }) {
    await ensureGuest(context, { match: invitation, name });
    const { match } = await post("/api/matches/join", { invitation, name });
    if (context.session.player?.guest) await context.reloadSession();
    await context.showMatch(match);
  }

  const playingAs = t("You are playing as {name}.", { name: context.session.player?.name ?? "" });
  const form = serverForm(
    join,
    [nameField(found.naming) ?? h("p", null, playingAs)],
    h(
      "div",
      { class: "actions" },
      h("button", { class: "primary" }, t("Join")),
      h("a", { class: "button", href: `/screen#${invitation}` }, t("Watch")),
    ),
  );
  setTitle(found.title);
  fill(
    part("main"),
    h(
      "div",
      { class: "match joining" },
      h("h2", null, t("Everyone gets the same word, at the same moment.")),
      h("p", { class: "muted" }, found.facts.join(" · ")),
      form,
    ),
  );
  form.querySelector("input")?.focus();
}

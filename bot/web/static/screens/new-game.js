// Starting a practice game.
import { get, post } from "../api.js";
import { h, loadStyle } from "../dom.js";
import { t } from "../text.js";
import { chooseRules } from "./rules-form.js";

/** @param {import("../types.js").Context} context */
export async function open(context) {
  if (!context.session.player) await (await import("./guest.js")).ensureGuest(context);
  const [found] = await Promise.all([get("/api/games/choices"), loadStyle("games")]);
  const warning = t("Choosing other rules gives up your open practice game.");
  chooseRules(found.variants, {
    title: t("New game"),
    label: t("Start"),
    memory: "new-game",
    extras: [found.has_practice && h("p", { class: "muted" }, warning)],
    start: async (rules) => context.showBoard((await post("/api/games/practice", rules)).board),
  });
}

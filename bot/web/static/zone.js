// Offering the browser's time zone to a player who has none, so that their daily comes at midnight.
import { post } from "./api.js";
import { announce, button, h } from "./dom.js";
import { recall, remember } from "./memory.js";
import { t } from "./text.js";

/** @param {import("./types.js").Context} context */
export function zoneOffer(context) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const { player } = context.session;
  // A browser that hides its zone says UTC.
  const isKnown = zone?.includes("/") && !zone.startsWith("Etc/");
  if (!player || player.guest || player.zone || !isKnown || recall("zone-declined") === zone) {
    return null;
  }

  const name = zone.replaceAll("_", " ");

  async function accept() {
    await post("/api/settings", { zone });
    offer.remove();
    announce(t("Your time zone is now {zone}.", { zone: name }));
    await context.reloadSession();
  }

  function decline() {
    remember("zone-declined", zone);
    offer.remove();
  }

  const offer = h(
    "div",
    { class: "offer" },
    h("p", null, t("Use {zone} as your time zone?", { zone: name })),
    button(t("Use it"), accept, "small primary"),
    button(t("Not now"), decline, "small"),
  );
  return offer;
}

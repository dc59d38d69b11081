// Offering the browser's time zone to a player who has none, so that their daily comes at midnight.
import { get, post } from "./api.js";
import { announce, button, h } from "./dom.js";
import { recall, remember } from "./memory.js";
import { t } from "./text.js";

/**
 * Fetch the reader's name for each zone. A zone that is left out goes by its official name.
 * @returns {Promise<Record<string, string>>}
 */
export async function zoneNames() {
  if (document.documentElement.lang.startsWith("en")) return {};
  return get("/api/settings/zones").catch(() => ({}));
}

/** @param {import("./types.js").Context} context */
export function zoneOffer(context) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const { player } = context.session;
  // A browser that hides its zone says UTC.
  const isKnown = zone?.includes("/") && !zone.startsWith("Etc/");
  if (!player || player.guest || player.zone || !isKnown || recall("zone-declined") === zone) {
    return null;
  }

  const question = h("p", null);
  const naming = zoneNames().then((names) => names[zone] ?? zone.replaceAll("_", " "));
  naming.then((name) => question.append(t("Use {zone} as your time zone?", { zone: name })));

  async function accept() {
    await post("/api/settings", { zone });
    offer.remove();
    announce(t("Your time zone is now {zone}.", { zone: await naming }));
    await context.reloadSession();
  }

  function decline() {
    remember("zone-declined", zone);
    offer.remove();
  }

  const offer = h(
    "div",
    { class: "offer" },
    question,
    button(t("Use it"), accept, "small primary"),
    button(t("Not now"), decline, "small"),
  );
  return offer;
}

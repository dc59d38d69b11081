// The bar that says who else is in this instance, and starts a match with them.
import { button, fill, h } from "../dom.js";
import { t } from "../text.js";
import { invite } from "./dialogs.js";

/** @typedef {{username: string, global_name?: string | null, nickname?: string}} Participant */

/** @param {import("./sdk.js").DiscordSDK} sdk @param {() => unknown} startMatch */
export function drawCompany(sdk, startMatch) {
  const people = h("ul", { "aria-label": t("Here now"), tabindex: 0 });
  /** @param {{participants: Participant[]}} update */
  function list({ participants }) {
    const names = participants.map((each) => each.nickname || each.global_name || each.username);
    if (names.length > 2) people.dataset.count = String(names.length);
    else delete people.dataset.count;
    fill(
      people,
      names.map((name) => h("li", null, h("bdi", null, name))),
    );
  }
  // The names only inform, so the game goes on if Discord withholds them.
  sdk.subscribe("ACTIVITY_INSTANCE_PARTICIPANTS_UPDATE", list).catch(() => {});
  sdk.commands.getInstanceConnectedParticipants().then(list, () => {});
  return h(
    "aside",
    { class: "company" },
    people,
    button(t("Invite"), () => invite(sdk), "small outlined"),
    button(t("Start a match"), startMatch, "small primary start"),
  );
}

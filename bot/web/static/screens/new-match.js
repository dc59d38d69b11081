// Starting a match from the page.
import { get, post } from "../api.js";
import { h, loadStyle } from "../dom.js";
import { t } from "../text.js";
import { checkField, menuField, nameField } from "./forms.js";
import { ensureGuest } from "./guest.js";
import { chooseRules } from "./rules-form.js";

/** @param {string} label @param {string} name @param {{choices: number[], usual: number}} range */
function numberField(label, name, { choices, usual }) {
  const options = choices.map((each) => [`${each}`, `${each}`]);
  return menuField(label, name, options, `${usual}`).field;
}

/** @param {import("../types.js").Context} context */
export async function open(context) {
  await ensureGuest(context);
  const [found] = await Promise.all([get("/api/matches/choices"), loadStyle("games")]);
  const here = found.can_post && checkField(t("Post it in the channel"), "here", true);
  const guests = here && checkField(t("Let guests join by a link"), "guests", false);
  // A match with no card has only its link.
  if (here && guests) {
    here.onchange = () => guests.toggleAttribute("hidden", !here.querySelector(":checked"));
  }
  chooseRules(found.variants, {
    title: t("New match"),
    label: t("Open the lobby"),
    memory: "new-match",
    extras: [
      h(
        "div",
        { class: "fields" },
        numberField(t("Rounds"), "rounds", found.rounds),
        numberField(t("Minutes for each"), "minutes", found.minutes),
      ),
      nameField(found.naming),
      checkField(t("I am playing too"), "plays", true),
      here,
      guests,
    ],
    async start(rules, values) {
      const { match } = await post("/api/matches", {
        ...rules,
        rounds: Number(values.get("rounds")),
        minutes: Number(values.get("minutes")),
        name: values.get("name"),
        plays: values.has("plays"),
        here: values.has("here"),
        guests: values.has("guests"),
      });
      if (found.naming) await context.reloadSession();
      await context.showMatch(match);
    },
  });
}

// Setting a word for friends, who get its link, or for a rival, who gets a card in Discord.
import { ApiError, get, post } from "../api.js";
import { announce, closeDialogs, fill, h, loadStyle, openDialog } from "../dom.js";
import { t } from "../text.js";
import { checkField, menuField, nameField, serverForm, textField } from "./forms.js";
import { ensureGuest } from "./guest.js";
import { show as showInvitation } from "./invite.js";

/** @typedef {import("../types.js").Context} Context */
/** @typedef {import("./invitations.js").Choices} Choices */
/** @typedef {import("./invitations.js").Invitation} Invitation */

/**
 * @typedef {object} Earlier The challenge that a new one follows.
 * @property {string | null} invitation Its players are invited.
 * @property {Invitation["rules"]} rules
 * @property {{name: string, game: number} | null} [rival] Its setter, if they are in Discord.
 */

/** @param {Context} context */
export const open = (context) => show(context, null);

/**
 * Answer a challenge with one under the same rules.
 * @param {Context} context
 * @param {{id: number, rules: Invitation["rules"]} | null} game
 */
export async function challengeBack(context, game = context.board) {
  if (!game) return;
  const { invitation, rival } = await post("/api/invitations/find", { game: game.id });
  const { id, rules } = game;
  await show(context, { invitation, rules, rival: rival && { name: rival, game: id } });
}

/**
 * @param {Context} context
 * @param {Earlier | null} earlier
 */
export async function show(context, earlier) {
  const [choices] = await Promise.all([get("/api/challenges/choices"), loadStyle("invite")]);
  closeDialogs();
  const about = earlier?.rival
    ? t("Choose a secret for {name}, who will get your challenge in Discord.", earlier.rival)
    : t("Choose a secret, and send its link to your friends. They need no account.");
  const dialog = openDialog(
    t("Set a challenge"),
    h("p", null, about),
    settingForm(context, choices, earlier),
  );
  dialog.querySelector("input")?.focus();
}

/**
 * @param {Context} context
 * @param {Choices} choices
 * @param {Earlier | null} earlier
 */
function settingForm(context, choices, earlier) {
  const was = earlier?.rules;
  const secret = textField(
    t("The secret word"),
    { name: "secret", required: true, autocapitalize: "none", spellcheck: "false" },
    "",
  );
  const kinds = choices.rules.map((each) => [each.name, each.title]);
  const rules = menuField(t("Rules"), "rules", kinds, was?.name);
  const guesses = menuField(t("Guesses"), "guesses", []);
  const names = choices.languages.map((each) => [each.code, each.name]);
  const language = menuField(t("Language"), "language", names, was?.language ?? choices.language);
  const hard = checkField(t("Hard mode"), "hard", was?.hard);
  const custom = checkField(t("Allow a secret that is in no dictionary, such as a name"), "custom");
  const chosen = () => choices.rules[rules.select.selectedIndex];

  function followRules() {
    const kind = chosen();
    const [label, , hint] = secret.children;
    label.textContent = kind.uses_words ? t("The secret word") : t("The secret code");
    hint.textContent = kind.pegs.join(", ");
    language.field.hidden = !kind.uses_words;
    hard.hidden = !kind.has_hard_mode;
    custom.hidden = true;
    const limit = kind.name === was?.name ? was.limit : kind.guesses;
    fill(
      guesses.select,
      kind.limits.map((each) => h("option", { selected: each === limit }, each)),
    );
  }
  rules.select.addEventListener("change", followRules);
  followRules();

  function offerCustom() {
    custom.hidden = !chosen().uses_words;
    // The refusal is shown first, because it makes the form taller.
    requestAnimationFrame(() => custom.scrollIntoView({ block: "center" }));
  }

  /** @param {Record<string, string>} values */
  async function send(values) {
    const kind = chosen();
    await ensureGuest(context);
    const { invitation } = await post("/api/challenges", {
      ...values,
      guesses: Number(values.guesses),
      language: kind.uses_words ? values.language : null,
      hard: !hard.hidden && "hard" in values,
      custom: !custom.hidden && "custom" in values,
      rematch_of: earlier?.invitation,
      answers_game: earlier?.rival?.game,
    }).catch((error) => {
      if (error instanceof ApiError && error.kind === "Unlisted") offerCustom();
      throw error;
    });
    if (earlier?.rival) {
      closeDialogs();
      return announce(t("Your challenge is on its way to {name} in Discord.", earlier.rival));
    }
    await context.reloadSession();
    await showInvitation(context, invitation);
  }

  return serverForm(
    send,
    [
      secret,
      textField(t("Clue (optional)"), { name: "clue", maxlength: choices.max_clue }),
      nameField(choices.naming),
      h("div", { class: "fields challenge-options" }, rules.field, guesses.field, language.field),
      hard,
      custom,
    ],
    h("div", { class: "actions" }, h("button", { class: "primary" }, t("Make it a challenge"))),
  );
}

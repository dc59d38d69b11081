// Choosing the rules of a game or a match. The server says which options each variant has.
import { attempt, fill, h, openDialog } from "../dom.js";
import { recall, remember } from "../memory.js";
import { t } from "../text.js";

/**
 * @typedef {object} Option
 * @property {string} name
 * @property {string} label
 * @property {string | number | boolean} usual
 * @property {{value: string | number, label: string, languages?: string[]}[]} [choices]
 *   An option with no choices is a checkbox.
 * @typedef {{name: string, title: string, about: string, options: Option[]}} Variant
 */

/** @type {Record<string, string>} A small picture of each variant, in marks or in pegs. */
const EMBLEMS = {
  word: "BYBYGBGGG",
  colours: "rybgprbog",
  bulls: "BBBGYBGGY",
  jotto: "YBBYYBYYY",
  lingo: "G  GYBGGG",
  double: "Y BG YG G",
  quad: "G Y   Y G",
  dodger: "BBBBBBBBG",
};

/** @param {string} name */
function emblem(name) {
  const pips = [...(EMBLEMS[name] ?? EMBLEMS.word)].map((each) =>
    h("i", { class: "pip", [/[a-z]/.test(each) ? "data-peg" : "data-known"]: each }),
  );
  return h("span", { class: "emblem" }, pips);
}

/** @param {string} memory */
function lastChoices(memory) {
  try {
    return { ...JSON.parse(recall(memory) ?? "{}") };
  } catch {
    return {};
  }
}

/**
 * Open the dialog. It needs games.css.
 * @param {Variant[]} variants
 * @param {object} purpose
 * @param {string} purpose.title
 * @param {string} purpose.label That of the button.
 * @param {string} purpose.memory The name under which this browser keeps the last choices.
 * @param {import("../dom.js").Child[]} purpose.extras What follows the rules' own options.
 * @param {(rules: object, values: FormData) => Promise<unknown>} purpose.start
 */
export function chooseRules(variants, { title, label, memory, extras, start }) {
  /** @type {Record<string, any>} */
  let chosen = lastChoices(memory);
  let variant = variants.find((each) => each.name === chosen.rules) ?? variants[0];
  const about = h("p", { class: "muted about", "aria-live": "polite" });
  const fields = h("div");

  /** @param {Option} option */
  function control(option) {
    const { name, label, usual } = option;
    if (!option.choices) {
      chosen[name] ??= usual;
      const box = h("input", { type: "checkbox", name, checked: chosen[name] });
      box.onchange = () => Object.assign(chosen, { [name]: box.checked });
      return h("label", { class: "check" }, box, label);
    }
    const choices = option.choices.filter(
      (each) => each.languages?.includes(chosen.language) ?? true,
    );
    const offered = choices.map((each) => each.value);
    chosen[name] = [chosen[name], usual, offered.at(-1)].find((each) => offered.includes(each));
    const menu = h(
      "select",
      { name, id: `new-${name}` },
      choices.map(({ value, label }) =>
        h("option", { value, selected: value === chosen[name] }, label),
      ),
    );
    menu.onchange = () => {
      chosen[name] = choices[menu.selectedIndex].value;
      if (name !== "language") return;
      drawOptions();
      fields.querySelector("select")?.focus();
    };
    return h("div", { class: "field" }, h("label", { for: menu.id }, label), menu);
  }

  function drawOptions() {
    const controls = variant.options.map(control);
    about.textContent = variant.about;
    fill(
      fields,
      h(
        "div",
        { class: "fields" },
        controls.filter((each) => each.matches(".field")),
      ),
      controls.filter((each) => each.matches(".check")),
    );
  }

  async function submit() {
    const options = Object.fromEntries(variant.options.map(({ name }) => [name, chosen[name]]));
    const body = { rules: variant.name, ...options };
    await start(body, new FormData(form));
    remember(memory, JSON.stringify(body));
    dialog.close();
    /** @type {HTMLElement | null} */ (document.querySelector(".typing"))?.focus();
  }

  const radios = variants.map((each) => {
    const radio = h("input", {
      type: "radio",
      name: "rules",
      value: each.name,
      checked: each === variant,
    });
    radio.onchange = () => {
      variant = each;
      chosen = { language: chosen.language };
      drawOptions();
    };
    return h("label", null, radio, emblem(each.name), each.title);
  });
  const form = h(
    "form",
    null,
    h(
      "fieldset",
      { class: "variants" },
      h("legend", { class: "visually-hidden" }, t("Rules")),
      radios,
    ),
    about,
    fields,
    extras,
    h(
      "div",
      { class: "form-end" },
      h("div", { class: "actions" }, h("button", { class: "primary" }, label)),
    ),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    attempt(submit);
  };
  drawOptions();
  const dialog = openDialog(title, form);
  /** @type {HTMLElement} */ (form.querySelector("input:checked")).focus();
}

// The fields of a form that is sent as a whole. parts.js has the controls that act at once.
import { ApiError } from "../api.js";
import { announce, h } from "../dom.js";
import { t, tn } from "../text.js";

/**
 * A text box under its label. A hint is kept out of the label, and is read after it.
 * @param {string} label
 * @param {Record<string, any> & {name: string}} attributes
 * @param {string} [hint]
 */
export function textField(label, attributes, hint) {
  const id = `field-${attributes.name}`;
  const described = { "aria-describedby": hint === undefined ? null : `${id}-hint` };
  return h(
    "div",
    { class: "field" },
    h("label", { for: id }, label),
    h("input", { id, type: "text", autocomplete: "off", ...described, ...attributes }),
    hint !== undefined && h("span", { id: `${id}-hint`, class: "muted" }, hint),
  );
}

/** @param {import("./invitations.js").Naming} naming */
export function nameField(naming) {
  if (!naming) return null;
  return textField(
    t("Name"),
    { name: "name", value: naming.name, required: true, autocomplete: "nickname" },
    tn(
      "The other players will see it. Use at most {count} character.",
      "The other players will see it. Use at most {count} characters.",
      naming.limit,
    ),
  );
}

/**
 * @param {string} label
 * @param {string} name
 * @param {string[][]} options Each is a value and its label.
 * @param {string} [chosen]
 */
export function menuField(label, name, options, chosen) {
  const select = h(
    "select",
    { id: `field-${name}`, name },
    options.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
  );
  const field = h("div", { class: "field" }, h("label", { for: select.id }, label), select);
  return { field, select };
}

/** @param {string} label @param {string} name @param {boolean} [checked] */
export function checkField(label, name, checked) {
  return h("label", { class: "check" }, h("input", { type: "checkbox", name, checked }), label);
}

/**
 * A box that shows a link, and the action that copies it.
 * @param {string} link
 * @param {Record<string, string>} attributes
 */
export function linkToCopy(link, attributes) {
  const box = h("input", { readonly: true, value: link, ...attributes });
  box.addEventListener("focus", () => box.select());

  async function copy() {
    try {
      await navigator.clipboard.writeText(link);
      announce(t("The link is copied."));
    } catch {
      // A page without HTTPS has no clipboard.
      box.focus();
      announce(t("The link is selected. Copy it from there."));
    }
  }

  return { box, copy };
}

/**
 * A form that keeps what was typed when the server refuses it, and says why above its last part.
 * @param {(values: Record<string, string>) => Promise<unknown>} send
 * @param {(import("../dom.js").Child)[]} fields
 * @param {Node} actions
 */
export function serverForm(send, fields, actions) {
  const problem = h("p", { class: "error", role: "alert" });
  let isSending = false;
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    problem.textContent = "";
    try {
      await send(
        Object.fromEntries([...new FormData(form)].map(([key, each]) => [key, `${each}`])),
      );
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      problem.textContent = error.message;
    } finally {
      isSending = false;
    }
  }
  const form = h("form", { onsubmit }, fields, h("div", { class: "form-end" }, problem, actions));
  return form;
}

// Playing with no sign-up. A guest is asked for a name only when other players will see it.
import { ApiError, post } from "../api.js";
import { h } from "../dom.js";
import { t, tn } from "../text.js";

/** @typedef {import("../types.js").Context} Context */

/**
 * Sign the visitor in as a new guest, unless someone is signed in already.
 * @param {Context} context
 * @param {{invitation?: string, match?: string, name?: string}} [invited] Only an open site does without this.
 */
export async function ensureGuest(context, invited = {}) {
  if (context.session.player) return;
  await post("/api/guests", invited);
  await context.reloadSession();
}

/** @param {Context} context */
export const open = (context) => ensureGuest(context);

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

// Playing with no sign-up. A guest is asked for a name only when other players will see it.
import { post } from "../api.js";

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

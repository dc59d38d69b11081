// Each screen but the board loads when it is first opened, which keeps the first visit small.
import { unreachable } from "./api.js";

/** @type {Record<string, number>} */
const failures = {};

/** @param {string} name A module in screens/. */
export function loadScreen(name) {
  // A browser remembers that a module failed to load, so each new try needs a new address.
  const query = failures[name] ? `?try=${failures[name]}` : "";
  return import(`./screens/${name}.js${query}`).catch(() => {
    failures[name] = (failures[name] ?? 0) + 1;
    throw unreachable();
  });
}

/** @param {string} name @param {import("./types.js").Context} context */
export async function openScreen(name, context) {
  await (await loadScreen(name)).open(context);
}

/**
 * A guest who came by invitation gets neither games of their own nor the solver.
 * @param {import("./types.js").Session} session
 */
export const mayStartGames = ({ open, player }) => open || player?.guest === false;

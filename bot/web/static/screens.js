// Each screen but the board loads when it is first opened, which keeps the first visit small.
import { unreachable } from "./api.js";

/** @type {Record<string, number>} */
const failures = {};

/** @param {string} name A module in screens/. @param {import("./types.js").Context} context */
export async function openScreen(name, context) {
  // A browser remembers that a module failed to load, so each new try needs a new address.
  const query = failures[name] ? `?try=${failures[name]}` : "";
  const screen = await import(`./screens/${name}.js${query}`).catch(() => {
    failures[name] = (failures[name] ?? 0) + 1;
    throw unreachable();
  });
  await screen.open(context);
}

/**
 * A guest who came by invitation gets neither games of their own nor the solver.
 * @param {import("./types.js").Session} session
 */
export const mayStartGames = ({ open, player }) => open || player?.guest === false;

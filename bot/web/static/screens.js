// Each screen but the board loads when it is first opened, which keeps the first visit small.

/** @param {string} name A module in screens/. @param {import("./types.js").Context} context */
export async function openScreen(name, context) {
  await (await import(`./screens/${name}.js`)).open(context);
}

/**
 * A guest who came by invitation gets neither games of their own nor the solver.
 * @param {import("./types.js").Session} session
 */
export const mayStartGames = ({ open, player }) => open || player?.guest === false;

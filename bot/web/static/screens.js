// Each screen but the board loads when it is first opened, which keeps the first visit small.

/** @param {string} name A module in screens/. @param {import("./types.js").Context} context */
export async function openScreen(name, context) {
  await (await import(`./screens/${name}.js`)).open(context);
}

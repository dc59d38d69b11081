// The bar at the top of the page.
import { attempt, fill, h, icon, part } from "./dom.js";
import { mayStartGames, openScreen } from "./screens.js";
import { t } from "./text.js";

/** @param {string} title */
export function setTitle(title) {
  const isBare = title === "Word Code";
  part("title").textContent = title;
  document.body.classList.toggle("untitled", isBare);
  document.title = isBare ? title : `${title} · Word Code`;
}

/** @param {import("./types.js").Context} context */
export function drawHeader(context) {
  const { player, server } = context.session;
  const mayPlay = mayStartGames(context.session);
  /** @param {string} screen @param {string} label @param {string} path @param {string} [kind] */
  const opener = (screen, label, path, kind = "") =>
    h(
      "button",
      {
        type: "button",
        class: `icon ${kind}`,
        "aria-label": label,
        title: label,
        onclick: () => attempt(() => openScreen(screen, context)),
      },
      icon(path),
    );
  const cup = "M7 4h10v5a5 5 0 0 1-10 0zM7 6H3c0 4 2 5 4 5M17 6h4c0 4-2 5-4 5M12 14v6M8 20h8";
  const sliders = "M4 7h9M19 7h1M4 17h1M11 17h9M16 4a3 3 0 1 0 .01 0M8 14a3 3 0 1 0 .01 0";
  fill(
    part("nav"),
    player && [
      mayPlay && opener("new-game", t("New game"), "M12 5v14M5 12h14"),
      opener("stats", t("Statistics"), "M6 20v-7M12 20V4M18 20V9"),
      server && opener("leaderboard", t("Leaderboard"), cup, "if-wide"),
      opener("settings", t("Settings"), sliders, "if-wide"),
      opener("games", t("Menu"), "M4 6h16M4 12h16M4 18h16"),
    ],
  );
}

// A player's figures, their recent dailies and their badges.
import { get } from "../api.js";
import { fill, h, openDialog } from "../dom.js";
import { t, tn } from "../text.js";
import { bar, bigFigures, loadStyles, locale, menu, numeral, percent } from "./parts.js";

/** @import { Badge, Day, Tally } from "./figures.js" */

/** @param {Tally} tally */
function drawTally({ played, won, win_rate, points, spread }) {
  const most = Math.max(...spread);
  const rows = spread.map((games, index) => {
    const spoken = tn("{games} in {count} guess", "{games} in {count} guesses", index + 1, {
      games,
    });
    const drawn = [h("span", null, index + 1), bar(games / most), h("b", null, numeral(games))];
    return h("li", null, h("div", { role: "img", "aria-label": spoken }, drawn));
  });
  return [
    bigFigures([
      [t("Played"), numeral(played)],
      [t("Won"), numeral(won)],
      [t("Win rate"), percent(win_rate / 100)],
      [t("Points"), numeral(points)],
    ]),
    h("h3", null, t("Wins by guesses")),
    won > 0
      ? h("ol", { class: "plain-list spread" }, rows)
      : h("p", { class: "muted" }, t("Your wins will show here.")),
  ];
}

/** @param {Day} day @param {Intl.DateTimeFormatOptions} parts */
const dateOf = (day, parts) =>
  new Date(day.date).toLocaleDateString(locale(), { ...parts, timeZone: "UTC" });

/** @param {Day} day */
function dayInWords({ won_in, assisted }) {
  if (won_in === null) return t("not finished");
  if (won_in === 0) return t("lost");
  const won = tn("won in {count} guess", "won in {count} guesses", won_in);
  return assisted ? `${won}, ${t("assisted")}` : won;
}

/** @param {Day} day */
function drawDay(day) {
  const known = day.won_in === null ? null : day.assisted ? "Y" : day.won_in ? "G" : "B";
  const label = `${dateOf(day, { day: "numeric", month: "long" })}: ${dayInWords(day)}`;
  const named = { role: "img", "aria-label": label, title: label };
  const attributes = { class: "tile", "data-known": known, "aria-current": day.today && "date" };
  return h("span", { ...attributes, ...named }, day.won_in === 0 ? "X" : day.won_in);
}

/** @param {{streak: number, best: number, days: Day[]}} daily */
function drawDailies({ streak, best, days }) {
  const initials = days
    .slice(0, 7)
    .map((day) => h("small", { "aria-hidden": "true" }, dateOf(day, { weekday: "narrow" })));
  return [
    h("h3", null, t("Recent dailies")),
    h(
      "div",
      { class: "dailies" },
      h("div", { class: "calendar" }, initials, days.map(drawDay)),
      bigFigures([
        [t("Streak"), numeral(streak)],
        [t("Best streak"), numeral(best)],
      ]),
    ),
  ];
}

/** @param {Badge[]} badges */
function drawBadges(badges) {
  const count = badges.filter((badge) => badge.earned).length;
  const items = badges.map(({ emoji, name, reason, earned }) =>
    h(
      "li",
      { class: earned && "earned" },
      h("span", { role: "img", "aria-label": earned ? t("Earned") : t("Not earned yet") }, emoji),
      h("p", null, h("strong", null, name), " ", reason),
    ),
  );
  return [
    h("h3", null, t("Badges ({earned} of {total})", { earned: count, total: badges.length })),
    h("ul", { class: "plain-list badges" }, items),
  ];
}

export async function open() {
  const [found] = await Promise.all([get("/api/stats"), loadStyles("stats")]);
  /** @type {Tally[]} */
  const tallies = found.tallies;
  const first = Math.max(
    0,
    tallies.findIndex((tally) => tally.played > 0),
  );
  const shown = h("div", null, drawTally(tallies[first]));
  /** @param {string} index */
  const choose = (index) => fill(shown, drawTally(tallies[Number(index)]));
  openDialog(
    t("Statistics"),
    tallies.length > 1 &&
      menu(
        t("Game"),
        tallies.map((each, at) => [at, each.title]),
        first,
        choose,
      ),
    shown,
    found.matches_won > 0 && bigFigures([[t("Matches won"), numeral(found.matches_won)]]),
    found.daily && drawDailies(found.daily),
    drawBadges(found.badges),
  );
}

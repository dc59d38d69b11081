// A player's settings. Each is saved as it changes, and all but dark or light follow them to Discord.
import { del, get, post } from "../api.js";
import { announce, attempt, button, fill, h, openDialog } from "../dom.js";
import { inActivity } from "../host.js";
import { t } from "../text.js";
import { chooseScheme, chosenScheme } from "../theme.js";
import { zoneNames } from "../zone.js";
import { askFirst } from "./ask-first.js";
import { dataButtons } from "./guest-data.js";
import { checkbox, drawCode, loadStyles, locale, menu, switcher } from "./parts.js";

/** @import { Settings } from "./figures.js" */
/** @typedef {(change: Record<string, unknown>) => Promise<Settings>} Save */

/** @param {Settings} chosen @param {Save} save */
function looks(chosen, save) {
  const schemes = { "": t("Automatic"), light: t("Light"), dark: t("Dark") };
  const sample = { labels: [..."ABC"], marks: "GYB", pegs: null, spoken: t("Sample tiles") };
  // The text theme is for screen readers in Discord, and comes back when high contrast is turned off.
  const usual = chosen.theme === "text" ? "text" : "standard";
  const contrast = checkbox(t("High contrast"), chosen.theme === "high-contrast", (on) =>
    save({ theme: on ? "high-contrast" : usual }),
  );
  return [
    switcher(t("Appearance"), schemes, chosenScheme(), chooseScheme),
    h("div", { class: "contrast" }, contrast, drawCode(sample)),
  ];
}

/** @param {Settings} chosen @param {Save} save */
function zoneForm(chosen, save) {
  const note = h("p", { id: "zone-note", class: "muted" });
  const linked = { id: "zone", list: "zones", "aria-describedby": note.id };
  const box = h("input", { ...linked, required: true, maxlength: 100, autocomplete: "off" });

  /** @param {Settings} settings */
  function show({ zone, pending_zone: pending }) {
    box.value = pending?.zone ?? zone;
    const format = /** @type {const} */ ({ weekday: "long", hour: "numeric", minute: "2-digit" });
    const when = pending && new Date(pending.at * 1000).toLocaleString(locale(), format);
    fill(
      note,
      when
        ? t("Your zone stays {zone} until {when}.", { zone, when })
        : t("Your daily changes at midnight in this zone. A later change takes 24 hours."),
    );
  }

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    attempt(async () => show(await save({ zone: box.value })));
  }

  show(chosen);
  const zones = h("datalist", { id: "zones" });
  zoneNames().then((names) => {
    const known = Intl.supportedValuesOf("timeZone");
    zones.append(...known.map((zone) => h("option", { value: names[zone] ?? zone })));
  });
  return h(
    "form",
    { class: "field", onsubmit },
    h("label", { for: box.id }, t("Time zone")),
    h("div", { class: "beside" }, box, h("button", null, t("Save"))),
    zones,
    note,
  );
}

/** @param {Settings} chosen @param {Save} save */
function inDiscord(chosen, save) {
  const clock = new Intl.DateTimeFormat(locale(), { timeStyle: "short", timeZone: "UTC" });
  /** @type {[string | number, string][]} */
  const hours = Array.from({ length: 24 }, (_, hour) => [hour, clock.format(hour * 3_600_000)]);
  hours.unshift(["off", t("Off")]);
  return [
    zoneForm(chosen, save),
    menu(t("Daily reminder by DM"), hours, chosen.reminder ?? "off", (reminder) =>
      save({ reminder }),
    ),
    checkbox(t("Show my daily grid to my servers"), chosen.show_grid, (on) =>
      save({ show_grid: on }),
    ),
    checkbox(t("Let others challenge me"), chosen.challengeable, (on) =>
      save({ challengeable: on }),
    ),
  ];
}

/** @param {import("../types.js").Context} context */
export async function open(context) {
  /** @type {[Settings, unknown]} */
  let [chosen] = await Promise.all([get("/api/settings"), loadStyles("settings")]);
  const { player } = context.session;
  const body = h("div", { class: "settings" });

  /** @type {Save} */
  async function save(change) {
    try {
      chosen = await post("/api/settings", change);
    } catch (error) {
      // The controls go back to what is stored. A typed zone stays, so that it can be corrected.
      if (!("zone" in change)) draw();
      throw error;
    }
    announce(t("Saved."));
    if ("theme" in change || "zone" in change) await context.reloadSession();
    return chosen;
  }

  function draw() {
    const languages = Object.entries(chosen.languages);
    fill(
      body,
      looks(chosen, save),
      menu(t("Language of the words"), languages, chosen.language, (language) =>
        save({ language }),
      ),
      !player?.guest && inDiscord(chosen, save),
    );
  }

  draw();
  const account = h("div", { class: "signed-in" }, h("bdi", null, player?.name));
  if (!inActivity) account.append(button(t("Sign out"), () => signOut(context)));
  openDialog(t("Settings"), body, account, player?.guest && dataButtons(context));
}

/** A guest has no way to sign in again, so they are asked first. @param {import("../types.js").Context} context */
async function signOut(context) {
  async function leave() {
    await del("/api/session");
    await context.reloadSession();
  }
  if (!context.session.player?.guest) return leave();
  const cost = t("A guest can't sign in again, so you will lose your games and statistics.");
  askFirst(t("Sign out?"), cost, t("Sign out"), leave);
}

// A match's clock. It counts from the server's time, so a browser's own date never matters.
import { h, say } from "../dom.js";
import { t } from "../text.js";
import { minutesAndSeconds } from "./parts.js";

const TICK_MS = 200;
const HURRY_SECONDS = 15;

export class Clock {
  /** The time left in minutes and seconds, in seconds alone, and as a line that shortens. */
  face = h("span", { class: "clock", role: "timer" });
  count = h("span", { class: "count-down", role: "timer" });
  line = h("div", { class: "time-line" });
  #endsAt = 0;
  #roundSeconds = 0;
  #timer = setInterval(() => this.#tick(), TICK_MS);

  /** @param {import("./matches.js").Match} match @param {number} now The server's time. */
  set({ deadline, phase, round_seconds }, now) {
    this.#endsAt = performance.now() + ((deadline ?? now) - now) * 1000;
    this.#roundSeconds = phase === "round" ? round_seconds : 0;
    this.#tick();
  }

  stop() {
    clearInterval(this.#timer);
  }

  #tick() {
    const left = Math.max(0, (this.#endsAt - performance.now()) / 1000);
    const seconds = Math.ceil(left);
    const isRound = this.#roundSeconds > 0;
    this.line.style.setProperty("--left", String(isRound ? left / this.#roundSeconds : 0));
    const hurries = isRound && seconds <= HURRY_SECONDS;
    if (hurries && !this.face.matches(".hurry")) say(t("Time is nearly up."));
    for (const each of [this.face, this.line]) each.classList.toggle("hurry", hurries);
    if (this.count.textContent === String(seconds)) return;
    this.face.textContent = minutesAndSeconds(seconds);
    // A new element starts its animation again.
    this.count.replaceChildren(h("b", null, seconds));
  }
}

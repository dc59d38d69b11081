// The real keyboard. Dead keys and input methods work only in a text box, so typing goes to a
// hidden one, which is emptied as each character is finished.
import { announce, h } from "./dom.js";
import { t } from "./text.js";

/** @import { Typing } from "./types.js" */

export const ENTER = "Enter";
export const BACKSPACE = "Backspace";

/**
 * Return the letters that some text types. Any other character is left out.
 * @param {string} text
 * @param {Record<string, string>} folds
 */
export const foldTyped = (text, folds) =>
  [...text.normalize("NFKC")].flatMap((typed) => [
    ...(Object.keys(folds).find((each) => folds[each].includes(typed)) ?? ""),
  ]);

/**
 * Say why, and return true, if some text has a letter that types nothing.
 * @param {string} text
 * @param {Typing} typing
 */
export function refuseWrongLetter(text, { folds, wrong_letter: sentence }) {
  const letters = text.normalize("NFKC").match(/[\p{Lu}\p{Ll}\p{Lo}]/gu) ?? [];
  const isWrong = letters.some((letter) => foldTyped(letter, folds).length === 0);
  if (isWrong) announce(sentence);
  return isWrong;
}

/**
 * @param {Typing} typing
 * @param {(key: string) => void} press It is given a letter, ENTER or BACKSPACE.
 * @param {AbortSignal} signal
 */
export function typingBox(typing, press, signal) {
  const box = h("input", {
    class: "visually-hidden typing",
    "aria-label": t("Your guess"),
    inputmode: "none",
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
  });

  function takeText() {
    refuseWrongLetter(box.value, typing);
    for (const letter of foldTyped(box.value, typing.folds)) press(letter);
    box.value = "";
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const target = /** @type {Element} */ (event.target);
    const isInOtherField = target !== box && target.matches("input, select, textarea");
    // AltGr, which types Polish letters, is reported as Ctrl and Alt together.
    const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
    if (isInOtherField || isShortcut || document.querySelector("dialog[open]")) return;
    // Safari ends a composition before it reports the key that ended it, whose code is then 229.
    if (event.isComposing || (target === box && event.keyCode === 229)) return;
    if (event.key === BACKSPACE || (event.key === ENTER && !target.matches("button, a"))) {
      event.preventDefault();
      if (!(event.repeat && event.key === ENTER)) press(event.key);
    } else if (/^(\S|Dead|Process)$/u.test(event.key)) {
      box.focus({ preventScroll: true });
    }
  }

  box.addEventListener("input", (event) => {
    if (!(event instanceof InputEvent && event.isComposing)) takeText();
  });
  box.addEventListener("compositionend", takeText);
  document.addEventListener("keydown", onKey, { signal });
  return box;
}

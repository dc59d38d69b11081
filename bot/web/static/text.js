// The page's sentences, which are in the same catalogues as the bot's. Pass each as a literal.
import { credentials } from "./host.js";

/** @type {Record<string, string | Record<string, string>>} */
let translations = {};

/** @param {string} locale A locale such as `pt_BR`. */
export async function loadStrings(locale) {
  // The page's English is British, as the bot's is.
  document.documentElement.lang = locale === "en" ? "en-GB" : locale.replace("_", "-");
  translations = {};
  if (locale === "en") return;
  const response = await fetch("/api/strings", { headers: credentials() }).catch(() => null);
  if (response?.ok) translations = await response.json();
}

/** @param {string} template @param {Record<string, string | number>} values */
function fill(template, values) {
  return template.replace(/\{(\w+)\}/g, (whole, name) => {
    const value = values[name] ?? whole;
    return typeof value === "number" ? value.toLocaleString(document.documentElement.lang) : value;
  });
}

/** @param {string} sentence @param {Record<string, string | number>} values */
export function t(sentence, values = {}) {
  const found = translations[sentence];
  return fill(typeof found === "string" ? found : sentence, values);
}

/**
 * Translate a sentence that holds `{count}`. Its translation has a form for each plural category.
 * @param {string} one
 * @param {string} many
 * @param {number} count
 * @param {Record<string, string | number>} values
 */
export function tn(one, many, count, values = {}) {
  const forms = translations[one];
  const category = new Intl.PluralRules(document.documentElement.lang).select(count);
  const found = typeof forms === "object" ? (forms[category] ?? forms.other) : undefined;
  return fill(found ?? (count === 1 ? one : many), { count, ...values });
}

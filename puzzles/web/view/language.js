// The page's language, as in games/core/language.py. Babel finds the messages in the scripts,
// but it looks neither in a template literal nor among another message's values.
import { WORDS } from "./generated.js";
import { entryOf } from "./lists.js";

/** @typedef {Record<string, unknown>} Values */

/** A field such as {place:zum} asks for a noun with its article. @param {string} text @param {Values} values */
export function filled(text, values = {}) {
  return text.replace(/\{(\w+)(?::(\w+))?\}/g, (_, name, article) => {
    const value = String(values[name]);
    return entryOf(WORDS.declined, value)?.[article] ?? value;
  });
}

/** @param {string} context @param {string[]} english */
const formsOf = (context, ...english) => entryOf(WORDS.messages, `${context}|${english[0]}`) ?? english;

/** @param {string} message @param {Values} [values] */
export function tr(message, values) {
  return filled(formsOf("", message)[0], values);
}

/** @param {string} context @param {string} message @param {Values} [values] */
export function trc(context, message, values) {
  return filled(formsOf(context, message)[0], values);
}

/** @param {string} one @param {string} many @param {number} n @param {Values} [values] */
export function trn(one, many, n, values) {
  return filled(formsOf("", one, many)[n === 1 ? 0 : 1], { n, ...values });
}

/** @param {string} word */
export const noun = (word) => entryOf(WORDS.nouns, word) ?? word;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string[]} words */
export const listing = (words) =>
  words.length < 2 ? words.join("") : tr("{some} and {last}", { some: words.slice(0, -1).join(", "), last: words.at(-1) });

const NAMES = {
  red: trc("touria", "red"), green: trc("touria", "green"), blue: trc("touria", "blue"),
  yellow: trc("touria", "yellow"), purple: trc("touria", "purple"), black: trc("touria", "black"),
  hearts: trc("touria", "hearts"), gold: trc("touria", "gold"), swords: trc("touria", "swords"),
  nw: trc("touria", "nw"), ne: trc("touria", "ne"), se: trc("touria", "se"), sw: trc("touria", "sw"),
  elixirs: tr("elixirs"), any: tr("any gem"),
  orange: trc("outcome", "orange"), fame: trc("track", "fame"), money: trc("track", "money"),
};

/** Any of the games' names: a noun, a colour, a good or a tower. @param {string} word */
export const nameOf = (word) => entryOf(NAMES, word) ?? noun(word);

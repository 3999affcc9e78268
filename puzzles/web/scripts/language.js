// The page's language, as in games/core/language.py. WORDS has the translations of the messages that
// Babel finds in these scripts. It looks neither in a template literal nor among a message's values.
const entryOf = (table, key) => (Object.hasOwn(table, key) ? table[key] : undefined);

// A field such as {place:zum} asks for a noun with its article.
const filled = (text, values) => text.replace(/\{(\w+)(?::(\w+))?\}/g, (_, name, article) =>
  entryOf(WORDS.declined, values[name])?.[article] ?? values[name]);
const formsOf = (context, ...english) => entryOf(WORDS.messages, `${context}|${english[0]}`) ?? english;

function tr(message, values) { return filled(formsOf("", message)[0], values); }
function trc(context, message, values) { return filled(formsOf(context, message)[0], values); }
function trn(one, many, n, values) { return filled(formsOf("", one, many)[n === 1 ? 0 : 1], { n, ...values }); }
const noun = (word) => entryOf(WORDS.nouns, word) ?? word;

const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const listing = (words) => (words.length < 2 ? words.join("")
  : tr("{some} and {last}", { some: words.slice(0, -1).join(", "), last: words.at(-1) }));

// Any of the games' names: a noun, a colour, a good or a tower.
const nameOf = (() => {
  const NAMES = {
    red: trc("touria", "red"), green: trc("touria", "green"), blue: trc("touria", "blue"),
    yellow: trc("touria", "yellow"), purple: trc("touria", "purple"), black: trc("touria", "black"),
    hearts: trc("touria", "hearts"), gold: trc("touria", "gold"), swords: trc("touria", "swords"),
    nw: trc("touria", "nw"), ne: trc("touria", "ne"), se: trc("touria", "se"), sw: trc("touria", "sw"),
    elixirs: tr("elixirs"), any: tr("any gem"),
    orange: trc("outcome", "orange"), fame: trc("track", "fame"), money: trc("track", "money"),
  };
  return (word) => entryOf(NAMES, word) ?? noun(word);
})();

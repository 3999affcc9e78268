// @ts-nocheck
import { tr } from "../../web/view/language.js";
import { entryOf, total } from "../../web/view/lists.js";
import { Days } from "./days.js";
import { KINDS } from "./kinds.js";

// What a player has done: {format, series, days: {date: {puzzle ID: result}}}. The same text is
// stored in the browser and exported. Other tabs write too, so every change starts from what is stored.
export const Progress = (() => {
  const FORMAT = 1;
  const KEY = `kibitz-progress:${SITE.series ?? ""}`;
  const BLANK = { solved: false, shown: false, hints: 0, misses: 0, moves: [] };
  let days = {};
  let trouble = null; // "unsaved" or "unreadable"

  const isTable = (value) => value?.constructor === Object;
  const isCount = (value) => Number.isInteger(value) && value >= 0;
  const isTexts = (value) => Array.isArray(value) && value.every((text) => typeof text === "string");
  const isLine = (line) => isTexts(line.moves) && isTexts(line.taps ?? []);
  const isResult = (result) => isTable(result) && Object.hasOwn(KINDS, result.kind)
    && typeof result.solved === "boolean" && typeof result.shown === "boolean"
    && isCount(result.hints) && isCount(result.misses)
    && isLine(result) && (!result.cleared || isLine(result.cleared));

  // Throws an error that names the cause.
  function read(text) {
    let data;
    try {
      data = JSON.parse(text.trim());
    } catch {
      throw new Error(tr("it is not JSON"));
    }
    if (!isTable(data) || !Number.isInteger(data.format)) throw new Error(tr("it is not exported progress"));
    if (data.format > FORMAT) throw new Error(tr("its format, {format}, is from a newer release", data));
    if (data.format < 1 || !isTable(data.days)) throw new Error(tr("it is not exported progress"));
    if ((data.series ?? null) !== SITE.series) throw new Error(tr("it belongs to another series of puzzles"));
    for (const [date, results] of Object.entries(data.days)) {
      if (!Days.isDate(date) || !isTable(results) || !Object.values(results).every(isResult)) {
        throw new Error(tr("its entry for {date} is damaged", { date: date.slice(0, 20) }));
      }
    }
    return data.days;
  }

  // A result for a puzzle that this site does not have may be from another site of the series.
  function checkAgainstSite(others) {
    const idsOf = (date) => (SITE.days[date] ?? []).map(({ id }) => id);
    const known = new Set(Days.all().flatMap(idsOf));
    for (const [date, results] of Object.entries(others)) {
      for (const [id, { kind }] of Object.entries(results)) {
        if (Days.before(date) > Days.today()) throw new Error(tr("its entry for {date} is in the future", { date }));
        if (!idsOf(date).includes(id) && (known.has(id) || SITE.days[date]?.some((one) => one.kind === kind))) {
          throw new Error(tr("its entry for {date} is not for a puzzle of that day", { date }));
        }
      }
    }
  }

  // A solved result is never replaced, and no hint, miss or look at the solution is forgotten.
  function merged(kept, other) {
    if (!kept || !other) return kept || other;
    if (kept.solved || other.solved) return kept.solved ? kept : other;
    return {
      ...kept,
      shown: kept.shown || other.shown,
      hints: Math.max(kept.hints, other.hints),
      misses: Math.max(kept.misses, other.misses),
    };
  }

  function merge(others, prefersTheirs) {
    for (const [date, results] of Object.entries(others)) {
      for (const [id, theirs] of Object.entries(results)) {
        const ours = entryOf(days[date] ?? {}, id);
        const both = ours && prefersTheirs(ours) ? [theirs, ours] : [ours, theirs];
        days[date] = { ...days[date], [id]: merged(...both) };
      }
    }
  }

  const text = () => JSON.stringify({ format: FORMAT, series: SITE.series, days });

  // What cannot be read is put aside, not written over. Says whether the storage may be written.
  function refresh() {
    try {
      const stored = localStorage.getItem(KEY);
      try {
        if (stored) merge(read(stored), () => trouble !== "unsaved");
      } catch {
        localStorage.setItem(`${KEY}:unreadable`, stored);
        trouble = "unreadable";
      }
      return true;
    } catch {
      trouble = "unsaved";
      return false;
    }
  }

  // A tab that was open before an upgrade cannot read a duel's result, and puts everything aside.
  function recover() {
    try {
      const aside = read(localStorage.getItem(`${KEY}:unreadable`));
      change(() => merge(aside, (ours) => !isBegun(ours)));
      if (!trouble) localStorage.removeItem(`${KEY}:unreadable`);
    } catch {
      // There is nothing, or it is damaged.
    }
  }

  function change(edit) {
    const writable = refresh();
    edit();
    try {
      if (writable) localStorage.setItem(KEY, text());
      if (writable && trouble === "unsaved") trouble = null;
    } catch {
      trouble = "unsaved";
    }
  }

  const result = (date, { id, kind }) => days[date]?.[id] ?? { kind, ...BLANK };

  // `news` gives what changes, from the result as it is now.
  function record(date, puzzle, news) {
    change(() => {
      const old = result(date, puzzle);
      if (!old.solved) days[date] = { ...days[date], [puzzle.id]: { ...old, ...news(old) } };
    });
  }

  const isBegun = ({ moves, taps }) => moves.length > 0 || taps?.length > 0;

  function take(imported) {
    const others = read(imported);
    checkAgainstSite(others);
    change(() => merge(others, (ours) => !isBegun(ours)));
    return Object.keys(others).length;
  }

  const solvedOn = (date) => Object.values(days[date] ?? {}).filter(({ solved }) => solved).length;

  // A day for which the publisher has no puzzles breaks no streak.
  function runTo(last) {
    const [first] = Days.all();
    let length = 0;
    for (let date = last; solvedOn(date) || (date > first && !SITE.days[date]); date = Days.before(date)) {
      if (solvedOn(date)) length++;
    }
    return length;
  }

  // Today's puzzle may still be to come, so a run to yesterday is unbroken.
  const streak = () => runTo(Days.today()) || runTo(Days.before(Days.today()));
  const longest = () => Math.max(0, ...Object.keys(days).map(runTo));
  const solved = () => total(Object.keys(days).map(solvedOn));
  const ofKind = (kind) => Object.values(days).flatMap(Object.values).filter((one) => one.kind === kind);

  return { refresh, recover, result, record, take, text, streak, longest, solved, isBegun, ofKind, trouble: () => trouble };
})();

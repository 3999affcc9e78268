// What a player has done: {format, series, days: {date: {puzzle ID: result}}}. The same text is
// stored in the browser and exported.
const Progress = (() => {
  const FORMAT = 1;
  const KEY = `kibitz-progress:${SITE.series ?? ""}`;
  const BLANK = { solved: false, shown: false, hints: 0, misses: 0, moves: [] };
  let days = {};
  let kept = true;

  const isTable = (value) => value?.constructor === Object;
  const isCount = (value) => Number.isInteger(value) && value >= 0;
  const isResult = (result) => isTable(result) && Object.hasOwn(KINDS, result.kind)
    && typeof result.solved === "boolean" && typeof result.shown === "boolean"
    && isCount(result.hints) && isCount(result.misses)
    && Array.isArray(result.moves) && result.moves.every((move) => typeof move === "string");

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

  // A solved result is never replaced, and no hint, miss or look at the solution is forgotten.
  function merged(ours, theirs) {
    if (!ours || ours.solved || theirs.solved) return ours?.solved ? ours : theirs;
    return {
      ...ours,
      shown: ours.shown || theirs.shown,
      hints: Math.max(ours.hints, theirs.hints),
      misses: Math.max(ours.misses, theirs.misses),
      moves: ours.moves.length ? ours.moves : theirs.moves,
    };
  }

  function merge(others) {
    for (const [date, results] of Object.entries(others)) {
      for (const [id, result] of Object.entries(results)) {
        const ours = days[date] ?? {};
        days[date] = { ...ours, [id]: merged(Object.hasOwn(ours, id) && ours[id], result) };
      }
    }
  }

  // Another tab may have saved since. What cannot be read is put aside, not written over.
  function refresh() {
    try {
      const stored = localStorage.getItem(KEY);
      try {
        if (stored) merge(read(stored));
      } catch {
        localStorage.setItem(`${KEY}:unreadable`, stored);
      }
    } catch {
      kept = false;
    }
  }

  const text = () => JSON.stringify({ format: FORMAT, series: SITE.series, days });

  function change(edit) {
    refresh();
    edit();
    try {
      localStorage.setItem(KEY, text());
    } catch {
      kept = false;
    }
  }

  const result = (date, { id, kind }) => days[date]?.[id] ?? { kind, ...BLANK };

  function record(date, puzzle, news) {
    change(() => {
      const old = result(date, puzzle);
      if (!old.solved) days[date] = { ...days[date], [puzzle.id]: { ...old, ...news } };
    });
  }

  function take(imported) {
    const others = read(imported);
    change(() => merge(others));
    return Object.keys(others).length;
  }

  const solvedOn = (date) => Object.values(days[date] ?? {}).filter(({ solved }) => solved).length;

  function runTo(last) {
    let length = 0;
    for (let date = last; solvedOn(date); date = Days.before(date)) length++;
    return length;
  }

  // Today's puzzle may still be to come, so a run to yesterday is unbroken.
  const streak = () => runTo(Days.today()) || runTo(Days.before(Days.today()));
  const longest = () => Math.max(0, ...Object.keys(days).map(runTo));
  const solved = () => total(Object.keys(days).map(solvedOn));

  return { refresh, result, record, take, text, streak, longest, solved, isKept: () => kept };
})();

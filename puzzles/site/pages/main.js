// Which screen the address asks for: #today/race, #2027-01-04/print, #learn/race, #archive, #streak or #help.
(() => {
  const main = document.querySelector("main");
  const notice = (...words) => html("div.narrow", html("p.panel", words));
  const PAGES = new Map([["archive", archivePage], ["streak", streakPage], ["help", helpPage]]);
  let shownDate = null;

  function notYet(date) {
    const own = location.protocol === "file:";
    return notice(tr("The puzzles of {date} open on that day.", { date: Days.say(date) }), " ",
      own && html("a", { href: `?preview#${date}` }, tr("Preview them.")));
  }

  // Under the title: the day, and whether there is a newer one.
  function showDate() {
    const date = shownDate;
    const year = date?.slice(0, 4) === Days.today().slice(0, 4) ? undefined : "numeric";
    const short = date && Days.say(date, { weekday: year ? undefined : "short", day: "numeric", month: "short", year });
    replace(document.getElementById("date"), date && html("time", { datetime: date }, short),
      date && date < Days.latest() && [" · ", html("a", { href: "#today" }, trc("puzzles", "Newer"))],
      date && date === Days.latest() && date < Days.today() && [" · ", trc("puzzles", "newest")]);
  }

  async function dayPage(first, second) {
    if (!SITE.days[Days.isDate(first) ? first : Days.today()]) await Days.lookForMore();
    const date = Days.isDate(first) ? first : Days.latest() ?? Days.all()[0];
    if (!SITE.days[date]) {
      return [notice(tr("There are no puzzles for that day."), " ", html("a", { href: "#archive" }, tr("See the archive.")))];
    }
    if (!Days.open().includes(date)) return [notYet(date)];
    const day = await Days.load(date);
    if (!day) return [notice(tr("The puzzles of {date} could not be loaded. Try again later.", { date: Days.say(date) }))];
    if (second === "print") return [printPage(day), date];
    const puzzle = day.puzzles.find(({ kind }) => kind === second) ?? day.puzzles[0];
    return [needsLesson(date, puzzle) ? lessonPage(formOf(puzzle), dayTabs(date, puzzle.kind), route) : playPage(date, puzzle), date];
  }

  async function page([first, second]) {
    if (PAGES.has(first)) return [PAGES.get(first)()];
    if (first === "learn" && Object.hasOwn(FORMS, second)) {
      return [lessonPage(second, null, () => { location.hash = `#today/${FORMS[second].kind}`; })];
    }
    return dayPage(first, second);
  }

  async function route(event) {
    const { hash } = location;
    Progress.refresh();
    const [content, date] = await page(hash.slice(1).split("/"));
    if (hash !== location.hash) return;
    replace(main, content);
    shownDate = date;
    showDate();
    showStreak();
    if (event) {
      main.focus({ preventScroll: true });
      scrollTo(0, 0);
    }
  }

  // Another tab may have played on, or a new day may have come.
  function catchUp() {
    Progress.refresh();
    if (Stage.current?.element.isConnected) Stage.current.onElsewhere?.();
    showDate();
    showStreak();
  }

  addEventListener("hashchange", route);
  addEventListener("storage", catchUp);
  addEventListener("visibilitychange", () => document.hidden || catchUp());
  // In a tab left open overnight, "Today" is the same address and a new day.
  addEventListener("click", (event) => {
    if (event.target.closest?.("a")?.getAttribute("href") === location.hash) route(event);
  });
  Progress.recover();
  route();
})();

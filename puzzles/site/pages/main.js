// Which screen the address asks for: #today/race, #2027-01-04/print, #archive, #streak or #help.
(() => {
  const main = document.querySelector("main");
  const notice = (...words) => html("div.narrow", html("p.panel", words));
  const helpPage = () => html("div.narrow", html("h2", tr("How to play")), howToPlay("all"),
    Object.entries(KINDS).map(([kind, { name, game }]) =>
      panel(tr("{kind}, from {game}", { kind: name, game }), howToPlay(kind))));
  const PAGES = new Map([["archive", archivePage], ["streak", streakPage], ["help", helpPage]]);

  function notYet(date) {
    const own = location.protocol === "file:";
    return notice(tr("The puzzles of {date} open on that day.", { date: Days.say(date) }), " ",
      own && html("a", { href: `?preview#${date}` }, tr("Preview them.")));
  }

  async function page([first, second]) {
    if (PAGES.has(first)) return PAGES.get(first)();
    const date = Days.isDate(first) ? first : Days.latest() ?? Days.all()[0];
    if (!Days.all().includes(date)) {
      return notice(tr("There are no puzzles for that day."), " ", html("a", { href: "#archive" }, tr("See the archive.")));
    }
    if (!Days.open().includes(date)) return notYet(date);
    const day = await Days.load(date).catch(() => null);
    if (!day) return notice(tr("The puzzles of {date} could not be loaded. Try again later.", { date: Days.say(date) }));
    if (second === "print") return printPage(day);
    return playPage(date, day.puzzles.find(({ kind }) => kind === second) ?? day.puzzles[0]);
  }

  async function route(event) {
    const { hash } = location;
    Progress.refresh();
    const content = await page(hash.slice(1).split("/"));
    if (hash !== location.hash) return;
    replace(main, content);
    showStreak();
    if (event) {
      main.focus({ preventScroll: true });
      scrollTo(0, 0);
    }
  }

  addEventListener("hashchange", route);
  // In a tab left open overnight, "Today" is the same address and a new day.
  addEventListener("click", (event) => {
    if (event.target.closest?.("a")?.getAttribute("href") === location.hash) route(event);
  });
  route();
})();

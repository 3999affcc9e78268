// Which screen the address asks for: #today/race, #2027-01-04/print, #archive, #streak or #help.
(() => {
  const main = document.querySelector("main");
  const notice = (...words) => html("div.narrow", html("p.panel", words));
  const helpPage = () => html("div.narrow", html("h2", "How to play"), howToPlay("all"),
    Object.entries(KINDS).map(([kind, { name, game }]) => panel(`${name}, from ${game}`, howToPlay(kind))));
  const PAGES = new Map([["archive", archivePage], ["streak", streakPage], ["help", helpPage]]);

  function notYet(date) {
    const own = location.protocol === "file:";
    return notice(`The puzzles of ${Days.say(date)} open on that day. `,
      own && html("a", { href: `?preview#${date}` }, "Preview them."));
  }

  async function page([first, second]) {
    if (PAGES.has(first)) return PAGES.get(first)();
    const date = Days.isDate(first) ? first : Days.latest() ?? Days.all()[0];
    if (!Days.all().includes(date)) {
      return notice("There are no puzzles for that day. ", html("a", { href: "#archive" }, "See the archive."));
    }
    if (!Days.open().includes(date)) return notYet(date);
    const day = await Days.load(date).catch(() => null);
    if (!day) return notice(`The puzzles of ${Days.say(date)} could not be loaded. Try again later.`);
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

// The questions before a new game, position or edition.
const LEVELS = { easy: tr("Easy"), medium: tr("Medium"), hard: tr("Hard") };
const PROBLEMS = {
  touria: { table: tr("A game at the table"), race: tr("The race"), solo: tr("The solo game") },
  rajas: { table: tr("A game at the table"), roads: tr("Roads for chosen pieces"), combo: tr("The combo") },
};
const PROBLEM_WORDS = {
  table: tr("The best move for the player on turn."),
  race: tr("The fewest turns to the goal alone, if all draws and rolls are known."),
  solo: tr("The fewest turns to the goal alone, with real luck."),
  roads: tr("The highest score from some road pieces."),
  combo: tr("The best picks and bonuses from dice that are known."),
};

// The address may name a stored position to start from, or an edition.
async function newScreen(page, game, mode, kind, stored) {
  const position = kind === "position" ? stored : null;
  const files = await ask("home");
  const given = position && (await ask("draft/open", { folder: "positions", name: position })).table.players;
  const { title, players: [fewest, most] } = GAMES[game];
  const usualName = (seat) => given?.[seat].name ?? (game === "touria"
    ? capital(SEATS[given?.[seat].seat] ?? Object.values(SEATS)[seat]) : tr("Player {n}", { n: seat + 1 }));
  const editions = [
    ...files.built_in[game].map((name) => [name, name === "house" ? tr("Kibitz's own") : tr("Kibitz's night sheet")]),
    ...files.editions.filter((file) => file.game === game).map(({ name }) => [`file:${name}`, name]),
  ];
  let wish = {
    count: given?.length ?? 2, goal: 7, tutor: true, edition: kind === "edition" ? `file:${stored}` : "house", problem: "table",
    title: mode === "edition" ? tr("My {game} box", { game: title }) : `${title} ${today()}`,
    seats: range(most).map((seat) => ({ name: "", level: seat ? "medium" : null })),
  };
  const root = new Field(() => wish, (changed) => { wish = changed; page.draw(); }, "new");

  function start() {
    const { count, goal, tutor, edition, problem, seats } = wish;
    const common = { title: wish.title, game, edition };
    if (mode === "edition") return opening("edition", "edition/new", common);
    if (mode === "position") return opening("position", "position/new", { ...common, problem, players: problem === "table" ? count : 2 });
    return opening("game", "game/new", {
      ...common, tutor, position, follow: mode === "follow", goal: game === "touria" ? goal : null,
      seats: seats.slice(0, count).map((seat, at) => ({ ...seat, name: seat.name || (game === "touria" ? "" : usualName(at)) })),
    });
  }

  const seat = (at) => html("div.seat",
    given ? html("b", usualName(at)) : textBox(root.at("seats", at, "name"), tr("Name of player {n}", { n: at + 1 }), { placeholder: usualName(at), bare: true }),
    mode === "play" && chooser(root.at("seats", at, "level"), usualName(at),
      [[null, tr("Person")], ...Object.entries(LEVELS).map(([level, label]) => [level, label])], { bare: true }));
  const isGame = mode === "play" || mode === "follow";
  const least = mode === "position" ? 2 : fewest;
  const heading = {
    play: tr("Play the engine"), follow: tr("Follow a real game"), position: tr("Set up a position"), edition: tr("Enter your own box"),
  }[mode];

  page.render = () => [topBar(heading, "#"), html("div.sheet-of-paper.slim", html(`section.game-card.${game}`,
    html("div.banner", GAMES[game].signs.map((name) => icon(name, null))), html("h2", title), html("div.form",
      mode === "position" && [chooser(root.at("problem"), tr("What do you want to know?"), Object.entries(PROBLEMS[game])),
        html("p.note", PROBLEM_WORDS[wish.problem])],
      !given && (isGame || (mode === "position" && wish.problem === "table"))
        && chooser(root.at("count"), trc("heading", "Players"), range(most - least + 1, least).map((n) => [n, n === 1 ? tr("Solo") : n])),
      isGame && range(wish.count).map(seat),
      isGame && !given && game === "touria" && chooser(root.at("goal"), tr("Hearts and gold for the goal"), [[7, 7], [5, 5]]),
      !given && editions.length > 1 && selector(root.at("edition"), mode === "edition" ? tr("Start from") : tr("Box"), editions),
      mode === "play" && toggle(root.at("tutor"), tr("A tutor speaks up after a real mistake")),
      mode === "edition" && html("p.note", tr("You get a copy of a whole box, and change it until it matches yours.")),
      textBox(root.at("title"), tr("Save it as")),
      action("play", trc("button", "Start"), start, "primary"))))];
}

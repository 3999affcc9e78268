// A game: following a real one, or playing the engine. The server says what can be tapped.
const ENGINE_PAUSE = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 900;

async function gameScreen(page, name) {
  let view = null;
  let local = {}; // the seat, pane and cell that are looked at
  let trying = null; // while a move is tried and not played: {offer}, and then {tried, search}
  let engine = null;
  let busy = false;
  const adviser = new Adviser(page, name);
  const tutor = new Tutor(page, name, (to) => change("game/undo", { to }), () => wakeEngine());
  page.endings.push(() => { engine?.cancel(); trying?.search?.cancel(); });

  const isNow = () => view.at === view.length;
  const offer = () => (trying ? trying.offer : view.offer);
  const look = (changes, ...focus) => { local = { ...local, ...changes }; page.draw(...focus); };

  function show(next) {
    if (!page.open) return;
    const before = view;
    trying?.search?.cancel();
    [view, trying, local] = [next, null, {}];
    if (view.draft) return correcting(new Page(), view);
    if (before?.revision !== view.revision || !view.thinking) {
      engine?.cancel();
      engine = null;
    }
    const advised = view.advice && view.mover !== null && !view.thinking;
    adviser.follow(advised ? JSON.stringify(view.scene.table) : null, view.at);
    wakeEngine();
    page.draw();
  }

  // One request at a time, so that a double tap makes one move.
  async function request(work) {
    if (busy || !page.open) return;
    busy = true;
    main.setAttribute("aria-busy", true);
    try {
      await work();
      dismiss();
    } catch (error) {
      report(error);
      if (error.status === CONFLICT) await reload();
    } finally {
      busy = false;
      setTimeout(() => main.removeAttribute("aria-busy"));
    }
  }

  const reload = () => ask("game/view", { name }).then(show, report);
  const visit = (at) => request(async () => show(await ask("game/view", { name, at })));
  const change = (call, keys) => request(async () => {
    const { length, revision } = view;
    const next = await ask(call, { name, revision, ...keys });
    if (next.length < length) tutor.stop();
    if (view.tutor && next.length > length && (keys?.tapped || keys?.move) && view.mover !== null) tutor.check(length, next.length);
    show(next);
  });
  page.onReturn = () => ask("game/view", { name }).then((next) => !busy && next.revision !== view.revision && show(next), () => {});

  async function wakeEngine() {
    if (!view.thinking || engine || tutor.busy || !page.open) return;
    const starting = pause(ENGINE_PAUSE).then(() => mine.cancelled ? null : ask("game/engine", { name, revision: view.revision }));
    const mine = engine = new Search(starting, (_, changed) => changed && page.draw());
    try {
      if (!await mine.done) return;
    } catch (error) {
      if (error.status !== CONFLICT) {
        report(error);
        await pause(3000);
      }
    }
    const next = await ask("game/view", { name }).catch(() => null);
    if (engine !== mine) return;
    engine = null;
    if (!next) return wakeEngine();
    if (next.revision !== view.revision) dismiss();
    show(next);
  }

  const tappedKeys = () => offer()?.tapped.map(({ key }) => key) ?? [];
  const tap = (tapped) => (trying ? tryTaps(tapped) : change("game/tap", { tapped }));

  const tryTaps = (tapped) => request(async () => {
    const answer = await ask("advice/try", { name, at: view.at, tapped });
    trying?.search?.cancel();
    trying = answer.offer ? answer : { tried: answer.tried, search: new Search(answer, (_, changed) => changed && page.draw()) };
    trying.search?.done.catch(report);
    local = {};
    page.draw(".choice", ".dock .action");
    scrollTo(0, 0);
  });

  function undo() {
    if (tappedKeys().length) tap(tappedKeys().slice(0, -1));
    else if (trying) show(view);
    else if (isNow() && view.can_undo) change("game/undo");
  }
  const redo = () => isNow() && view.can_redo && change("game/redo");
  const setOptions = (changes) => change("game/options", { advice: view.advice, tutor: view.tutor, ...changes });
  const earlier = () => visit(view.starts.findLast((start) => start < view.at) ?? 0);
  const later = () => visit(view.starts.find((start) => start > view.at) ?? view.length);
  const correct = () => isNow() && correcting(new Page(), view);
  const play = (move) => change("game/play", { move }).then(() => scrollTo(0, 0));
  page.keys = {
    u: undo, r: redo, c: correct, ",": earlier, ".": later, a: () => setOptions({ advice: !view.advice }),
    Escape: () => (local.cell ? look({ cell: null }, `[data-cell="${local.cell}"]`) : (trying || tappedKeys().length) && undo()),
  };

  function marks() {
    const made = noMarks();
    if (trying?.tried) markMove(made, trying.tried, "played", "?");
    if (!tappedKeys().length && !trying?.offer) adviser.mark(made);
    if (view.walk && !made.walks.length) made.walks.push({ ...view.walk, look: "last" });
    for (const { spot, key } of offer()?.tapped ?? []) made.lit[spot ?? key] = "selected";
    return made;
  }

  // A sword's quarter turn shows at once, though it is played together with the walk.
  function scene() {
    const turned = offer()?.tapped.find(({ turns }) => turns)?.turns;
    if (!turned) return view.scene;
    const { edition, table } = view.scene;
    const faces = edition.towers[turned];
    return { edition, table: { ...table, towers: { ...table.towers, [turned]: faces[(faces.indexOf(table.towers[turned]) + 1) % 4] } } };
  }

  const showPanel = (selector) => main.querySelector(selector)?.scrollIntoView({ behavior: "smooth" });
  const logRow = ({ player, text }) => [player && html("b", `${capital(player)}: `), text];

  function dock(choices) {
    if (trying?.tried) {
      return [html("p.prompt", tr("Why not {move}?", { move: trying.tried.text })), html("div.row",
        action("book", tr("Read why"), () => showPanel(".verdict"), "on-phone"),
        isNow() && action("play", tr("Play it"), () => play(trying.tried.move)), action("close", trc("button", "Close"), () => show(view)))];
    }
    if (!isNow() && !trying) {
      return [html("div.stepping", tool("first", tr("The start"), () => visit(0), view.at > 0), tool("back", tr("A turn back"), earlier, view.at > 0),
        html("input", { type: "range", max: view.length, value: view.at, "data-key": "step", "aria-label": tr("Step of the game"),
          change: ({ target }) => visit(Number(target.value)) }),
        tool("next", tr("A turn on"), later), tool("last", tr("Back to now"), () => visit(view.length))),
      html("p.note", view.prompt),
      action("play", tr("Go on from here, in a copy"), () => opening("game", "game/branch", { name, title: name, at: view.at }))];
    }
    if (view.shares) {
      return [html("p.prompt.result", icon("crown", null), view.prompt), html("div.row",
        html("a.action.primary", { href: address("review", name) }, icon("chart", null), tr("Review the game")),
        html("a.action", { href: address("new", view.scene.table.game, view.deals ? "play" : "follow") }, tr("New game")))];
    }
    if (view.thinking && !trying) return [waitingFor(engine, tr("{player} is thinking.", { player: view.players[view.mover].name })), readiness];
    const drawn = view.scene.table.step?.drawn;
    return [html("p.prompt", { role: "status" }, trying && html("b.figure.played", tr("Only trying")), " ", offer().prompt, " ", drawn && gemsView(drawn)),
      html("div.tray", choices.tray(), trying && action("close", trc("button", "Close"), () => show(view)))];
  }

  function verdict() {
    const { result } = trying.search;
    return html("section.panel.verdict", !result ? waitingFor(trying.search, tr("Comparing it with the best move"))
      : [result.steps.map(([, text, said]) => [html("h4", tr("Best: {move}", { move: text })), html("p", said)]), sectionsView(result.sections)]);
  }

  page.render = () => {
    const choices = new Choices(offer()?.taps ?? [], ({ key }) => tap([...tappedKeys(), key]),
      { cell: local.cell, select: (cell) => look({ cell }, ".shape", `[data-cell="${cell ?? local.cell}"]`), marks: marks() });
    // While the engine plays, a person's own sheet stays in view.
    const person = view.thinking ? view.players.findIndex(({ level }) => !level) : -1;
    const seat = local.seat ?? (person < 0 ? undefined : person);
    const board = picture(scene(), choices, { ...view, ...local, seat, look, tapped: offer()?.tapped });
    // A cell's roads stay out of the tray, even while another player's sheet is shown.
    for (const { key, arms } of choices.steps) if (arms) choices.shown.add(key);
    const line = adviser.line();
    return [
      topBar(name, "#",
        tool("undo", trc("button", "Undo"), undo, (isNow() && view.can_undo) || trying || tappedKeys().length > 0),
        tool("redo", tr("Redo"), redo, isNow() && view.can_redo),
        tool("history", tr("Step through the game"), earlier, view.at > 0),
        tool("edit", tr("Correct the position"), correct, isNow()),
        tool(view.advice ? "eye" : "eye-off", view.advice ? tr("Hide advice") : tr("Show advice"), page.keys.a, true, { "data-key": "advice" }),
        tool("menu", tr("More"), () => gameMenu(view, { change, setOptions, tryAnother: () => tryTaps([]) }))),
      html("div.table", html("div.stage", board,
        button(line || html("span", view.log.length > 0 && logRow(view.log.at(-1))), () => showPanel(line ? ".advice" : ".log"),
          { class: "line", "data-key": "line", disabled: !line && !view.log.length && "" }),
        html("div.dock", { "data-scroll": "dock" }, dock(choices))),
      html("div.side", { "data-scroll": "side" }, trying?.search ? verdict() : adviser.panel(isNow() && play, () => tryTaps([])),
        view.log.length > 0 && html("section.panel.log", html("h3", tr("The last turns")), html("ul", view.log.toReversed().map((row) =>
          html("li", button([html("small", row.turn), html("span", logRow(row))], () => visit(row.at).then(() => scrollTo(0, 0)), { "data-key": `log ${row.at}` }))))))),
    ];
  };
  show(await ask("game/view", { name }));
}

// The questions before a new game, position or edition.
/** @import { Option } from "./forms.js" */
/** @import { Page } from "./screen.js" */
/** @import { Table } from "./types.js" */
import { html } from "../../puzzles/web/view/dom.js";
import { icon } from "../../puzzles/web/view/icons.js";
import { tr, trc } from "../../puzzles/web/view/language.js";
import { range } from "../../puzzles/web/view/lists.js";
import { chooser, Field, selector, textBox, toggle } from "./forms.js";
import { GAMES, LEVELS, MODES, playerName, PROBLEMS, SEATS } from "./names.js";
import { action, go, topBar } from "./screen.js";
import { ask, Refusal } from "./server.js";

/** @type {Record<string, string>} */
const PROBLEM_WORDS = {
  table: tr("The best move for the player on turn."),
  race: tr("The fewest turns to the goal alone, if all draws and rolls are known."),
  solo: tr("The fewest turns to the goal alone, with real luck."),
  roads: tr("The highest score from some road pieces."),
  luck: tr("The highest score on average, if the road pieces are rolled one by one."),
  combo: tr("The best picks and bonuses from dice that are known."),
};
const nameLabel = (/** @type {number} */ n) => tr("Name of player {n}", { n });

/** The server knows a name by its place in the file. @param {unknown} error @returns {never} */
function byLabel(error) {
  if (error instanceof Refusal) error.message = error.message.replace(/^players\[(\d)\]\.name/gm, (_, n) => nameLabel(n));
  throw error;
}

/**
 * The address may name a stored position to start from, or an edition.
 * @param {Page} page @param {string} game @param {string} mode @param {string} [kind] @param {string} [stored]
 */
export async function newScreen(page, game, mode, kind, stored) {
  const position = kind === "position" ? stored : null;
  const files = await ask("home");
  /** @type {Table[] | null} */
  const given = position ? (await ask("draft/open", { folder: "positions", name: position })).table.players : null;
  const { title, signs, players: [fewest, most] } = GAMES[game];
  const usualName = (/** @type {number} */ seat) =>
    playerName(given?.[seat] ?? (game === "touria" ? { seat: Object.keys(SEATS)[seat] } : { name: `player ${seat + 1}` }));
  /** @type {Option[]} */
  const editions = [
    ...files.built_in[game].map((/** @type {string} */ name) => [name, name === "house" ? tr("Kibitz's own") : tr("Kibitz's night sheet")]),
    .../** @type {Table[]} */ (files.editions).filter((file) => file.game === game).map(({ name }) => [`file:${name}`, name]),
  ];
  let wish = {
    count: given?.length ?? 2, goal: 7, tutor: true, edition: kind === "edition" ? `file:${stored}` : "house", problem: "table",
    title: mode === "edition" ? tr("My box of {game}", { game: title }) : `${title} ${new Date().toLocaleDateString("sv")}`,
    seats: range(most).map((seat) => ({ name: "", level: seat ? "medium" : null })),
  };
  const root = new Field(() => wish, (changed) => {
    wish = changed;
    page.draw();
  }, "new");

  function start() {
    const { count, goal, tutor, edition, problem, seats } = wish;
    const common = { title: wish.title, game, edition };
    if (mode === "edition") return page.opening("edition", "edition/new", common);
    if (mode === "position") return page.opening("position", "position/new", { ...common, problem, players: problem === "table" ? count : 2 });
    const keys = { ...common, tutor, position, follow: mode === "follow", goal: game === "touria" ? goal : null, seats: seats.slice(0, count) };
    return page.act(async () => go("game", (await ask("game/new", keys).catch(byLabel)).name));
  }

  const seat = (/** @type {number} */ at) => html("div.seat",
    given ? html("b", usualName(at)) : textBox(root.at("seats", at, "name"), nameLabel(at + 1), { placeholder: usualName(at), bare: true }),
    mode === "play" && chooser(root.at("seats", at, "level"), usualName(at), LEVELS, { bare: true }));
  const isGame = mode === "play" || mode === "follow";
  const least = mode === "position" ? 2 : fewest;

  page.render = () => [topBar(MODES[mode]?.[1] ?? title, "#"), html("div.sheet-of-paper.slim", html(`section.game-card.${game}`,
    html("div.banner", signs.map((name) => icon(name, null))), html("h2", title), html("div.form",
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

// What a game's screen offers less often.
/** @import { Page } from "./screen.js" */
/** @import { GameView } from "./types.js" */
import { html } from "../../puzzles/web/view/dom.js";
import { tr, trc } from "../../puzzles/web/view/language.js";
import { exportLink, renaming } from "./files.js";
import { chooser, Field, toggle } from "./forms.js";
import { LEVELS, PROBLEMS } from "./names.js";
import { action, address, dialog, go, link } from "./screen.js";

/** @typedef {(call: string, keys: Record<string, unknown>) => unknown} Change */

/** @param {GameView} view @param {Change} change */
function seating({ scene: { players }, deals, tutor }, change) {
  let wish = { levels: players.map(({ level }) => level), deals, tutor };
  dialog(tr("Who plays"), (close, draw) => {
    const root = new Field(() => wish, (changed) => {
      wish = changed;
      draw();
    }, "seats");
    return html("div.form", players.map(({ name }, seat) => html("div.seat", chooser(root.at("levels", seat), name, LEVELS))),
      toggle(root.at("deals"), tr("The app rolls and draws")), toggle(root.at("tutor"), tr("A tutor speaks up after a real mistake")),
      action("check", trc("button", "Done"), () => {
        close();
        change("game/seats", wish);
      }, "primary"));
  });
}

/** @param {Page} page @param {GameView} view @param {Change} change @param {() => unknown} tryAnother */
export function gameMenu(page, view, change, tryAnother) {
  const { name, at, passes, scene: { players, mover, shares, table: { game } } } = view;
  const isOpen = at === view.length && !shares;
  const seats = [...players.keys()];
  const persons = seats.filter((seat) => !players[seat].level);

  /** @param {() => void} close */
  const entryOf = (close) => (/** @type {string} */ sign, /** @type {string} */ label, /** @type {() => unknown} */ act) => action(sign, label, () => {
    close();
    act();
  });
  /** @param {string} title @param {number[]} among @param {(seat: number) => unknown} then */
  const whichPlayer = (title, among, then) => (players.length === 1 ? then(0)
    : dialog(title, (close) => html("div.menu", among.map((seat) => entryOf(close)("user", players[seat].name, () => then(seat))))));
  /** @param {string} problem @param {number} seat */
  const derive = (problem, seat) =>
    page.opening("position", "position/derive", { name, at, passes, seat, problem, title: `${name} - ${PROBLEMS[game][problem]}` });

  dialog(name, (close) => {
    const entry = entryOf(close);
    return html("div.menu",
      mover !== null && !view.thinking && entry("help", tr("Try another move"), tryAnother),
      view.length > 0 && link("chart", tr("Review the game"), address("review", name)),
      isOpen && entry("robot", tr("Who plays"), () => seating(view, change)),
      !shares && Object.entries(PROBLEMS[game]).map(([problem, label]) => (problem === "table"
        ? entry("edit", tr("Keep this position"), () => derive(problem, 0))
        : entry("flag", tr("Solve from here: {problem}", { problem: label }), () => whichPlayer(label, seats, (seat) => derive(problem, seat))))),
      exportLink("games", name),
      entry("edit", tr("Rename"), () => renaming("games", name, (renamed) => go("game", renamed))),
      isOpen && players.length > 1 && persons.length > 0
        && entry("close", tr("Resign"), () => whichPlayer(tr("Who resigns?"), persons, (seat) => change("game/resign", { seat }))));
  });
}

// A puzzle's goal, picture and controls, on one screen. A puzzle and a lesson are played on it.
/** @import { Attributes, Child } from "../../web/view/dom.js" */
/** @import { Marks } from "../../web/view/marks.js" */
/** @import { Puzzle, State, Step } from "../types.js" */
import { Choices } from "../../web/view/choices.js";
import { button, html } from "../../web/view/dom.js";
import { icon } from "../../web/view/icons.js";
import { tr, trc } from "../../web/view/language.js";
import { entryOf } from "../../web/view/lists.js";
import { noMarks } from "../../web/view/marks.js";
import { arrowOf, moveFocus } from "../../web/view/taps.js";
import { aboutThing } from "../views/about.js";
import { lightStep } from "../views/moves.js";
import { goalView } from "../views/picture.js";
import { markTurn } from "../views/touria.js";
import { FORMS, formOf, KINDS, pictured } from "./kinds.js";
import { noteBoard } from "./motion.js";
import { byId, redraw } from "./screen.js";

/**
 * One position as it is to be drawn.
 * @typedef {object} Sight
 * @property {State} state
 * @property {Marks} marks
 * @property {number} seat whose towers or sheet it is about: 1 for the rival's
 * @property {string | null} [part] of the sheet, if it is about one
 */
/**
 * What is said and can be done there.
 * @typedef {object} Talk
 * @property {Child} prompt
 * @property {Child} [note]
 * @property {Child} [actions]
 * @property {Child} tools
 * @property {Step[]} [steps]
 * @property {(step: Step) => void} [take]
 * @property {boolean} [isOpening] whether nothing has been played
 * @property {boolean} [isReplay] whether a line is being stepped through
 */
/** @typedef {Sight & Talk} Scene */

const TOOLS = {
  undo: [trc("button", "Undo"), "undo"], restart: [trc("button", "Restart"), "restart"], hint: [trc("button", "Hint"), "hint"],
  solution: [trc("button", "Solution"), "eye"], about: [trc("button", "What's this?"), "help"], back: [trc("button", "Back"), "back"],
  next: [trc("button", "Next"), "next"], close: [trc("button", "Close"), "close"], skip: [trc("button", "Skip"), "last"],
};
const SHORTCUTS = { u: "undo", h: "hint", "?": "about" };
// Where the focus goes if its element is gone.
const NEXT_FOCUS = [".shape.advised", ".shape", ".advised.choice", ".actions > *", ".face.choice", ".cell.choice", ".tray .choice", ".choice",
  "[data-tool=next]:enabled", ".tools button:enabled"];

/** @param {keyof typeof TOOLS} name @param {() => void} click @param {Attributes} more */
export const toolButton = (name, click, enabled = true, more = {}) =>
  button([icon(TOOLS[name][1], null), TOOLS[name][0]], click, { key: name, "data-tool": name, disabled: !enabled, ...more });

/**
 * Where the player's own steps have led. A sheet shows the part that the next step is about, or else the last.
 * @param {Puzzle} puzzle @param {State} state @param {Step[]} taken @param {Step[]} offered @param {Step} [advised]
 * @returns {Sight}
 */
export function sightOfPlay(puzzle, state, taken, offered, advised) {
  const marks = noMarks();
  if (advised) lightStep(marks, advised);
  if (state.turn) markTurn(state, marks);
  const next = offered.filter(({ part, key }) => part && !key.startsWith("pick "));
  const step = next.find(({ key }) => key === advised?.key) ?? next.find(({ arms }) => arms) ?? next[0] ?? taken.findLast(({ part }) => part);
  return { state: pictured(puzzle, state), marks, seat: 0, part: step?.part };
}

export class Stage {
  /**
   * What the player has opened or asked for since the scene last changed.
   * @type {{ cell?: string | null, seat?: number, part?: string, isAsking?: boolean, answer?: Child }}
   */
  #chosen = {};
  /** @type {Marks["walks"]} */
  #walks = [];

  /** @param {Puzzle} puzzle @param {() => Scene} scene */
  constructor(puzzle, scene) {
    this.puzzle = puzzle;
    this.scene = scene;
  }

  /** Every change of the scene goes through here. @param {() => void} change */
  update(change) {
    const animate = noteBoard(byId("board"));
    change();
    this.#choose({});
    animate(this.#walks);
  }

  /** @param {{ cell?: string | null, seat?: number, part?: string, isAsking?: boolean, answer?: Child }} chosen */
  #choose(chosen) {
    const [focused, { cell }] = [document.activeElement, this.#chosen];
    const byKeyboard = focused?.matches(":focus-visible");
    this.#chosen = chosen;
    redraw();
    if (focused?.isConnected && !focused.matches(":disabled, [aria-expanded=true]")) return;
    const next = [...(cell ? [`button[data-cell="${cell}"]:not([aria-expanded=true])`] : []), ...NEXT_FOCUS]
      .map((selector) => byId("game").querySelector(selector)).find(Boolean);
    if (next instanceof HTMLElement) next.focus({ preventScroll: !byKeyboard });
  }

  /** Leaves the sheet and its part as they are. @param {{ cell?: string | null, isAsking?: boolean, answer?: Child }} chosen */
  #open(chosen) {
    const { seat, part } = this.#chosen;
    this.#choose({ seat, part, ...chosen });
  }

  /** The stage, and what belongs with the notes below it. */
  view() {
    const { puzzle } = this;
    const { steps = [], take, ...scene } = this.scene();
    const { cell, seat = scene.seat, part = scene.part ?? null, isAsking, answer } = this.#chosen;
    this.#walks = scene.marks.walks;
    // The steps and marks are for one player, and are never drawn on the other's sheet.
    const isOther = seat !== scene.seat;
    const offered = isOther ? steps.filter(({ key }) => key.startsWith("pick ")) : steps;
    const lit = Object.fromEntries(Object.entries(scene.marks.lit).filter(([spot]) => spot.startsWith("die ")));
    const choices = new Choices(isAsking ? [] : offered, (step) => this.update(() => take?.(step)),
      { cell, select: (name) => this.#open({ cell: name }), marks: isOther ? { lit } : scene.marks });
    const at = (/** @type {{ seat?: number, part?: string }} */ change) => this.#choose({ seat, part: this.#chosen.part, isAsking, ...change });
    const picture = FORMS[formOf(puzzle)].view(puzzle, scene.state, choices, { seat, part, at });
    const back = isOther && steps.length > offered.length && button(trc("button", "Back to your sheet"), () => this.#choose({}));
    const told = isAsking ? tr("Tap anything to see what it does.") : answer || scene.note;
    const game = html(`div.game.${puzzle.kind}.${formOf(puzzle)}`,
      { id: "game", class: isAsking ? "asking" : scene.isReplay && "replaying", click: (event) => this.#tapped(event) },
      html("h2.unseen", KINDS[puzzle.kind].name), goalView(puzzle),
      html("div.status", picture.status),
      html("div.board", { id: "board" }, picture.board),
      html("div.dock",
        html("div.talk", { role: "status", tabindex: 0 }, html("p.prompt", scene.prompt),
          html("div.said", told || (scene.isOpening ? goalView(puzzle) : html("div.news", picture.news)))),
        html("div.actions", scene.actions, back), html("div.tray", choices.tray()), html("div.tools", scene.tools)));
    return { game, side: picture.side };
  }

  aboutButton() {
    const { isAsking = false } = this.#chosen;
    return toolButton("about", () => this.#open({ isAsking: !isAsking }), true, { "aria-pressed": isAsking });
  }

  /** A tap on something that is no move says what it is. @param {MouseEvent} event */
  #tapped(event) {
    const { answer, isAsking, cell } = this.#chosen;
    const path = event.composedPath().filter((one) => one instanceof Element);
    if (path.some((one) => one.matches("button, a, .shapes, .dock"))) return;
    const thing = path.find((one) => one.matches("[data-spot]")) ?? path.find((one) => one.matches(".place"))?.querySelector("[data-spot]");
    if (thing || answer || isAsking || cell) this.#open({ answer: thing && aboutThing(this.puzzle, thing) });
  }

  /** @param {KeyboardEvent} event */
  keydown(event) {
    const tool = (/** @type {string} */ name) => /** @type {HTMLElement | null} */ (document.querySelector(`[data-tool="${name}"]`));
    const way = arrowOf(event);
    const name = way && tool("close") ? (way > 0 ? "next" : "back") : entryOf(SHORTCUTS, event.key.toLowerCase());
    if (name) tool(name)?.click();
    else if (event.key === "Escape") this.#open({});
    else return moveFocus(byId("game"), event);
    return true;
  }
}

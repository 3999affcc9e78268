// The steps that can be tapped now, and what is marked on the picture.
// A spot is a thing on a picture, such as "tower nw", "cell c3" or "held gold".
/** @import { Die } from "./dice.js" */
/** @import { Child, View } from "./dom.js" */
/** @import { Marks } from "./marks.js" */
import { dieFace } from "./dice.js";
import { html } from "./dom.js";
import { counted, icon } from "./icons.js";
import { entryOf } from "./lists.js";
import { noMarks } from "./marks.js";

/** An icon's name, a sign such as an arrow, a name with a count, or a die. @typedef {string | [string, number] | { die: Die }} StepIcon */
/**
 * One tap.
 * @typedef {object} Step
 * @property {string} key
 * @property {string} label
 * @property {string} [spot] where it is tapped; its key, if none is given. One that no picture has goes in the tray.
 * @property {boolean} [tray] whether it is in the tray as well as on its spot
 * @property {StepIcon[]} [icons] for the tray
 * @property {string} [brief] the words in the tray, if not the label
 * @property {string} [tone] a class for the tray
 * @property {string} [badge] what it costs
 * @property {number} [arms] the road that it draws
 * @property {string} [piece]
 */
/**
 * @typedef {object} Options
 * @property {string | null} [cell] the cell whose ways to draw are open
 * @property {(cell: string | null, event: MouseEvent) => unknown} [select] opens those of another
 * @property {Partial<Marks>} [marks]
 */

/** @param {Pick<Step, "icons">} step */
export function stepIcons({ icons = [] }) {
  return icons.map((part) => {
    if (typeof part === "string") return /^\W$/.test(part) ? part : icon(part, null);
    return Array.isArray(part) ? counted(...part) : dieFace(part.die);
  });
}

/** Made anew for each drawing, as it notes which steps the pictures have shown. */
export class Choices {
  /** @param {Step[]} steps @param {(step: any, event: MouseEvent) => unknown} take @param {Options} options */
  constructor(steps = [], take = () => {}, { cell = null, select = () => {}, marks = {} } = {}) {
    this.steps = steps;
    this.take = take;
    this.cell = cell;
    this.select = select;
    this.marks = { ...noMarks(), ...marks };
    /** @type {Set<string>} */
    this.shown = new Set();
  }

  /** @param {string} spot */
  at(spot) {
    return this.steps.filter((step) => (step.spot ?? step.key) === spot);
  }

  /** @param {string} spot @returns {Step | undefined} */
  find(spot) {
    return this.at(spot)[0];
  }

  /** The view as that spot, with its light and its badge. @param {View} view @param {string} spot */
  marked(view, spot) {
    const badge = entryOf(this.marks.badges, spot);
    return view.with({ "data-spot": spot, class: entryOf(this.marks.lit, spot) }, badge && html(`b.badge.${badge.look}`, badge.text));
  }

  /** @param {Step} step @param {string} look classes, as in ".card.wide" @param {Child[]} children */
  button(step, look, ...children) {
    const click = (/** @type {MouseEvent} */ event) => this.take(step, event);
    return html(`button.choice${look}`, { type: "button", "data-step": step.key, "aria-label": step.label, title: step.label, click }, children);
  }

  /**
   * A button where a step is legal, and otherwise the same thing to look at.
   * @param {string} spot @param {string} look @param {Child[]} children
   */
  spot(spot, look, ...children) {
    const step = this.find(spot);
    if (step && !step.tray) this.shown.add(step.key);
    const toll = step?.badge && html("b.toll", step.badge);
    return this.marked(step ? this.button(step, look, children, toll) : html(`span${look}`, children), spot);
  }

  /** For the steps that no picture has shown, so this is drawn last. */
  tray() {
    return this.steps.filter(({ key }) => !this.shown.has(key)).map((step) => {
      const view = this.button(step, `.${step.tone ?? ""}`, stepIcons(step), step.brief ?? step.label);
      return this.marked(view.with({ key: step.key }), step.spot ?? step.key);
    });
  }
}

// One of the player's moves in words and pictures, from the steps that make it.
/** @import { Marks } from "../../web/view/marks.js" */
/** @import { Step } from "../types.js" */
import { stepIcons } from "../../web/view/choices.js";
import { html, svg } from "../../web/view/dom.js";
import { newRoad } from "../../web/view/province.js";

/** @param {Step[]} steps */
const telling = (steps) => (steps.every(({ plain }) => plain) ? steps : steps.filter(({ plain }) => !plain));

/** @param {Step[]} steps */
export const moveWords = (steps) => `${telling(steps).map(({ label }) => label).join(". ")}.`;

/** @param {Step[]} steps */
export function moveView(steps) {
  const pictures = telling(steps).map((step) =>
    (step.arms ? svg("svg", { class: "icon drawn", viewBox: "-50 -50 100 100" }, newRoad(step.arms)) : stepIcons(step)));
  return html("span.move", html("span.pictures", { "aria-hidden": true }, pictures), moveWords(steps));
}

/** Lights a step, wherever it is to be tapped. @param {Marks} marks @param {Step} step */
export function lightStep(marks, { key, spot = key, arms }) {
  marks.lit[spot] = "advised";
  if (!arms) return;
  marks.lit[key] = "advised";
  marks.ghosts.push({ spot, arms, look: "best" });
}

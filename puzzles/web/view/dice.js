// The dice of The Dice Charmers.
/** @import { Choices } from "./choices.js" */
import { html } from "./dom.js";
import { icon } from "./icons.js";
import { capital, listing, nameOf, noun, tr, trc } from "./language.js";

/** @typedef {[colour: string, face: string]} Die */

/** @param {string} face */
export const sayFace = (face) => face.split("+").map(noun).join("+");

/** As the narrator says it, after a verb. @param {Die} die */
export function sayDie([colour, name]) {
  if (colour === "purple") return trc("accusative", "the purple die with {face}", { face: listing(name.split("+").map(noun)) });
  const face = noun(name);
  if (colour === "green") return trc("accusative", "the green die with the {face}", { face });
  return colour === "blue" ? trc("accusative", "the blue die with the {face}", { face }) : trc("accusative", "the orange die with the {face}", { face });
}

/** @param {Die} die */
export function dieFace([colour, face]) {
  const signs = colour === "blue" ? [`river-${face}`] : face.split("+");
  return html(`span.pips.${colour}`, { role: "img", "aria-label": `${nameOf(colour)} ${sayFace(face)}`, title: sayFace(face) },
    signs.map((name) => icon(name, null)));
}

/**
 * With its caption, which has a line for each good, and on paper one for its colour.
 * @param {Die} die @param {Choices} choices @param {string} look classes, as in ".picked"
 */
export function dieView(die, choices, look = "", spot = `die ${die.join(" ")}`) {
  const words = die[1].split("+").map(noun);
  const view = choices.spot(spot, `.rolled${look}`, dieFace(die), html("small.colour", nameOf(die[0])), words.map((word) => [html("small", word), " "]));
  const label = choices.find(spot)?.label;
  // Voice control finds a button by the words on it.
  return label ? view.with({ "aria-label": `${words.join(" ")}: ${label}` }) : view;
}

/**
 * The dice on offer in each turn of a combo. Only those of the `current` turn can be tapped.
 * @param {Die[][]} turns @param {Choices} choices @param {string[]} picked in each turn so far, as in "green curve"
 */
export function turnsView(turns, choices, current = 0, picked = []) {
  /** @param {Die[]} dice @param {number} at */
  function turn(dice, at) {
    const rolled = dice.map((die) => {
      const name = die.join(" ");
      const look = !picked[at] ? "" : picked[at] === name ? ".picked" : ".past";
      return dieView(die, choices, look, `${at === current ? "die" : "later"} ${name}`);
    });
    return html("div.turn", { role: "group", "aria-label": capital(tr("turn {number}", { number: at + 1 })) }, html("b", at + 1), rolled);
  }
  return html("div.turns", turns.map(turn));
}

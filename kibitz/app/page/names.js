// The games, and what several screens call their parts.
/** @import { Table } from "./types.js" */
import { capital, tr, trc } from "../../puzzles/web/view/language.js";

/** @type {Record<string, { title: string, signs: string[], players: number[], about: string }>} */
export const GAMES = {
  touria: { title: "Touria", signs: ["dragon", "castle", "fairy"], players: [1, 4], about: tr("Gather hearts and gold, and find the royal couple.") },
  rajas: { title: "The Dice Charmers", signs: ["building-temple", "elephant", "maharani"], players: [2, 5], about: tr("Draft the dice, until your fame meets your money.") },
};

/** @type {Record<string, string>} */
export const SEATS = { south: trc("touria", "south"), west: trc("touria", "west"), north: trc("touria", "north"), east: trc("touria", "east") };

/** Who plays a seat. @type {[string | null, string][]} */
export const LEVELS = [[null, tr("Person")], ["easy", tr("Easy")], ["medium", tr("Medium")], ["hard", tr("Hard")]];

/** @type {Record<string, Record<string, string>>} */
export const PROBLEMS = {
  touria: { table: tr("A game at the table"), race: tr("The race"), solo: tr("The solo game") },
  rajas: { table: tr("A game at the table"), roads: tr("Roads for chosen pieces"), luck: tr("Roads with real luck"), combo: tr("The combo") },
};

/** Of a kind of position. @param {unknown} kind */
export const gameOf = (kind) => (String(kind).toLowerCase().startsWith("touria") ? "touria" : "rajas");

/** A file has its own names for players in English. @param {Table} player */
export function playerName({ name, seat }) {
  const n = /^player (\d)$/.exec(name ?? "")?.[1];
  return n ? tr("Player {n}", { n }) : name ?? capital(SEATS[seat] ?? tr("You"));
}

/** The ways to begin, each with its icon. @type {Record<string, string[]>} */
export const MODES = {
  play: ["robot", tr("Play the engine")], follow: ["eye", tr("Follow a real game")],
  position: ["edit", tr("Set up a position")], edition: ["book", tr("Enter your own box")],
};

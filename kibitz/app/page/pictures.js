// A whole position, from the parts that the puzzle site draws too.
/** @import { Step } from "../../puzzles/web/view/choices.js" */
/** @import { Child, View } from "../../puzzles/web/view/dom.js" */
/** @import { Marks } from "../../puzzles/web/view/marks.js" */
/** @import { RajasEdition, Sheet } from "../../puzzles/web/view/sheet.js" */
/** @import { Drawing, Scene, Table } from "./types.js" */
import { boardView, heldView, pouchView } from "../../puzzles/web/view/board.js";
import { Choices } from "../../puzzles/web/view/choices.js";
import { dieView, turnsView } from "../../puzzles/web/view/dice.js";
import { button, html } from "../../puzzles/web/view/dom.js";
import { counted, icon } from "../../puzzles/web/view/icons.js";
import { nameOf, noun, tr, trc, trn } from "../../puzzles/web/view/language.js";
import { entryOf, range, total } from "../../puzzles/web/view/lists.js";
import { provinceView } from "../../puzzles/web/view/province.js";
import { piecesView, sheetParts, shipOf, stockView } from "../../puzzles/web/view/sheet.js";
import { playerName } from "./names.js";
import * as scenes from "./scenes.js";

/**
 * What the user is looking at, and how.
 * @typedef {object} Gaze
 * @property {number} [seat] whose sheet, if not the scene's
 * @property {string} [pane]
 * @property {(changes: { seat?: number, pane?: string }) => void} look
 * @property {Step[]} [tapped] the taps of a move that is not complete
 * @property {boolean} [entering] whether the position is being edited
 */

/** Each tab's title, and its parts of the sheet. @type {Record<string, string[]>} */
export const PANES = {
  province: [trc("part of a sheet", "Province"), "province"], goods: [trc("part of a sheet", "Goods"), "goods", "levels"],
  river: [trc("heading", "River"), "river"], palace: [trc("part of a sheet", "Palace"), "palace"], tracks: [trc("part of a sheet", "Tracks"), "tracks"],
};
/** With no prizes to show, the editor needs a tab less. @type {Record<string, string[]>} */
const ENTERING = { province: PANES.province, goods: [tr("Goods, palace"), "goods", "levels", "palace"], river: PANES.river, tracks: PANES.tracks };
const PART_OF_SPOT = { cell: "province", river: "river", person: "palace", good: "goods", building: "levels" };
const ROW = 10; // spaces of a track, in the editor

/** The tab that has a part of the sheet. @param {string | null | undefined} part */
export const paneOf = (part) => Object.keys(PANES).find((name) => PANES[name].slice(1).includes(part ?? ""));

/** The tab on which some taps lie. @param {Step[]} steps */
export const paneFor = (steps) =>
  paneOf(Object.entries(PART_OF_SPOT).find(([kind]) => steps.some(({ spot }) => spot?.startsWith(`${kind} `)))?.[1]);

/** Draws a move that is not played yet. @param {Marks} marks @param {Drawing} move @param {string} look @param {string} [text] */
export function markMove(marks, { walk, taps = [] }, look, text) {
  const badge = (/** @type {string} */ spot) => { if (text) marks.badges[spot] ??= { text, look }; };
  const light = (/** @type {string} */ spot) => { if (look !== "other") marks.lit[spot] ??= look === "best" ? "advised" : "changed"; };
  if (walk) {
    marks.walks.unshift({ ...walk, look });
    badge(walk.gems ? `place ${walk.to}` : `tower ${walk.tower}`);
    for (const [mine, gem] of walk.gems ?? []) light(`gem ${mine} ${gem}`);
    // A tower that is turned first does not show the walk's place yet, so it says what it will show.
    for (const [tower, place] of look === "other" ? [] : Object.entries(walk.turned ?? {})) {
      marks.badges[`tower ${tower}`] ??= { text: tr("turn to: {place}", { place: noun(place) }), look };
    }
    light(`sword ${walk.sword}`);
    if (!walk.turned?.[walk.tower]) light(`tower ${walk.tower}`);
  }
  for (const { key, spot = key, arms } of taps) {
    if (arms && (!marks.badges[spot] || marks.badges[spot].look === look)) marks.ghosts.push({ spot, arms, look });
    // A die that is only rerolled gets no figure, as that would read as picking it.
    if (!key.startsWith("reroll ")) badge(spot);
    if (!text) light(spot);
  }
  return marks;
}

/** @param {Scene} scene @param {Choices} choices @param {Gaze} gaze */
export function picture(scene, choices, gaze) {
  const { game } = scene.table;
  const draw = game.startsWith("touria") ? touriaPicture : game === "rajas-roads" ? roadsPicture : rajasPicture;
  return html(`div.picture.${game}`, { class: gaze.entering && "entering" }, draw(scene, choices, gaze));
}

/** @param {Scene} scene @param {number} seat */
const nameAt = ({ players, table }, seat) => players?.[seat].name ?? playerName(table.players?.[seat] ?? {});

/** @param {Scene} scene @param {number} seat */
const who = (scene, seat) => html("span.who", scene.players?.[seat].level && icon("robot", tr("engine")),
  Boolean(scene.shares?.[seat]) && icon("crown", tr("winner")), html("b", nameAt(scene, seat)));

/** @param {Scene} scene @param {Choices} choices */
function touriaPicture(scene, choices) {
  const { table } = scene;
  const edition = scenes.touriaEdition(scene.edition);
  /** @type {Table[]} */
  const players = table.players ?? [table.hand ?? {}];
  const seat = scene.seat ?? Math.max(players.findIndex((one) => one.seat === table.turn), 0);

  /** @param {Table} held @param {number} at */
  function player(held, at) {
    const hand = scenes.hand(held);
    const goal = held.in_castle ? undefined : table.goal;
    const own = at === seat ? choices : new Choices();
    return choices.spot(`player ${at}`, at === seat ? ".player.moving" : ".player",
      who(scene, at), held.in_castle && icon("castle", tr("in the castle")),
      heldView(hand, "hearts", own, goal), heldView(hand, "gold", own, goal), html("span.break"),
      heldView(hand, "swords", own), players.length > 1 && heldView(hand, "elixirs", own), pouchView(edition, hand, held.items ?? [], own));
  }

  /** @type {string[]} */
  const opened = table.doors ?? [];
  const doors = opened.map((door) => html("span.chip", icon("door-open", null), entryOf(scene.edition.door_words, door)));
  return [
    html("div.players", players.map(player)),
    players.length > 1 && html("p.whose", tr("The towers as {player} sees them", { player: nameAt(scene, seat) })),
    boardView(edition, scenes.board(edition, table), choices),
    players.some((one) => one.in_castle) && html("p.doors", doors, counted("door", scene.edition.doors.length - opened.length)),
  ];
}

/** @param {Scene} scene @param {Choices} choices */
function roadsPicture({ table, before = table, pieces = table.pieces ?? [], used, sold }, choices) {
  const province = scenes.province(table);
  const [start, now] = [before, table].map(({ roads }) => ({ roads: scenes.roads(province, roads) }));
  return [
    piecesView(pieces, used, table.order !== "free"),
    table.rolls > 0 && html("p.whose", trn("Then {n} piece is rolled.", "Then {n} pieces are rolled, one by one.", table.rolls)),
    html("div.panes", html("section.pane.province-pane.shown", provinceView(province, start, now, choices))),
    Object.values(table.goods ?? {}).flat().length > 0 && html("div.stock", stockView(table.goods, sold)),
  ];
}

/** @param {Scene} scene @param {Choices} choices @param {Gaze} gaze */
function rajasPicture(scene, choices, gaze) {
  const { table, before = table, picked = [], turns = table.turns } = scene;
  const edition = scenes.rajasEdition(scene.edition);
  const sheetsOf = (/** @type {Table} */ { players, sheet }) =>
    /** @type {Table[]} */ (players ?? [sheet ?? {}]).map((one) => scenes.sheet(scene.edition, one));
  const [sheets, earlier] = [table, before].map(sheetsOf);
  const turn = Math.min(scene.seat ?? (table.turn ?? 1) - 1, sheets.length - 1);
  const seat = Math.min(gaze.seat ?? turn, sheets.length - 1);
  const own = seat === turn || gaze.entering ? choices : new Choices();
  const sheet = { ...sheets[seat], roads: [...sheets[seat].roads] };
  for (const { spot, arms } of own === choices ? gaze.tapped ?? [] : []) {
    if (arms) sheet.roads[edition.province.cells.findIndex(({ name }) => spot === `cell ${name}`)] |= arms;
  }

  /** The tracks cross one point after they meet. @param {Sheet} one @param {number} at */
  function player(one, at) {
    const [fame, money] = /** @type {const} */ (["fame", "money"]).map((name) => total(edition[name].widths.slice(0, one[name])));
    const gap = scene.edition.way_round - fame - money;
    const width = (/** @type {number} */ part) => `width:${Math.min(100, (100 * part) / scene.edition.way_round)}%`;
    const inside = [who(scene, at), html("small", gap < 0 ? tr("{n} over", { n: -gap }) : tr("{n} to go", { n: gap + 1 })),
      html("span.meter", html("i", { style: width(fame) }), html("i", { style: width(money) }))];
    const view = button(inside, () => gaze.look({ seat: at }), { "data-key": `seat ${at}`, "aria-pressed": at === seat });
    return choices.marked(view.with({ class: at === turn ? "player moving" : "player" }), `player ${at}`);
  }

  const inner = gaze.entering ? new Choices() : choices;
  const dice = turns ? turnsView(turns.map((/** @type {string[]} */ some) => some.map(scenes.die)), inner, picked.length, picked)
    : table.players && diceView(table, inner);
  return [
    table.players && html("div.players", sheets.map(player)),
    dice && (gaze.entering ? choices.spot("dice", ".dice", dice) : html("div.dice", dice)),
    sheetView(edition, (earlier.length === sheets.length ? earlier : sheets)[seat], sheet, own, gaze),
    (table.players || table.turns) && html("p.glance", table.players && html("b.whose", tr("Sheet of {player}", { player: nameAt(scene, seat) })),
      counted("fame", sheet.fame), counted("money", sheet.money), counted("karma", sheet.karma - (sheet.karma_spent ?? 0)),
      scenes.GOODS.map((good) => counted(good, sheet.goods[good] - sheet.sold[good])),
      html("span.counted", icon("ship", tr("your ship")), html("b", shipOf(sheet)))),
  ];
}

/** @param {Table} table @param {Choices} choices */
function diceView({ dice = [], elephant, rerolled = [] }, choices) {
  const views = (/** @type {string[]} */ some, /** @type {Choices} */ own) =>
    some.map(scenes.die).filter(([, face]) => face).map((die) => dieView(die, own));
  const aside = [...views(rerolled, choices), ...views(elephant ? [elephant] : [], new Choices())];
  return [views(dice, choices), aside.length > 0 && html("span.aside", icon("elephant", tr("the elephant")), aside),
    !dice.length && !aside.length && html("small", icon("dice", null), " ", tr("The dice are yet to be rolled."))];
}

/** @param {RajasEdition} edition @param {Sheet} start @param {Sheet} sheet @param {Choices} choices @param {Gaze} gaze */
function sheetView(edition, start, sheet, choices, { pane, look, entering }) {
  const parts = sheetParts(edition, start, sheet, choices);
  if (entering) parts.tracks = [tr("Tap the last space that is marked"), spacesView(edition, sheet, choices, /** @type {View} */ (parts.tracks[1]))];
  const shown = pane ?? (entering ? null : paneFor(choices.steps)) ?? "province";
  const panes = Object.entries(entering ? ENTERING : PANES);
  return [
    html("div.pane-tabs", panes.map(([name, [label]]) =>
      button(label, () => look({ pane: name }), { "aria-pressed": name === shown, "data-key": `pane ${name}` }))),
    html("div.panes", panes.map(([name, [, ...within]]) => html(`section.pane.${name}-pane`, { key: name, class: name === shown && "shown" },
      within.map((part) => html(`div.${part}-part`, name !== "province" && html("h3", parts[part][0]), parts[part][1]))))),
  ];
}

/**
 * The tracks with every space, as far as a game is likely to have come.
 * @param {RajasEdition} edition @param {Sheet} sheet @param {Choices} choices @param {View} tracks whose last row is karma
 * @returns {Child}
 */
function spacesView(edition, sheet, choices, tracks) {
  const rows = /** @type {const} */ (["fame", "money"]).map((name) => {
    const { length } = edition[name].widths;
    const count = Math.min(length, ROW * Math.ceil(Math.max(length / 2, sheet[name] + ROW / 2) / ROW));
    return html("li.track", choices.spot(`track ${name}`, ".thing", icon(name, nameOf(name)), html("b", sheet[name])),
      html("div.spaces", range(count, 1).map((n) => choices.spot(`space ${name} ${n}`, n <= sheet[name] ? ".box.old" : ".box", n))));
  });
  return html("ul", tracks.children.slice(rows.length), rows);
}

// The parts of a Touria position that can be edited: at the table, alone, or in a race.
/** @import { Look, Part } from "./editor.js" */
/** @import { Option } from "./forms.js" */
/** @import { Table } from "./types.js" */
import { GEMS, gemsView, sayPlace, sayTower } from "../../puzzles/web/view/board.js";
import { html } from "../../puzzles/web/view/dom.js";
import { icon } from "../../puzzles/web/view/icons.js";
import { capital, nameOf, noun, tr, trc } from "../../puzzles/web/view/language.js";
import { distinct } from "../../puzzles/web/view/lists.js";
import { chooser, Field, orNothing, pile, stepper, textBox, toggle } from "./forms.js";
import { playerName, SEATS } from "./names.js";
import { TOWERS } from "./scenes.js";
import { action, busy, report } from "./screen.js";
import { ask } from "./server.js";

/** The game whose position it is. While its set-up is entered, `dealt` is one that could be. @typedef {{ name: string, started: boolean, dealt: Table | null }} InGame */

const FULL = 2; // gems in a mine, and items on offer
const BLANK = { towers: {}, orders: {}, mines: {}, offer: [], die: undefined };

/** @param {string[]} colours @returns {Option[]} */
export const gemOptions = (colours = GEMS) => colours.map((colour) => [colour, icon(colour, null), nameOf(colour)]);
/** @param {string[]} names @returns {Option[]} */
const namedOptions = (names, prefix = "") => names.map((name) => [name, [icon(prefix + name, null), noun(name)], noun(name)]);
/** @param {string} name */
export const towerTitle = (name) => capital(sayTower(name));

/** @param {Field} root */
export const dealFuture = (root) => ask("position/deal", { table: root.value }).then(({ future }) => root.at("future").set(future));

/** @param {Table} edition */
const itemOptions = (edition) => namedOptions(Object.keys(edition.items), "item-");

/** @param {Table} edition @param {string} gold @returns {Option[]} */
function tileOptions(edition, gold) {
  const tiles = distinct(edition.orders[gold].map(String)).map((tile) => tile.split(","));
  return tiles.map((tile) => [tile, gemsView(tile), tile.map(nameOf).join("+")]);
}

/** What is dealt at the start, in the order in which a set-up is entered. @param {Table} edition @param {Field} root @param {Table | null} dealt @returns {Part[]} */
function boardParts(edition, root, dealt) {
  const table = root.value;
  const onTurn = table.players?.find((/** @type {Table} */ { seat }) => seat === table.turn);
  /** @param {Part} part @param {Field} field @param {string} label @param {Option[]} options @returns {Part} */
  const choice = (part, field, label, options, needed = true) => ({
    ...part, paths: [field.path], single: true, unset: needed && !field.value, complete: Boolean(field.value) || !needed, form: () => chooser(field, label, options),
  });
  // A race may lack an order or an offer, and a game between two steps may too.
  const isNew = Boolean(dealt) || !table.die;
  return [
    ...TOWERS.map((name) => choice({ spot: `tower ${name}`, title: towerTitle(name) }, root.at("towers", name),
      table.players?.length > 1 && onTurn ? tr("As {player} sees it", { player: playerName(onTurn) }) : tr("It shows"), namedOptions(edition.towers[name]))),
    ...Object.keys(edition.orders).map((gold) => choice({ spot: `order ${gold}`, title: tr("Order for {gold} gold", { gold }) }, root.at("orders", gold),
      tr("It asks for"), [...tileOptions(edition, gold), ...(isNew ? [] : [/** @type {Option} */ ([undefined, tr("nothing")])])], isNew && edition.orders[gold].length > 0)),
    .../** @type {string[]} */ (edition.mines).map((name) => {
      const lying = table.mines?.[name]?.length ?? 0;
      return {
        spot: `place ${name}`, title: capital(sayPlace({ mines: edition.mines }, name)), paths: [`mines.${name}`], unset: !lying && Boolean(dealt?.mines[name]), complete: lying >= FULL || !isNew,
        form: () => pile(orNothing(root.at("mines", name)), tr("Gems"), gemOptions(), FULL),
      };
    }),
    {
      spot: "offer", title: tr("Fairy's offer"), paths: ["offer"], unset: Boolean(dealt?.offer.length) && !table.offer?.length,
      complete: table.offer?.length >= (dealt?.offer.length ?? FULL) || !isNew, form: () => pile(root.at("offer"), trc("to come", "Items"), itemOptions(edition), FULL),
    },
    choice({ spot: "die", title: trc("heading", "Die") }, root.at("die"), tr("It shows"), gemOptions(distinct(edition.die))),
  ];
}

/** @param {Table} edition @param {Field} root @param {Look} look @param {InGame | null} game @returns {Part[]} */
function playerParts(edition, root, look, game) {
  const table = root.value;
  /** @type {Table[]} */
  const players = table.players ?? [];

  /** @param {Table} held @param {string} seat */
  function reseated(held, seat) {
    const place = (/** @type {Table} */ one) => Object.keys(SEATS).indexOf(one.seat);
    const seated = players.map((one) => (one === held ? { ...one, seat } : one)).toSorted((a, b) => place(a) - place(b));
    look({ part: `player ${seated.findIndex((one) => one.seat === seat)}` });
    return { ...table, players: seated, turn: table.turn === held.seat ? seat : table.turn };
  }

  /** @param {Field} field @param {Table} held */
  const holdings = (field, held) => [
    html("div.steppers", ["hearts", "gold", "swords", ...(players.length > 1 ? ["elixirs"] : [])]
      .map((name) => stepper(field.at(name), capital(nameOf(name)), { sign: name, most: 999 }))),
    pile(field.at("gems"), tr("Gems"), gemOptions()), pile(field.at("items"), trc("to come", "Items"), itemOptions(edition)),
    players.length > 1 && toggle(field.at("in_castle"), capital(tr("in the castle"))),
    held.seat && !game && textBox(field.at("name").as((name) => name, (name) => name || undefined), tr("Name")),
    held.seat && !game?.started && chooser(root.as(() => held.seat, (seat) => reseated(held, seat), "seat"), tr("Side of the board"),
      Object.entries(SEATS).filter(([seat]) => seat === held.seat || !players.some((one) => one.seat === seat))),
  ];
  if (!table.players) return [{ spot: "player 0", title: tr("You"), paths: ["hand"], form: () => holdings(root.at("hand"), {}) }];
  return players.map((held, at) => ({ spot: `player ${at}`, title: playerName(held), paths: [`players[${at + 1}]`], form: () => holdings(root.at("players", at), held) }));
}

/** @param {Field} root @param {InGame | null} game @returns {Part} */
function turnPart(root, game) {
  const table = root.value;
  const isShared = table.players?.length > 1;
  // The towers stay as they stand, so the server says what the new player sees of them.
  const turn = new Field(() => table.turn, (side) => busy(ask("position/turn", { table, side, game: game?.name })
    .then(({ towers }) => root.set({ ...root.value, turn: side, towers }), report)), "turn", "turn");
  return {
    title: tr("Turn and goal"), paths: ["turn", "goal", "step"], form: () => [
      isShared && chooser(turn, tr("Whose turn"), table.players.map((/** @type {Table} */ one) => [one.seat, playerName(one)])),
      table.step && action("restart", tr("Back to the start of a turn"), () => root.at("step").set(undefined)),
      isShared ? chooser(root.at("goal"), tr("Hearts and gold for the goal"), [[7, 7], [5, 5]])
        : stepper(root.at("goal"), tr("Hearts and gold for the goal"), { least: 1, most: table.players ? 7 : 20, usual: 7 }),
    ],
  };
}

/** What has left the board; or in a race, what is to come. @param {Table} edition @param {Field} root @returns {Part} */
function supplyPart(edition, root) {
  const stacks = Object.keys(edition.orders);
  return root.value.players ? {
    title: tr("Used up"), paths: ["gone", "used", "doors", "under"], form: () => [
      stepper(root.at("gone"), tr("Black gems out of the game"), { sign: "black" }), pile(root.at("used"), tr("Items handed in"), itemOptions(edition)),
      stacks.map((gold) => pile(orNothing(root.at("under", gold)), tr("Filled orders for {gold} gold", { gold }), tileOptions(edition, gold))),
      pile(root.at("doors"), tr("Open doors"), Object.entries(edition.door_words).filter(([door]) => door !== "royal")),
    ],
  } : {
    title: tr("To come, next first"), paths: ["future"], form: () => [
      action("restart", tr("Deal at random"), () => busy(dealFuture(root)).catch(report)),
      pile(root.at("future", "draws"), trc("to come", "Draws"), gemOptions()),
      pile(root.at("future", "rolls"), trc("to come", "Rolls"), gemOptions(distinct(edition.die))),
      pile(root.at("future", "items"), trc("to come", "Items"), itemOptions(edition)),
      stacks.map((gold) => pile(orNothing(root.at("future", "orders", gold)), tr("Orders for {gold}", { gold }), tileOptions(edition, gold))),
    ],
  };
}

/** @param {Table} edition @param {Field} root @param {Look} look @param {InGame | null} game @returns {Part[]} */
export function touriaParts(edition, root, look, game) {
  const table = root.value;
  const stands = Object.keys(edition.layout).filter((name) => ![...edition.mines, ...edition.crossroads ?? [], "tournament"].includes(name));
  const players = playerParts(edition, root, look, game);
  const holders = (/** @type {string} */ key) =>
    /** @type {Table[]} */ (table.players ?? [table.hand]).flatMap((held, at) => (held?.[key]?.length ? `player ${at}` : []));
  function clear() {
    root.set({ ...table, ...BLANK });
    look({ part: `tower ${TOWERS[0]}` });
  }
  return [
    ...boardParts(edition, root, game?.dealt ?? null), ...players, turnPart(root, game), supplyPart(edition, root),
    ...stands.map((name) => ({ spot: `place ${name}`, title: tr("Put the pawn here: {place}", { place: noun(name) }), act: () => root.at("pawn").set(name) })),
    { title: tr("Enter the board anew"), listed: !game, act: clear },
    // What does not add up is marked wherever some of it lies.
    { title: tr("Gems"), paths: ["gems"], lights: [...holders("gems"), ...Object.keys(table.mines ?? {}).map((name) => `place ${name}`)] },
    { title: trc("to come", "Items"), paths: ["items"], lights: [...holders("items"), "offer"] },
    { title: trc("heading", "Players"), paths: ["players"], exactly: true, lights: players.map((_, at) => `player ${at}`) },
  ];
}

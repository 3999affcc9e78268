// The parts of a sheet that can matter. Those that do not fit the screen together are one tap apart.
/** @import { Choices } from "../../web/view/choices.js" */
/** @import { Child } from "../../web/view/dom.js" */
/** @import { RajasEdition, Reach } from "../../web/view/sheet.js" */
/** @import { Look } from "./picture.js" */
import { button, html } from "../../web/view/dom.js";
import { trc } from "../../web/view/language.js";
import { distinct, total } from "../../web/view/lists.js";
import { sheetParts } from "../../web/view/sheet.js";

/** @type {Record<string, string>} */
const NAMES = {
  province: trc("part of a sheet", "Province"), river: trc("heading", "River"), goods: trc("part of a sheet", "Goods"),
  levels: trc("part of a sheet", "Levels"), palace: trc("part of a sheet", "Palace"), tracks: trc("part of a sheet", "Tracks"),
};
const ROW = 29; // pixels, as are the rest
const CELL = 46;
const AROUND = { narrow: 440, wide: 230 }; // the height of all else on the screen

/**
 * At most how high each part is on a phone. It is not measured, so that the tabs stay as they are in play.
 * @param {RajasEdition} edition @param {any} start @param {Reach} only @returns {Record<string, number>}
 */
function heights(edition, start, only) {
  const rows = (/** @type {number} */ things, /** @type {number} */ inRow) => ROW * Math.ceil(things / inRow);
  const prizes = (/** @type {"fame" | "money"} */ name) => edition[name].prizes.filter(([space]) => start[name] < space && space <= only[name]);
  return {
    province: CELL * ((only.window?.[0].length ?? 0) + 1),
    river: 1.6 * rows(only.river.length + 1, 7),
    goods: total(Object.entries(only.goods).map(([good, last]) => rows(last - start.sold[good], 10))) + rows(only.tents.length, 2),
    levels: rows(Object.keys(start.levels).length, 2) + rows(only.upgrades.length, 2),
    palace: rows(only.persons.length, 2) + rows(distinct(only.rows.map(([group]) => group)).length, 1),
    tracks: rows(prizes("fame").length, 4) + rows(prizes("money").length, 4) + rows(only.karma - start.karma, 5),
  };
}

/** Each part goes on the first pane that has room for it. @param {string[]} names @param {Record<string, number> | undefined} high */
function packed(names, high) {
  const { clientWidth, clientHeight } = document.documentElement;
  const room = clientHeight - (clientWidth < 800 ? AROUND.narrow : AROUND.wide);
  /** @type {string[][]} */
  const panes = [];
  for (const name of names) {
    const pane = high && panes.find((some) => total([...some, name].map((one) => high[one] + 7)) <= room);
    if (pane) pane.push(name);
    else panes.push([name]);
  }
  return panes;
}

/**
 * A day from before `only` was worked out has the whole sheet.
 * @param {RajasEdition} edition @param {any} start @param {any} sheet @param {Choices} choices
 * @param {Reach | undefined} only @param {Look | null} look @returns {Child}
 */
export function sheetView(edition, start, sheet, choices, only, look) {
  const parts = sheetParts(edition, start, sheet, choices, only);
  const names = Object.keys(parts).filter((name) => parts[name][1]);
  // On paper the other parts stand beside the province, and the river needs the whole width.
  const panes = look ? packed(names, only && heights(edition, start, only)) : [names.toSorted((a, b) => Number(a === "river") - Number(b === "river"))];
  const shown = panes.find((some) => some.includes(look?.part ?? "")) ?? panes[0] ?? [];
  const tab = (/** @type {string[]} */ some) => button(some.map((name) => NAMES[name]).join(" · "), () => look?.at({ part: some[0] }),
    { "aria-pressed": some === shown, "data-key": `pane ${some.join(" ")}` });
  const { cells, width } = edition.province;
  const style = `--rows:${only?.window?.[0].length ?? cells.length / width}`;
  const part = (/** @type {string} */ name) =>
    html(name === "province" ? "div.fitted" : "div.part", { key: name, role: "group", "aria-label": parts[name][0], style }, parts[name][1]);
  return [panes.length > 1 && html("div.pane-tabs", panes.map(tab)), html("div.parts", shown.map(part))];
}

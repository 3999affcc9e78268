// The parts of a sheet that can matter. Those that do not fit the screen together are one tap apart.
/** @import { Choices } from "../../web/view/choices.js" */
/** @import { Child } from "../../web/view/dom.js" */
/** @import { RajasEdition, Reach } from "../../web/view/sheet.js" */
/** @import { Look } from "./picture.js" */
import { button, html } from "../../web/view/dom.js";
import { trc } from "../../web/view/language.js";
import { distinct, range, total } from "../../web/view/lists.js";
import { sheetParts } from "../../web/view/sheet.js";

/** @type {Record<string, string>} */
const NAMES = {
  province: trc("part of a sheet", "Province"), river: trc("heading", "River"), goods: trc("part of a sheet", "Goods"),
  levels: trc("part of a sheet", "Levels"), palace: trc("part of a sheet", "Palace"), tracks: trc("part of a sheet", "Tracks"),
};
const ROW = 29; // pixels, as are the rest
const CELL = 46;
const GAP = 7;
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
    goods: total(Object.entries(only.goods).map(([good, last]) => rows(last - start.sold[good], 10))) + rows(only.tents.length && only.tents.length + 1, 2),
    levels: rows(Object.keys(start.levels).length, 2) + rows(only.upgrades.length, 2),
    palace: rows(only.persons.length, 2) + rows(distinct(only.rows.map(([group]) => group)).length, 1),
    tracks: rows(prizes("fame").length, 3) + rows(prizes("money").length, 3) + rows(only.karma - start.karma, 5),
  };
}

function room() {
  const { clientWidth, clientHeight } = document.documentElement;
  return clientHeight - (clientWidth < 800 ? AROUND.narrow : AROUND.wide);
}

/**
 * With the whole province where that fits, so that the roads are seen to come from the residence.
 * @param {RajasEdition} edition @param {Reach} only @returns {Reach}
 */
function widened({ province: { width, cells } }, only) {
  const height = cells.length / width;
  const fits = CELL * (height + 1) <= room() && CELL * (width + 1) <= document.documentElement.clientWidth;
  return only.window && fits ? { ...only, window: [range(height), range(width)] } : only;
}

/** Each part goes on the first pane that has room for it. @param {string[]} names @param {Record<string, number> | undefined} high */
function packed(names, high) {
  /** @type {string[][]} */
  const panes = [];
  for (const name of names) {
    const pane = high && panes.find((some) => total([...some, name].map((one) => high[one] + GAP)) <= room());
    if (pane) pane.push(name);
    else panes.push([name]);
  }
  return panes;
}

/**
 * A day from before its `reach` was worked out has the whole sheet.
 * @param {RajasEdition} edition @param {any} start @param {any} sheet @param {Choices} choices
 * @param {Reach | undefined} reach @param {Look | null} look @returns {Child}
 */
export function sheetView(edition, start, sheet, choices, reach, look) {
  const only = reach && look ? widened(edition, reach) : reach;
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

// @ts-nocheck
import { total } from "../../web/view/lists.js";
import { sidesOf } from "../../web/view/province.js";
import { Drawing } from "../rules/drawing.js";

// The short name of a state, as keys.py works it out.
export const Keys = (() => {
  const PRIME = 2 ** 44 - 17;

  function sortedJson(value) {
    if (Array.isArray(value)) return `[${value.map(sortedJson)}]`;
    if (value?.constructor !== Object) return JSON.stringify(value);
    return `{${Object.keys(value).sort().map((name) => `${JSON.stringify(name)}:${sortedJson(value[name])}`)}}`;
  }

  const hashed = (data) => new TextEncoder().encode(sortedJson(data)).reduce((hash, byte) => (hash * 256 + byte) % PRIME, 0).toString(16);

  function liveArms(province, roads) {
    const isLive = (cell, side) => {
      const next = Drawing.beside(province, cell, side);
      return (province.cells[next]?.land && !roads[next]) || province.edges.some((edge) => edge.cell === cell && edge.side === side);
    };
    return roads.map((arms, cell) => (arms ? total(sidesOf(arms).filter((side) => isLive(cell, side))) : -1));
  }

  function of({ start, edition, province = edition.province }, state, note) {
    const parts = Object.fromEntries(Object.keys(start).map((name) => [name, state[name]]));
    return hashed([note, province ? { ...parts, roads: liveArms(province, state.roads) } : parts]);
  }

  return { hashed, of };
})();

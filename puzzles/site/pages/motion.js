// A move is animated: the pawn walks, and whatever has changed fades in.
/** @import { Marks } from "../../web/view/marks.js" */

const STEP_MILLISECONDS = 220;

/** @param {Element} board */
const placeOf = (board) => board.querySelector(".pawn")?.getAttribute("data-at") ?? "";

/** What a spot shows, apart from whether it can be tapped. @param {Element} spot */
const looksOf = (spot) => [
  ...[...spot.querySelectorAll("use")].map((sign) => sign.getAttribute("href")),
  spot.matches(".new, .picked, .stock"), spot.querySelector(".road.new")?.getAttribute("d"),
].join();

/** @param {Element} board @param {string} from @param {Marks["walks"]} walks */
function walk(board, from, walks) {
  const to = placeOf(board);
  const stops = walks.flatMap(({ path, flight }) => (flight ? [...path, flight] : path));
  const way = stops.slice(0, stops.lastIndexOf(to) + 1);
  const known = way.includes(from) ? way.slice(way.lastIndexOf(from)) : [from, to];
  const boxes = known.flatMap((name) => board.querySelector(`[data-spot="${CSS.escape(`place ${name}`)}"]`)?.getBoundingClientRect() ?? []);
  const middles = boxes.map(({ x, y, width, height }) => [x + width / 2, y + height / 2]);
  const [endX, endY] = middles[middles.length - 1];
  const frames = middles.map(([x, y]) => ({ transform: `translate(${x - endX}px, ${y - endY}px)` }));
  board.querySelector(".pawn")?.animate(frames, STEP_MILLISECONDS * (frames.length - 1));
}

/** Notes what a board shows. The function that it gives animates what is then different. @param {Element} board */
export function noteBoard(board) {
  const from = placeOf(board);
  const spots = () => [...board.querySelectorAll("[data-spot]")];
  const before = new Map(spots().map((spot) => [spot, looksOf(spot)]));
  return (/** @type {Marks["walks"]} */ walks) => {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    if (from !== placeOf(board)) walk(board, from, walks);
    for (const spot of spots().filter((one) => before.has(one) && before.get(one) !== looksOf(one))) {
      (spot.querySelector(".road.new") ?? spot).animate({ opacity: [0.15, 1] }, 2 * STEP_MILLISECONDS);
    }
  };
}

// A move is animated: the pawn walks, and whatever has changed fades in.
const Motion = (() => {
  const STEP_MILLISECONDS = 220;
  const isWanted = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const placeOf = (board) => board.querySelector(".place:has(.pawn) [data-spot]")?.dataset.spot.replace("place ", "");

  // What each spot shows, apart from whether it can be tapped.
  const looks = (board) => new Map([...board.querySelectorAll("[data-spot]")].map((one) => [one,
    [one.dataset.spot, ...[...one.querySelectorAll("use")].map((sign) => sign.getAttribute("href")), one.matches(".new, .picked, .stock"),
      one.querySelector(".road.new")?.getAttribute("d")].join()]));

  const note = (board) => ({ pawn: placeOf(board), looks: new Set(looks(board).values()) });

  function walk(board, from, { turn, trail }) {
    const { from: start, path, flight } = turn.tower ? turn : trail ?? turn;
    const stops = [start, ...path, ...(flight && flight !== "tournament" ? [flight] : [])];
    const way = stops.includes(from) ? stops.slice(from === stops.at(-2) ? -2 : stops.indexOf(from)) : [from, stops.at(-1)];
    const boxes = way.map((name) => board.querySelector(`[data-spot="${CSS.escape(`place ${name}`)}"]`).closest(".place").getBoundingClientRect());
    const middle = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
    const [endX, endY] = middle(boxes.at(-1));
    const frames = boxes.map(middle).map(([x, y]) => ({ translate: `${x - endX}px ${y - endY}px` }));
    board.querySelector(".pawn").animate(frames, STEP_MILLISECONDS * (frames.length - 1));
  }

  function play(board, before, state) {
    if (!isWanted()) return;
    if (before.pawn !== placeOf(board)) walk(board, before.pawn, state);
    for (const [element, look] of looks(board)) {
      if (!before.looks.has(look)) (element.querySelector(".road.new") ?? element).animate({ opacity: [0.15, 1] }, 2 * STEP_MILLISECONDS);
    }
  }

  return { note, play };
})();

// Cells are counted along the rows, and each has its arms as bits.
const SIDES = [1, 2, 4, 8];
const SIDE_NAMES = { 1: trc("side", "north"), 2: trc("side", "east"), 4: trc("side", "south"), 8: trc("side", "west") };
const sidesOf = (arms) => SIDES.filter((side) => arms & side);
const saySides = (arms) => listing(sidesOf(arms).map((side) => SIDE_NAMES[side]));

const TOWARDS = { 1: [0, -1], 2: [1, 0], 4: [0, 1], 8: [-1, 0] };

// Arms are drawn in pairs through the middle, so that a curve has a round corner.
function road(arms, name) {
  const ends = sidesOf(arms).map((side) => TOWARDS[side].map((unit) => 50 * unit).join(" "));
  const d = (ends.length > 1 ? ends.slice(1) : ends).map((end) => `M${ends[0]}L0 0L${end}`).join("");
  return d && svg("path", { class: name, d });
}
const newRoad = (arms) => [road(arms, "road new"), road(arms, "dashes")];

// A province, with a button on each cell that can take the piece. `fameOf` gives a building's worth.
function provinceView(province, start, state, choices, fameOf) {
  const { width, cells, edges, cut = 0 } = province; // `cut` has the sides beyond which it goes on
  const height = cells.length / width;
  const MIXED = { any: trc("on a market", "any"), alike: trc("rajas file", "alike"), different: trc("rajas file", "different") };
  const rim = (side) => (edges.some((edge) => edge.side === side) ? 50 : 3);
  const [left, top] = [rim(8), rim(1)];
  const [across, down] = [left + 100 * width + rim(2), top + 100 * height + rim(4)];
  const middle = (cell) => [left + 100 * (cell % width) + 50, top + 100 * Math.floor(cell / width) + 50];
  const armsIn = (cell) => state.roads[cell];

  function describe(cell) {
    const { name, land, residence, building, market, sells } = cells[cell];
    let site = residence ? trc("cell", "residence") : land ? trc("cell", "open") : trc("cell", "closed");
    if (building) site = `${noun(building)}, ${Prizes.say([["fame", fameOf(cells[cell])]])}`;
    if (market === "any") site = tr("market for up to {sells} of any goods", { sells });
    else if (entryOf(MIXED, market)) site = tr("market for up to {sells} goods, {kinds}", { sells, kinds: MIXED[market] });
    else if (market) site = tr("market for up to {sells} {good}", { sells, good: noun(market) });
    const arms = armsIn(cell) ? [trc("cell", "road {sides}", { sides: saySides(armsIn(cell)) })] : [];
    const prizes = edges.filter((edge) => edge.cell === cell && !(armsIn(cell) & edge.side))
      .map(({ side, prize }) => tr("{prize} at its {side} edge", { prize: Prizes.say(prize), side: SIDE_NAMES[side] }));
    return `${name}: ${[site, ...arms, ...prizes].join("; ")}`;
  }

  function drawCell(site, cell) {
    const { name, land, residence, building, market, sells, target } = site;
    const ghosts = choices.marks.ghosts.filter(({ spot }) => spot === `cell ${name}`);
    const ground = !land && !residence ? "closed" : armsIn(cell) && !start.roads[cell] ? "reached" : "open";
    return svg("g", { transform: `translate(${middle(cell)})`, role: "img", "aria-label": describe(cell), "data-spot": `site ${name}` },
      svg("rect", { class: `${ground}${building ? " built" : market ? " market" : ""}`, x: -50, y: -50, width: 100, height: 100 }),
      ground === "closed" && svg("path", { class: "hatch", d: "M-50 0L0-50M-50 50L50-50M0 50L50 0" }),
      svg("g", { class: start.roads[cell] ? "gone" : null },
        building && [
          sign(`building-${building}`, -27, -27, 38),
          Prizes.draw(["fame", fameOf(site)], 27, -27, 40),
        ],
        market && [
          sign("sell", -27, -27, 36), lettering(sells, 27, -27, 30),
          market === "any" ? lettering(MIXED.any, -26, 28, 19)
            : entryOf(MIXED, market) ? lettering(market === "alike" ? "=" : "≠", -27, 27, 34) : sign(market, -27, 27, 34),
        ]),
      lettering(name, 30, 34, 19, { class: "faint" }),
      newRoad(armsIn(cell) & ~start.roads[cell]), road(start.roads[cell], "road"),
      ghosts.map(({ arms, look }) => road(arms, `road ghost ${look}`)),
      target && sign("target", 0, 0, 44),
      residence && sign("residence", 0, 0, 54));
  }

  function drawEdge({ cell, side, prize }) {
    const [dx, dy] = TOWARDS[side];
    const [x, y] = middle(cell);
    const size = Math.min(40, 96 / prize.length);
    const gone = start.roads[cell] & side;
    const won = !gone && armsIn(cell) & side;
    return svg("g", { transform: `translate(${x + 76 * dx} ${y + 76 * dy})`, class: gone ? "gone" : null, "aria-hidden": true,
      "data-spot": "edge", "data-says": Prizes.say(prize) },
      svg("path", { class: "stalk", d: `M${-26 * dx} ${-26 * dy}L0 0` }),
      prize.map((one, at) => {
        const along = (at - (prize.length - 1) / 2) * size;
        return Prizes.draw(one, dy ? along : 0, dx ? along : 0, size);
      }),
      gone ? svg("path", { class: "stalk", d: "M-20 20L20-20" }) : null,
      won ? lettering("✓", 14, -12, 28, { class: "haloed won" }) : null);
  }

  const percent = (part, whole) => `${(100 * part) / whole}%`;
  const stepsIn = (cell) => choices.at(`cell ${cells[cell].name}`);

  // A cell with one way to draw takes it at once, and one with several asks which.
  function target(cell) {
    const steps = stepsIn(cell);
    const [x, y] = middle(cell);
    const style = `left:${percent(x - 50, across)};top:${percent(y - 50, down)};`
      + `width:${percent(100, across)};height:${percent(100, down)}`;
    const { name } = cells[cell];
    const open = choices.cell === name && steps.length > 1;
    for (const { key } of steps) choices.shown.add(key);
    const made = !steps.length ? html("span.cell") : steps.length === 1 ? choices.button(steps[0], ".cell") : html("button.choice.cell", {
      type: "button", "aria-expanded": String(open), "aria-label": tr("Draw in {cell}", { cell: describe(cell) }),
      click: (event) => choices.select(open ? null : name, event),
    });
    return [choices.marked(fill(made, { style, "data-cell": name }, []), `cell ${name}`), open && shapes(cell)];
  }

  function shapes(cell) {
    const [x, y] = middle(cell);
    const edge = y > down / 2 ? `bottom:${percent(down - y + 54, down)}` : `top:${percent(y + 54, down)}`;
    const named = distinct(stepsIn(cell).map(({ piece }) => piece)).length > 1;
    return html("div.shapes", {
      role: "group", "aria-label": tr("Ways to draw in {cell}", { cell: cells[cell].name }),
      style: `${edge};left:${percent(x, across)};translate:-${percent(x, across)}`,
    }, stepsIn(cell).map((step) => choices.button(step, ".shape",
      svg("svg", { viewBox: "-50 -50 100 100" }, newRoad(step.arms), road(armsIn(cell), "road")),
      named && html("small", noun(step.piece)))));
  }

  function border(side) {
    const [right, bottom] = [left + 100 * width, top + 100 * height];
    const d = side & 5 ? `M${left} ${side === 1 ? top : bottom}H${right}` : `M${side === 8 ? left : right} ${top}V${bottom}`;
    return svg("path", { class: "border", d, "stroke-dasharray": cut & side ? "4 12" : null });
  }

  return html("div.province", { style: `--across:${across};--down:${down}` },
    svg("svg", { viewBox: `0 0 ${across} ${down}`, role: "group", "aria-label": tr("The province") },
      cells.map(drawCell), edges.map(drawEdge),
      SIDES.map(border)),
    cells.map((_, cell) => target(cell)));
}

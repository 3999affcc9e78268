// The parts of a sheet that can matter. A day from before they were worked out shows them all.
function partsView(edition, start, sheet, choices, only) {
  const { width, cells, edges } = edition.province;
  const [rows, columns] = only?.window ?? [];
  const kept = cells.flatMap((_, at) => (!only || (rows?.includes(Math.floor(at / width)) && columns.includes(at % width)) ? at : []));
  const window = {
    width: columns?.length ?? width,
    cut: rows ? (rows[0] > 0) + 2 * (columns.at(-1) < width - 1) + 4 * (rows.at(-1) < cells.length / width - 1) + 8 * (columns[0] > 0) : 0,
    cells: kept.map((at) => cells[at]),
    edges: edges.filter(({ cell }) => kept.includes(cell)).map((edge) => ({ ...edge, cell: kept.indexOf(edge.cell) })),
  };
  const within = ({ roads }) => ({ roads: kept.map((at) => roads[at]) });
  const { river, goods, palace, levels, tracks } = sheetParts(edition, start, sheet, choices, only);
  return [
    kept.length > 0 && fitted(provinceView(window, within(start), within(sheet), choices, (site) => sheet.levels[site.building])),
    html("div.parts", [river, goods, palace, levels, tracks].map(([title, part]) =>
      html("div.part", { role: "group", "aria-label": title }, part))),
  ];
}

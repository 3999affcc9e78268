// Goes through the puzzle that is open, and judges each screen by what is painted where.
// It is a function for Playwright to call. It gives the faults, and how long each tap took.
async ({ seed, tries }) => {
  const SMALLEST = { cell: 36, control: 22, text: 10 }; // pixels
  const all = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility({ visibilityProperty: true }));
  const first = (...selectors) => selectors.flatMap(all)[0];
  const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
  const found = { faults: [], clipped: [], times: [] };
  const name = (one) => (one.dataset.step ?? one.dataset.spot ?? one.textContent.slice(0, 30)) || one.className;
  const isWithin = (inner, outer) =>
    inner.left > outer.left - 1 && inner.right < outer.right + 1 && inner.top > outer.top - 1 && inner.bottom < outer.bottom + 1;

  function* faults() {
    const screen = new DOMRect(0, 0, visualViewport.width, visualViewport.height);
    const [board, dock] = [first(".board"), first(".dock")].map((one) => one.getBoundingClientRect());
    if (document.documentElement.scrollWidth > screen.width || !isWithin(dock, screen)) yield "the page overflows";
    for (const part of all(".board > *, .part, .province, .tower, .card, .box, .rolled")) {
      if (!isWithin(part.getBoundingClientRect(), board)) yield `outside the board: ${name(part)}`;
    }
    for (const one of all(".water, .rolled:not(.picked), .face, .shape, .card, .tools *, .pane-tabs *, .tabs, .status, .dock")) {
      if (one.scrollWidth > one.clientWidth + 1 && !one.querySelector(".toll")) yield `spills: ${name(one)}`;
    }
    if (first(".cell")?.offsetWidth < SMALLEST.cell) yield `cells of ${first(".cell").offsetWidth} pixels`;
    for (const one of all(".game :is(small, b, .name, .shows, .box)")) {
      if (parseFloat(getComputedStyle(one).fontSize) < SMALLEST.text) yield `small text: ${name(one)}`;
    }
    for (const control of all(".game :is(button, a), .tabs a, #menu")) {
      const box = control.getBoundingClientRect();
      const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
      const isPainted = [...control.querySelectorAll("use, path, text")].map((one) => one.getBoundingClientRect())
        .some(({ width, height }) => width + height > 0);
      const isOnPicture = control.matches(".cell, .mine, .crossing");
      if (!isPainted && !isOnPicture && !control.innerText.trim()) yield `blank: ${name(control)}`;
      if (!isWithin(box, screen)) yield `out of view: ${name(control)}`;
      else if (!control.contains(top) && !top.closest(".shapes")) yield `covered: ${name(control)}`;
      if (Math.min(box.width, box.height) < SMALLEST.control) yield `too small: ${name(control)}`;
    }
  }

  function look() {
    const [talk, prompt] = [first(".talk"), first(".prompt")];
    const where = `${found.times.length} "${prompt.innerText}"`;
    found.faults.push(...[...faults()].map((fault) => `${fault}, at ${where}`));
    if (prompt.offsetHeight > talk.clientHeight + 1) found.faults.push(`the prompt is cut off, at ${where}`);
    if (talk.scrollHeight > talk.clientHeight + 1) found.clipped.push(where);
  }

  function tap(control) {
    const began = performance.now();
    control.click();
    first(".dock").getBoundingClientRect(); // so that the layout counts
    found.times.push(performance.now() - began);
    look();
  }

  const tool = (which) => first(`[data-tool=${which}]:enabled`);
  const tapTool = (which) => tool(which) && tap(tool(which));
  const visitPanes = () => all(".pane-tabs button").forEach((_, at) => tap(all(".pane-tabs button")[at]));

  function stepThrough() {
    while (tool("next")) tapTool("next");
    tapTool("close");
  }

  function followTheLight() {
    while (!first(".onwards, .verdict")) tap(first(".shape.advised", ".advised.choice", "[data-tool=hint]:enabled"));
  }

  function playAtRandom() {
    for (let choices; (choices = first(".shape") ? all(".shape") : all(".choice")).length;) tap(choices[below(choices.length)]);
    if (first("[data-key=reply]")) {
      tap(first("[data-key=reply]"));
      stepThrough();
    }
    if (first("[data-key=best]")) tap(first("[data-key=best]"));
  }

  scrollTo(0, 0);
  look();
  visitPanes();
  if (first("button.seat")) {
    tap(all("button.seat")[1]);
    visitPanes();
    tap(first("button.seat"));
  }
  for (let left = tool("hint") ? tries : 0; left; left--) {
    playAtRandom();
    tapTool("restart");
  }
  followTheLight();
  visitPanes();
  if (tool("solution")) {
    tapTool("solution");
    if (first(".actions :nth-child(2)") && !tool("close")) tap(first(".actions :nth-child(2)"));
    stepThrough();
  }
  return found;
}

// One screen with a puzzle's goal, its picture and its controls. A puzzle and a lesson are played on it.
const TOOLS = {
  undo: [trc("button", "Undo"), "undo"], restart: [trc("button", "Restart"), "restart"], hint: [trc("button", "Hint"), "hint"],
  solution: [trc("button", "Solution"), "eye"], about: [trc("button", "What's this?"), "help"], back: [trc("button", "Back"), "back"],
  next: [trc("button", "Next"), "next"], close: [trc("button", "Close solution"), "close"], skip: [trc("button", "Skip"), "last"],
};
const toolButton = (name, click, enabled = true, more = {}) =>
  button([icon(TOOLS[name][1], null), TOOLS[name][0]], click, { "data-tool": name, disabled: !enabled && "", ...more });
const noMarks = () => ({ badges: {}, lit: {}, walks: [], ghosts: [] });

class Stage {
  static current = null;
  static #DOUBLE_TAP = { milliseconds: 300, pixels: 12 };
  #cell = null; // whose shapes are on offer
  #seat = 0; // whose sheet is shown
  #asking = false; // whether the next tap asks what something is
  #answer = null;
  #lastTap = null;

  // `scene()` gives {state, steps, take(step), marks, prompt, note, actions, tools}.
  constructor(puzzle, rules, scene) {
    Object.assign(this, { puzzle, rules, scene });
    for (const name of ["status", "board", "side", "news", "tray", "tools", "actions"]) this[name] = html(`div.${name}`);
    this.prompt = html("p.prompt");
    this.note = html("div.said");
    this.dock = html("div.dock", html("div.talk", html("div", { role: "status" }, this.prompt, this.note), this.news, this.actions, this.tray), this.tools);
    this.element = html(`div.game.${puzzle.kind}.${formOf(puzzle)}`, html("h2.unseen", KINDS[puzzle.kind].name),
      goalOf(puzzle), this.status, this.board, this.dock);
    this.element.addEventListener("click", (event) => this.#tapped(event), true);
    Stage.current = this;
  }

  // Everything is drawn anew, so the focus has to be put back: on the first of these that exists.
  update(change, ...wanted) {
    const byKeyboard = document.activeElement?.matches(":focus-visible");
    const before = Motion.note(this.board);
    [this.#answer, this.#asking, this.#cell] = [null, false, null];
    change();
    const { state } = this.draw();
    Motion.play(this.board, before, state);
    const next = [...wanted, ".advised.choice", ".actions > *", ".tray .choice", ".choice", ".tools button:enabled"]
      .map((selector) => this.element.querySelector(selector)).find(Boolean);
    next?.focus({ preventScroll: !byKeyboard });
    // A sheet with many parts scrolls within the screen.
    const lit = this.board.querySelector(".shapes, .advised") ?? this.board.querySelector(".choice");
    this.board.tabIndex = lit ? -1 : 0; // with no choice on it, the keyboard must still scroll it
    if (lit && this.board.scrollHeight > this.board.clientHeight + 1) lit.scrollIntoView({ block: "nearest" });
  }

  draw() {
    const scene = this.scene();
    const { state, steps = [], marks = noMarks(), prompt, note, actions = [], tools } = scene;
    const take = (step, event) => this.#isDouble(event) || this.update(() => {
      this.#seat = 0;
      scene.take(step);
    }, ".advised.choice", ".face.choice", ".cell.choice");
    const select = (cell, event) => this.#isDouble(event)
      || this.update(() => { this.#cell = cell; }, ".shape.advised", ".shape", `[data-cell="${cell ?? this.#cell}"]`);
    const look = { seat: this.#seat, at: (seat) => this.update(() => { this.#seat = seat; }, `[data-seat="${seat}"]`) };
    const choices = new Choices(this.#seat ? steps.filter(({ arms }) => !arms) : steps, take, { cell: this.#cell, select, marks });
    const picture = pictureOf(this.puzzle, this.rules, state, choices, look);
    replace(this.status, picture.status);
    replace(this.board, picture.board);
    replace(this.side, picture.side);
    replace(this.tray, choices.tray());
    const told = this.#asking ? tr("Tap anything to see what it does.") : this.#answer ?? note;
    replace(this.prompt, prompt);
    replace(this.note, told);
    replace(this.news, !told && picture.news);
    replace(this.actions, actions);
    replace(this.tools, tools);
    this.element.classList.toggle("asking", this.#asking);
    for (const shape of this.board.querySelectorAll(".shape")) shape.classList.toggle("advised", shape.dataset.step === marks.step);
    return scene;
  }

  aboutButton() {
    const ask = !this.#asking;
    return toolButton("about", () => this.update(() => { this.#asking = ask; }, '[data-tool="about"]'), true, { "aria-pressed": String(!ask) });
  }

  // The second tap of a double tap would land on whatever the first has put there.
  #isDouble(event) {
    if (!event?.detail) return false;
    const { timeStamp, clientX, clientY } = event;
    const [last, { milliseconds, pixels }] = [this.#lastTap, Stage.#DOUBLE_TAP];
    this.#lastTap = { timeStamp, clientX, clientY };
    return last && timeStamp - last.timeStamp < milliseconds && Math.hypot(clientX - last.clientX, clientY - last.clientY) < pixels;
  }

  // A tap on something that is no move says what it is.
  #tapped(event) {
    const { target } = event;
    const isControl = target.closest(this.#asking ? ".dock, button.seat" : "button, a, .shapes");
    if (isControl || this.#isDouble(event)) return;
    event.stopPropagation();
    const thing = target.closest("[data-spot]") ?? target.closest(".place")?.querySelector("[data-spot]");
    if (thing || this.#answer || this.#asking || this.#cell) this.update(() => { this.#answer = thing && About.of(this.puzzle, thing); });
  }

  keydown(event) {
    const tool = (name) => this.element.querySelector(`[data-tool="${name}"]:enabled`);
    const way = { ArrowRight: "next", ArrowDown: "next", ArrowLeft: "back", ArrowUp: "back" }[event.key];
    const shortcut = { u: "undo", h: "hint", "?": "about" }[event.key.toLowerCase()];
    if (way && tool("close")) tool(way)?.click();
    else if (shortcut) tool(shortcut)?.click();
    else if (event.key === "Escape") this.update(() => {}, `[data-cell="${this.#cell}"]`);
    else if (!way || !moveFocus(this.element, event)) return;
    event.preventDefault();
  }
}

addEventListener("keydown", (event) => {
  const typing = event.target.matches?.("textarea, input") || event.altKey || event.ctrlKey || event.metaKey;
  if (!typing && Stage.current?.element.isConnected) Stage.current.keydown(event);
});

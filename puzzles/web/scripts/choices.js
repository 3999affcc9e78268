// The steps that can be tapped now, and what is marked on the picture.
// A step is {key, label}, with a `spot` of the picture or else a button in the tray.
class Choices {
  constructor(steps = [], take = null, { cell = null, select = null, marks = {} } = {}) {
    Object.assign(this, { steps, take, cell, select, shown: new Set() });
    this.marks = { badges: {}, lit: {}, walks: [], ghosts: [], ...marks };
  }

  at(spot) {
    return this.steps.filter((step) => (step.spot ?? step.key) === spot);
  }

  find(spot) {
    return this.at(spot)[0];
  }

  marked(element, spot) {
    const [badge, lit] = [entryOf(this.marks.badges, spot), entryOf(this.marks.lit, spot)];
    if (lit) element.classList.add(lit);
    return fill(element, { "data-spot": spot }, [badge && html(`b.badge.${badge.look}`, badge.text)]);
  }

  button(step, name, ...children) {
    return html(`button.choice${name}`, {
      type: "button", "data-step": step.key, "aria-label": step.label, title: step.label,
      click: (event) => this.take(step, event),
    }, children);
  }

  // A button where a step is legal, and otherwise the same thing to look at.
  spot(spot, name, ...children) {
    const step = this.find(spot);
    if (step && !step.tray) this.shown.add(step.key);
    const toll = step?.badge && html("b.toll", step.badge);
    return this.marked(step ? this.button(step, name, children, toll) : html(`span${name}`, children), spot);
  }

  // For the steps that no picture has shown, so this is drawn last.
  tray() {
    return this.steps.filter(({ key }) => !this.shown.has(key)).map((step) => this.marked(
      this.button(step, `.${step.tone ?? ""}`, stepIcons(step), step.brief ?? step.label),
      step.spot ?? step.key));
  }
}

// A step's `icons` are names, [name, count], {die}, or signs such as an arrow.
const stepIcons = ({ icons = [] }) => icons.map((part) => (part.die ? dieFace(part.die)
  : Array.isArray(part) ? counted(...part) : /^\W$/.test(part) ? part : icon(part, null)));

// The arrow keys go round the choices within an element. It tells whether the key was one of them.
function moveFocus(within, event) {
  const way = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  const all = [...within.querySelectorAll(within.querySelector(".shape") ? ".shape" : ".choice")]
    .filter((choice) => choice.offsetParent);
  if (way) all.at((Math.max(all.indexOf(event.target), way > 0 ? -1 : 0) + way) % all.length)?.focus();
  return Boolean(way && all.length);
}

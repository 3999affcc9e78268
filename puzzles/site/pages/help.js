// How to play, the setting, and what each kind usually takes.
const GRADES = tr("Grades are computed, and compare only puzzles of one kind: a grade 5 combo may be easier than a grade 3 race.");

// The rules that an edition settles are filled in from the puzzle's.
function howToPlay(puzzle, parts = FORMS[formOf(puzzle)].help) {
  const rules = html("div", parts.map((name) => document.getElementById(`how-${name}`).content.cloneNode(true)));
  const { edition } = puzzle.position;
  rules.querySelector(".free-steps")?.append(sayFreeSteps(edition));
  rules.querySelector(".refill")?.append([tr("No mine is filled up."), tr("Last, an empty mine is filled up to two from the draws."),
    tr("Last, a mine that is not full is filled up to two from the draws.")][Math.min(edition.refill_below, 2)]);
  return rules;
}

// The medians of this site's puzzles, and the player's own hints.
function effortOf(kind) {
  const median = (numbers) => numbers.sort((a, b) => a - b)[Math.floor(numbers.length / 2)];
  const efforts = Object.values(SITE.days).flat().filter((one) => one.kind === kind && one.effort).map(({ effort }) => effort);
  const [moves, options] = [0, 1].map((at) => Number(median(efforts.map((effort) => effort[at]))?.toPrecision(1 + !at)));
  const hints = median(Progress.ofKind(kind).filter(({ solved }) => solved).map((one) => one.hints));
  return [
    moves && trn("{kind}: usually {n} move to find, among about {options} legal ones.",
      "{kind}: usually {n} moves to find, each among about {options} legal ones.", moves, { kind: KINDS[kind].name, options }),
    hints !== undefined && trn("You usually take {n} hint.", "You usually take {n} hints.", hints),
  ].filter(Boolean).join(" ");
}

function feedbackSwitch(changed = () => {}) {
  const change = ({ target }) => {
    Settings.set("feedback", target.checked);
    changed();
  };
  return html("label.setting", html("input", { type: "checkbox", checked: Settings.isOn("feedback") && "", change }),
    tr("Feedback at each move: say at once whether par can still be made"));
}

function helpPage() {
  const told = new Set();
  const about = ([form, { kind, game, help }]) => panel(tr("{kind}, from {game}", { kind: KINDS[kind].name, game }),
    html("p", html("a", { href: `#learn/${form}` }, tr("Try a short guided one."))),
    howToPlay(LESSONS[form], help.filter((part) => !told.has(part) && told.add(part))));
  return html("div.narrow", html("h2", tr("How to play")), document.getElementById("how-all").content.cloneNode(true), feedbackSwitch(),
    panel(tr("Grades, and the usual effort"), html("p", GRADES), html("ul", Object.keys(KINDS).map(effortOf).filter(Boolean).map((text) => html("li", text)))),
    Object.entries(FORMS).map(about));
}

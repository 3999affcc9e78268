// The kinds of puzzle. A duel is played as a race or as a combo is, so each game's has a form of its own.
const sayTurns = (count) => trn("{n} turn", "{n} turns", count);
const sayPoints = (count) => trn("{n} point", "{n} points", count);
const KINDS = {
  race: { name: capital(trc("kind of puzzle", "race")), say: sayTurns },
  roads: { name: capital(trc("kind of puzzle", "roads")), say: sayPoints },
  combo: { name: capital(trc("kind of puzzle", "combo")), say: sayPoints },
  duel: { name: capital(trc("kind of puzzle", "duel")), say: sayTurns },
};
const FORMS = {
  race: { kind: "race", game: "Touria", rules: raceRules, view: raceView, help: ["race", "touria"] },
  roads: { kind: "roads", game: "The Dice Charmers", rules: roadsRules, view: roadsView, help: ["roads"] },
  combo: { kind: "combo", game: "The Dice Charmers", rules: comboRules, view: comboView, help: ["combo", "rajas"] },
  "touria-duel": { kind: "duel", game: "Touria", rules: raceRules, view: touriaDuelView, help: ["touria-duel", "touria"] },
  "rajas-duel": { kind: "duel", game: "The Dice Charmers", rules: comboRules, view: rajasDuelView, help: ["rajas-duel", "rajas"] },
};

const formOf = ({ kind, position }) => (kind !== "duel" ? kind : position.goal ? "touria-duel" : "rajas-duel");
const rulesOf = (puzzle) => FORMS[formOf(puzzle)].rules(puzzle.position);
const pictureOf = (puzzle, rules, state, choices = new Choices(), look = null) =>
  FORMS[formOf(puzzle)].view(puzzle, rules, state, choices, look);
const sayValue = (puzzle, value) => KINDS[puzzle.kind].say(value);

function gradeOf({ grade }) {
  const title = tr("Grade {grade} of 5", { grade });
  return grade && html("span.grade", { role: "img", "aria-label": title, title }, "●".repeat(grade) + "○".repeat(5 - grade));
}

const goalOf = (puzzle) => html("p.goal", puzzle.goal.replace(/\.?$/, ". "),
  html("span.par", puzzle.kind !== "duel" && html("b", tr("Par {par}", puzzle)), " ", gradeOf(puzzle)));

// Hints, themes and the solution are in Base64, so that no one reads them by accident.
const spoilersOf = (puzzle) => (puzzle.decoded ??= JSON.parse(atob(puzzle.spoilers)));

// The three kinds of puzzle, each with its rules and its picture.
const sayTurns = (count) => trn("{n} turn", "{n} turns", count);
const sayPoints = (count) => trn("{n} point", "{n} points", count);
const KINDS = {
  race: { name: capital(trc("kind of puzzle", "race")), game: "Touria", say: sayTurns, rules: raceRules, view: raceView },
  roads: { name: capital(trc("kind of puzzle", "roads")), game: "The Dice Charmers", say: sayPoints, rules: roadsRules, view: roadsView },
  combo: { name: capital(trc("kind of puzzle", "combo")), game: "The Dice Charmers", say: sayPoints, rules: comboRules, view: comboView },
};

const rulesOf = (puzzle) => KINDS[puzzle.kind].rules(puzzle.position);
const pictureOf = (puzzle, rules, state, choices = new Choices()) =>
  KINDS[puzzle.kind].view(puzzle.position, rules, state, choices);
const sayValue = (puzzle, value) => KINDS[puzzle.kind].say(value);
const howToPlay = (kind) => document.getElementById(`how-${kind}`).content.cloneNode(true);

function gradeOf({ grade }) {
  const title = tr("Grade {grade} of 5", { grade });
  return html("span.grade", { role: "img", "aria-label": title, title }, "●".repeat(grade) + "○".repeat(5 - grade));
}

// Hints, themes and the solution are in Base64, so that no one reads them by accident.
const spoilersOf = (puzzle) => JSON.parse(atob(puzzle.spoilers));

// The three kinds of puzzle, each with its rules and its picture.
const KINDS = {
  race: { name: "Race", game: "Touria", unit: "turn", rules: raceRules, view: raceView },
  roads: { name: "Roads", game: "The Dice Charmers", unit: "point", rules: roadsRules, view: roadsView },
  combo: { name: "Combo", game: "The Dice Charmers", unit: "point", rules: comboRules, view: comboView },
};

const rulesOf = (puzzle) => KINDS[puzzle.kind].rules(puzzle.position);
const pictureOf = (puzzle, rules, state, choices = new Choices()) =>
  KINDS[puzzle.kind].view(puzzle.position, rules, state, choices);
const sayValue = (puzzle, value) => counted(value, KINDS[puzzle.kind].unit);
const howToPlay = (kind) => document.getElementById(`how-${kind}`).content.cloneNode(true);
const gradeOf = ({ grade }) =>
  html("span.grade", { role: "img", "aria-label": `grade ${grade} of 5`, title: `Grade ${grade} of 5` },
    "●".repeat(grade) + "○".repeat(5 - grade));

// Hints, themes and the solution are in Base64, so that no one reads them by accident.
const spoilersOf = (puzzle) => JSON.parse(atob(puzzle.spoilers));

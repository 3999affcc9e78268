// A move in words and pictures, from the steps that make it.
const tellingSteps = ({ steps }) => (steps.every(({ plain }) => plain) ? steps : steps.filter(({ plain }) => !plain));
const moveWords = (move) => tellingSteps(move).map(({ label }) => label).join(". ");

function moveView(move) {
  const picture = (step) => (step.arms ? svg("svg", { class: "icon drawn", viewBox: "-50 -50 100 100" }, newRoad(step.arms)) : stepIcons(step));
  return html("span.move", html("span.pictures", { "aria-hidden": true }, tellingSteps(move).map(picture)), moveWords(move));
}

// Lights a step, wherever it is to be tapped.
function lightStep(marks, step) {
  marks.lit[step.spot ?? step.key] = "advised";
  if (step.arms) marks.ghosts.push({ ...step, look: "best" });
  marks.step = step.key;
}

// @ts-nocheck
import { html } from "../../web/view/dom.js";
import { capital, noun, tr, trn } from "../../web/view/language.js";
import { distinct, entryOf } from "../../web/view/lists.js";

// What each thing on a picture does, by its spot: the whole name, or else the first word.
const About = (() => {
  const passing = tr("Nothing happens here, but a walk may pass through.");
  const coloured = tr("Coloured gems pay at the trader, the goldsmith and the dragon.");
  const TEXTS = {
    "place swordmaster": tr("Take 2 swords here."),
    "place trader": tr("Hand in the gems of one open order here, for its gold."),
    "place fairy": tr("Take one of the open items here."),
    "place fountain": tr("Get rid of one black gem here."),
    "place thief": tr("Draw three gems here, and keep one coloured gem."),
    "place goldsmith": tr("Trade a coloured gem for 1 gold here, or a pair for 2 hearts: 3 if the die shows its colour."),
    "place dragon": tr("Roll the die here, and again for a sword each time. A gem of the colour rolled buys a heart."),
    "place observatory": tr("Pay 1 gold here to fly to another place and act there. A flight passes no mines."),
    "place tournament": tr("Trade a sword for a heart or 3 gold. Only a flight leads here."),
    place: passing,
    gem: tr("Whoever passes a mine must take one coloured gem, and the black gem too."),
    sword: tr("A sword turns a tower to its next face, before your walk."),
    order: tr("The trader pays this gold for these gems."),
    offer: tr("The fairy gives away one of her open items."),
    die: tr("At the goldsmith, a pair of the die's colour gives 3 hearts instead of 2."),
    "held hearts": tr("The goal asks for hearts and gold, with no black gem."),
    "held gold": tr("The goal asks for gold. It also pays for extra steps and flights."),
    "held swords": tr("A sword turns a tower before your walk, rolls the dragon's die again, or pays at the tournament."),
    "held elixirs": tr("For an elixir, the rival may do your action too, right after you."),
    "held purple": tr("A purple gem also lets you do an action a second time."),
    "held black": tr("You cannot reach the goal with a black gem. The fountain takes one away."),
    held: coloured,
    "future draws": tr("The mines and the thief get these gems, from the left."),
    "future rolls": tr("The dragon's die shows these colours, from the left."),
    "future items": tr("These join the fairy's offer, from the left."),
    "future orders": tr("These orders are turned up next, from the left."),
    future: tr("What is not listed never comes: empty mines stay empty."),
    rival: tr("The places that the towers show your rival. A tower that turns, turns for both."),
    edge: tr("A road that runs out to this edge earns the prize."),
    "piece straight": tr("A straight crosses an empty cell, and must join a road."),
    "piece curve": tr("A curve turns a corner in an empty cell, and must join a road."),
    "piece halves": tr("Two halves make a straight or a curve, or add two arms to your roads."),
    "piece half": tr("A half adds one arm to a cell that has a road."),
    stock: tr("The markets that you reach sell these from the left, for the money shown."),
    score: tr("Only the fame and money that you gain count."),
    "person mogul": tr("The mogul lets you visit another person."),
    "person maharani": tr("The maharani lets you sail 1 or 2 spaces."),
    "person merchant": tr("The merchant lets you sell 1 or 2 goods, or take one."),
    "person raja": tr("The raja gives 1 money and an upgrade."),
    "person builder": tr("The builder gives two halves of road."),
    "person portuguese": tr("The Portuguese lets you mark the first or second unmarked space behind your ship, or take a good."),
    price: tr("Goods in a ring are in stock. They sell from the left, for the money shown."),
    tent: tr("Sell these goods to empty the tent, and earn its prize."),
    river: tr("Stop here to earn the prize. Spaces that you sail past earn nothing."),
    group: tr("Visit each of these persons so often to earn the prize."),
    building: tr("A building gives its kind's level in fame, when your road reaches it."),
    upgrades: tr("Raise every kind of building to this level to earn the prize."),
    "track karma": tr("Some karma boxes give fame."),
    track: tr("Reach a numbered space of the track to earn its prize."),
  };

  function aboutDie(colour, face) {
    if (colour === "purple") return tr("Take the two goods that it shows.");
    if (colour === "blue") return tr("Sail to the next river space with this symbol, and take its prize.");
    return TEXTS[`${colour === "green" ? "piece" : "person"} ${face}`];
  }

  function aboutCell({ land, residence, building, market }) {
    if (building) return tr("The first road in this cell earns the building's fame.");
    if (market) return tr("The first road in this cell lets you sell goods.");
    return residence ? tr("All roads start here.") : land ? tr("A new road must join one that is there.") : tr("No road can run here.");
  }

  function text({ position, goal }, spot) {
    if (spot === "goal") return [goal, tr("Par is the best result there is.")].join(" ");
    const [kind, name, ...rest] = spot.split(" ");
    const { edition, province = edition.province } = position;
    if (kind === "place" && edition.mines.includes(name)) return TEXTS.gem;
    if ((kind === "die" || kind === "later") && name) return aboutDie(name, rest.join(" "));
    if (kind === "site" || kind === "cell") return aboutCell(province.cells.find((cell) => cell.name === name));
    if (kind === "tower") {
      return [tr("Choose a tower and walk to the place that it shows; then it turns to the next small picture."), sayFreeSteps(edition)].join(" ");
    }
    if (kind === "visit") return TEXTS[`person ${name}`];
    const item = kind === "item" || kind === "held" ? entryOf(edition.items, [name, ...rest].join(" ")) : null;
    if (item) return capital(item.words).replace(/\.?$/, ".");
    return entryOf(TEXTS, spot) ?? entryOf(TEXTS, entryOf({ good: "price", level: "building", space: "track", karma: "track karma" }, kind) ?? kind);
  }

  // With the thing's name and its prizes, which its labels have.
  function of(puzzle, element) {
    const spot = element.dataset.spot;
    const [kind, ...name] = spot.split(" ");
    const cell = kind === "cell" && element.parentNode.querySelector(`[data-spot="site ${name}"]`);
    const own = (cell || element).matches("button") ? null : (cell || element).getAttribute("aria-label");
    const labels = distinct([...element.querySelectorAll("[role=img]")].map((one) => one.getAttribute("aria-label")));
    const named = ["place", "person", "building"].includes(kind) ? [noun(name.join(" "))] : [];
    const what = kind === "item" ? noun(name.join(" ")) : element.dataset.says ?? own ?? [...named, ...labels].join(", ");
    return [what && html("b", `${capital(what)}. `), text(puzzle, spot)];
  }

  return { text, of };
})();

export const aboutSpot = About.text;
export const aboutThing = About.of;
export const sayFreeSteps = (edition) => edition.no_toll
  ? trn("{n} step is free, and no more are allowed.", "{n} steps are free, and no more are allowed.", edition.free_steps)
  : trn("{n} step is free, and each further one costs 1 gold.", "{n} steps are free, and each further one costs 1 gold.", edition.free_steps);

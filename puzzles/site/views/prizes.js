// Prizes of The Dice Charmers: lists of [what, how many].
const Prizes = (() => {
  const NOUNS = {
    goods: "good of your choice", halves: "pair of halves", palace: "palace visit",
    straight: "straight", curve: "curve", half: "half", upgrade: "upgrade",
  };
  const sayOne = ([what, count]) =>
    what === "sell" ? `a sale of up to ${count}` : `${count} ${NOUNS[what] ?? what}`;
  const say = (prize) => prize.map(sayOne).join(" and ");

  // Within a picture. Fame and money are numbered inside their signs, and the rest at a corner.
  function draw([what, count], x, y, size) {
    const inside = what === "fame" || what === "money";
    const number = inside
      ? lettering(count, x, y, size * (count < 10 ? 0.58 : 0.46), { class: `on-${what}` })
      : (count !== 1 || what === "sell") && lettering(count, x + size * 0.26, y + size * 0.24, size * 0.6, { class: "haloed" });
    return [sign(what, x, y, size), number];
  }

  const icons = (prize) => prize.map((one) =>
    svg("svg", { class: "icon", viewBox: "0 0 24 24", role: "img", "aria-label": sayOne(one) },
      svg("title", {}, sayOne(one)), draw(one, 12, 12, 24)));

  return { say, draw, icons };
})();

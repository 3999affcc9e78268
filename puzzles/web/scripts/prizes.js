// Prizes of The Dice Charmers: lists of [what, how many].
const Prizes = (() => {
  const AMOUNTS = {
    goods: (n) => trn("{n} good of your choice", "{n} goods of your choice", n),
    halves: (n) => trn("{n} pair of halves", "{n} pairs of halves", n),
    palace: (n) => trn("{n} palace visit", "{n} palace visits", n),
    straight: (n) => trn("{n} straight", "{n} straights", n),
    curve: (n) => trn("{n} curve", "{n} curves", n),
    half: (n) => trn("{n} half", "{n} single halves", n),
    upgrade: (n) => trn("{n} upgrade", "{n} upgrades", n),
    karma: (n) => tr("{n} karma", { n }),
    sell: (n) => trn("a sale of {n} good", "a sale of up to {n} goods", n),
    sail: (n) => trn("a voyage of {n} space", "a voyage of up to {n} spaces", n),
    one_of: (options) => tr("either {options}", { options: options.map(say).join(" / ") }),
    per: (what) => ({
      karma: tr("all that for each karma"), upgrades: tr("all that for each upgrade"), markets: tr("all that for each market"),
    })[what],
  };
  const sayOne = ([what, count]) => AMOUNTS[what]?.(count) ?? `${count} ${nameOf(what)}`;
  const say = (prize) => listing(prize.map(sayOne));

  // Within a picture. Fame and money are numbered inside their signs, and the rest at a corner.
  function draw([what, count], x, y, size) {
    if (what === "one_of") return lettering("?", x, y, size * 0.9);
    if (what === "per") return [sign({ karma: "karma", upgrades: "upgrade", markets: "sell" }[count], x, y, size),
      lettering("×", x - size * 0.3, y + size * 0.2, size * 0.8, { class: "haloed" })];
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

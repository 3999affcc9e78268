// A bonus of The Dice Charmers.
const PRIZE_KINDS = [
  ...["fame", "money", ...GOODS, ...PIECES].map((name) => [name, capital(nameOf(name))]),
  ["karma", trc("heading", "Karma")], ["goods", tr("Goods of your choice")], ["sell", tr("Goods to sell")],
  ["upgrade", tr("Upgrades")], ["palace", tr("Palace visits")], ["sail", tr("Spaces to sail")],
].map(([name, label]) => [name, name, label]);

function prizeForm(field, label, isOption = false) {
  const { fame, money, per, one_of: options } = field.value ?? {};
  return [
    amounts(field, label, PRIZE_KINDS),
    html("details", { open: (per || options) && "" }, html("summary", tr("Unusual bonuses")),
      (fame || money || per) && selector(field.at("per"), tr("Fame and money count"), [[undefined, tr("once")],
        ["karma", tr("for each karma")], ["upgrades", tr("for each upgrade")], ["markets", tr("for each market")]]),
      !isOption && entries(orNothing(field.at("one_of")), (n) => tr("Choice {n}", { n }), (option) => prizeForm(option, tr("It gives"), true),
        { fame: 1 }, tr("Add a bonus to choose from"))),
  ];
}

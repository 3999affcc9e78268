// Controls that each edit one value of a table. A change makes a new table, so undo is free.
class Field {
  constructor(read, set, key) {
    Object.assign(this, { read, set, key });
  }

  get value() { return this.read(); }

  // Setting it to undefined removes the key, or the entry of a list.
  at(name, ...deeper) {
    const set = (value) => {
      const old = this.value ?? {};
      const entries = Array.isArray(old) ? old.map((one, at) => (at === name ? value : one)) : { ...old, [name]: value };
      this.set(Array.isArray(old) ? entries.filter((one) => one !== undefined)
        : Object.fromEntries(Object.entries(entries).filter(([, one]) => one !== undefined)));
    };
    const child = new Field(() => entryOf(this.value ?? {}, name), set, `${this.key}.${name}`);
    return deeper.length ? child.at(...deeper) : child;
  }

  // The same value in another form.
  as(read, write, key = "") {
    return new Field(() => read(this.value), (value) => this.set(write(value, this.value)), `${this.key}:${key}`);
  }
}

const labelled = (label, bare, ...control) => html("div.field", { role: "group", "aria-label": label }, !bare && html("span.label", label), control);

// Options are [value, what is shown, and a label if that is only a picture].
const optionButton = (field, [value, shown, label], pressed, click, name = "") => html("button.option-button", {
  type: "button", click, "data-key": `${field.key} ${name}${JSON.stringify(value)}`, "aria-label": label, title: label,
  "aria-pressed": pressed === null ? null : String(pressed),
}, shown);

const chooser = (field, label, options, { bare = false } = {}) => labelled(label, bare, html("div.options", options.map((option) =>
  optionButton(field, option, JSON.stringify(option[0]) === JSON.stringify(field.value), () => field.set(option[0])))));

// Any of the options, each at most once.
const ticks = (field, label, options) => labelled(label, false, html("div.options", options.map((option) => {
  const held = field.value ?? [];
  const has = held.includes(option[0]);
  return optionButton(field, option, has, () => field.set(has ? held.filter((one) => one !== option[0]) : [...held, option[0]]));
})));

// A list that may repeat things. Past `most`, the oldest gives way.
function pile(field, label, options, most = Infinity) {
  const held = field.value ?? [];
  const optionOf = (value) => options.find(([one]) => JSON.stringify(one) === JSON.stringify(value)) ?? [value, String(value)];
  const removing = held.map((value, at) => {
    const [, shown, name = shown] = optionOf(value);
    const copy = [shown].flat().map((part) => part.cloneNode?.(true) ?? part);
    return optionButton(field, [at, [copy, html("span.remove", "×")], tr("Remove {thing}", { thing: name })], null, () => field.at(at).set(undefined), "held ");
  });
  return labelled(label, true, html("div.options.held", html("span.label", label), removing, !held.length && html("small", trc("goods", "None."))),
    html("div.options.adding", options.map(([value, shown, name = shown]) =>
      optionButton(field, [value, shown, tr("Add {thing}", { thing: name })], null, () => field.set([...held, value].slice(-most))))));
}

function stepper(field, label, { least = 0, most = 99, usual = 0, by = 1, sign = null } = {}) {
  const value = field.value ?? usual;
  const set = (wanted) => field.set(Math.min(Math.max(Math.round(wanted) || 0, least), most));
  const step = (name, words, change) => tool(name, words, () => set((field.value ?? usual) + change), true, { "data-key": `${field.key} ${name}` });
  return html("div.stepper", sign && icon(sign, null), html("span.label", label), step("minus", tr("Less: {thing}", { thing: label }), -by),
    html("input", { type: "number", inputmode: "numeric", value, style: `width:${Math.max(3, String(value).length + 1)}ch`, min: least, max: most, "aria-label": label, "data-key": field.key,
      change: ({ target }) => set(Number(target.value)) }), step("plus", tr("More: {thing}", { thing: label }), by));
}

const toggle = (field, label, usual = false) => html("label.toggle", html("input",
  { type: "checkbox", checked: (field.value ?? usual) && "", "data-key": field.key, change: ({ target }) => field.set(target.checked) }), label);

const textBox = (field, label, { placeholder, bare = false } = {}) => html("label.line", !bare && html("span.label", label), html("input",
  { value: field.value ?? "", placeholder, "aria-label": label, "data-key": field.key, change: ({ target }) => field.set(target.value.trim()) }));

const selector = (field, label, options, { bare = false } = {}) => html("label.line", !bare && html("span.label", label), html("select",
  { "aria-label": label, "data-key": field.key, change: ({ target }) => field.set(options[target.selectedIndex][0]) },
  options.map(([value, shown]) => html("option", { selected: value === field.value && "" }, shown))));

// What is no number is kept, so that the file's check names it.
const numbersBox = (field, label) => textBox(field.as((numbers) => [numbers ?? []].flat().join(" "),
  (text) => text.split(/[\s,;]+/).filter(Boolean).map((word) => (/^\d{1,6}$/.test(word) ? Number(word) : word))), label);

// A table of counts by name. `kinds` are [name, icon, label].
function amounts(field, label, kinds) {
  const held = (name) => field.value?.[name];
  const adding = new Field(() => "", (name) => name && field.at(name).set(1), `${field.key} add`);
  return labelled(label, false, html("div.steppers", kinds.filter(([name]) => held(name)).map(([name, sign, words]) =>
    stepper(field.at(name).as((count) => count, (count) => count || undefined), words, { sign })),
  selector(adding, tr("Add to: {thing}", { thing: label }), [["", tr("Add …")], ...kinds.filter(([name]) => !held(name)).map(([name, , words]) => [name, words])], { bare: true })));
}

const boxed = (key, title, remove, ...form) => html("div.entry",
  html("div.heading", html("b", title), tool("trash", tr("Remove {thing}", { thing: title }), remove, true, { "data-key": `${key} remove` })), form);

// A list of tables, each with its own form.
const entries = (field, titleOf, form, blank, adding) => [
  (field.value ?? []).map((_, at) => boxed(field.at(at).key, titleOf(at + 1), () => field.at(at).set(undefined), form(field.at(at)))),
  action("plus", adding, () => field.set([...field.value ?? [], blank])),
];

function unusedName(taken, nameFor) {
  return range(taken.length + 1, 1).map(nameFor).find((name) => !taken.includes(name));
}

// Controls that each edit one value of a table. A change makes a new table, so undo is free.
/** @import { Child } from "../../puzzles/web/view/dom.js" */
import { button, html, View } from "../../puzzles/web/view/dom.js";
import { icon } from "../../puzzles/web/view/icons.js";
import { tr, trc } from "../../puzzles/web/view/language.js";
import { entryOf, range } from "../../puzzles/web/view/lists.js";
import { action, Page, report, tool } from "./screen.js";
import { Refusal } from "./server.js";

/** A value, what is shown for it, and a label if that is only a picture. @typedef {[value: any, shown: Child, label?: string]} Option */

export class Field {
  /**
   * @param {() => any} read @param {(value: any) => unknown} set which may throw a Refusal
   * @param {string} key among the controls @param {string} path as the file's faults name it
   */
  constructor(read, set, key, path = "") {
    this.read = read;
    this.set = set;
    this.key = key;
    this.path = path;
  }

  get value() { return this.read(); }

  /** Setting it to undefined removes the key, or the entry of a list. @param {(string | number)[]} names @returns {Field} */
  at(...[name, ...deeper]) {
    const set = (/** @type {unknown} */ value) => {
      const old = this.value ?? {};
      this.set(Array.isArray(old) ? old.map((one, at) => (at === name ? value : one)).filter((one) => one !== undefined)
        : Object.fromEntries(Object.entries({ ...old, [name]: value }).filter(([, one]) => one !== undefined)));
    };
    const path = typeof name === "number" ? `${this.path}[${name + 1}]` : [this.path, name].filter(Boolean).join(".");
    const child = new Field(() => entryOf(this.value ?? {}, String(name)), set, `${this.key}.${name}`, path);
    return deeper.length ? child.at(...deeper) : child;
  }

  /** The same value in another form. @param {(value: any) => any} read @param {(value: any, old: any) => any} write */
  as(read, write, key = "") {
    return new Field(() => read(this.value), (value) => this.set(write(value, this.value)), `${this.key}:${key}`, this.path);
  }
}

/** A list that the file leaves out when it is empty. @param {Field} field */
export const orNothing = (field) => field.as((list) => list, (list) => (list.length ? list : undefined));

/** @param {string} where @param {string} path */
export const liesIn = (where, path) => where === path || where.startsWith(`${path}.`) || where.startsWith(`${path}[`);

/** The labels that lead to a key of the file, from the outside in. @param {Child} form @param {string} where @returns {string[]} */
export function labelsOf(form, where) {
  if (Array.isArray(form)) return form.map((child) => labelsOf(child, where)).reduce((best, one) => (one.length > best.length ? one : best), []);
  if (!(form instanceof View)) return [];
  const { "data-path": path, "data-label": label } = form.attributes;
  if (!path) return labelsOf(form.children, where);
  return liesIn(where, String(path)) ? [String(label), ...labelsOf(form.children, where)] : [];
}

/** @param {Field} field @param {string} label */
const about = (field, label) => ({ key: field.key, "data-path": field.path, "data-label": label });

/** What has just been added is scrolled into view. @param {Field} field */
export const reveal = (field) => Page.current?.draw(`[data-whole="${CSS.escape(field.key)}"]`);

/** @param {Field} field @param {string} label @param {boolean} bare @param {Child[]} control */
const labelled = (field, label, bare, ...control) =>
  html("div.field", { role: "group", "aria-label": label, ...about(field, label) }, !bare && html("span.label", label), control);

/** @param {Field} field @param {Option} option @param {boolean | null} pressed @param {() => unknown} click */
export const optionButton = (field, [value, shown, label], pressed, click, name = "") => button(shown, click,
  { class: "option-button", "data-key": `${field.key} ${name}${JSON.stringify(value)}`, "aria-label": label, title: label, "aria-pressed": pressed });

const same = (/** @type {unknown} */ one, /** @type {unknown} */ other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {Field} field @param {string} label @param {Option[]} options */
export const chooser = (field, label, options, { bare = false } = {}) => labelled(field, label, bare, html("div.options",
  options.map((option) => optionButton(field, option, same(option[0], field.value), () => field.set(option[0])))));

/** Any of the options, each at most once. @param {Field} field @param {string} label @param {Option[]} options */
export function ticks(field, label, options) {
  /** @type {unknown[]} */
  const held = field.value ?? [];
  return labelled(field, label, false, html("div.options", options.map((option) => {
    const has = held.includes(option[0]);
    return optionButton(field, option, has, () => field.set(has ? held.filter((one) => one !== option[0]) : [...held, option[0]]));
  })));
}

/** What a list holds, each with a tap that removes it. @param {Field} field @param {Option[]} options */
export const heldButtons = (field, options) => /** @type {unknown[]} */ (field.value ?? []).map((value, at) => {
  const [, shown, name = shown] = options.find(([one]) => same(one, value)) ?? [value, String(value)];
  return optionButton(field, [at, [shown, html("span.remove", "×")], tr("Remove {thing}", { thing: name })], null, () => field.at(at).set(undefined), "held ");
});

/** @param {Field} field @param {Option[]} options @param {(value: any) => unknown} add @param {(value: any) => boolean} fits */
export const addButtons = (field, options, add, fits) => html("div.options.adding", options.map(([value, shown, name = shown]) =>
  optionButton(field, [value, shown, tr("Add {thing}", { thing: name })], null, () => add(value)).with({ disabled: !fits(value) })));

/**
 * A list that may repeat things. What it holds comes last, so that the buttons stay where they are.
 * @param {Field} field @param {string} label @param {Option[]} options
 */
export function pile(field, label, options, most = Infinity) {
  const held = field.value ?? [];
  return labelled(field, label, false, addButtons(field, options, (value) => field.set([...held, value]), () => held.length < most),
    html("div.options.held", heldButtons(field, options), !held.length && html("small", trc("goods", "None."))));
}

/**
 * Text that is refused stays to be mended, and the message says what to type.
 * @param {Field} field @param {string} label @param {(text: string) => unknown} enter
 */
const input = (field, label, enter) => html("input", {
  type: "text", "aria-label": label, "data-key": field.key, autocomplete: "off",
  change: (/** @type {{ target: HTMLInputElement }} */ { target }) => {
    try {
      enter(target.value.trim());
    } catch (error) {
      report(error instanceof Refusal ? new Refusal(`${label}: ${error.message}`) : error);
    }
    Page.current?.draw();
  },
});

/** @param {string} text @param {number} least @param {number} most */
export function wholeNumber(text, least, most) {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new Refusal(tr('type a whole number from {least} to {most}, not "{text}".', { least, most, text }));
}

/** @typedef {{ least?: number, most?: number, usual?: number, by?: number, sign?: string }} Limits */

/** Typing replaces the number. @param {Field} field @param {string} label @param {Limits} limits */
export function stepper(field, label, { least = 0, most = 99, usual = 0, by = 1, sign } = {}) {
  const value = field.value ?? usual;
  /** @param {string} name @param {string} words @param {number} change */
  const step = (name, words, change) => tool(name, words, () => field.set(Math.min(Math.max((field.value ?? usual) + change, least), most)),
    change < 0 ? value > least : value < most, { "data-key": `${field.key} ${name}`, "data-repeats": true });
  const select = (/** @type {{ target: HTMLInputElement }} */ { target }) => target.select();
  return html("div.stepper", { ...about(field, label), "data-whole": field.key }, sign && icon(sign, null), html("span.label", label),
    step("minus", tr("Less: {thing}", { thing: label }), -by),
    input(field, label, (text) => field.set(wholeNumber(text || String(least), least, most)))
      .with({ inputmode: "numeric", value, style: `width:${Math.max(3, String(most).length) + 0.5}ch`, focus: select, click: select }),
    step("plus", tr("More: {thing}", { thing: label }), by));
}

/** @param {Field} field @param {string} label */
export const toggle = (field, label, usual = false) => html("label.toggle", about(field, label),
  html("input", { type: "checkbox", checked: field.value ?? usual, "data-key": field.key, change: ({ target }) => field.set(target.checked) }), label);

/** @param {Field} field @param {string} label @param {{ placeholder?: string, bare?: boolean }} options */
export const textBox = (field, label, { placeholder, bare = false } = {}) => html("label.line", about(field, label),
  !bare && html("span.label", label), input(field, label, field.set).with({ value: field.value ?? "", placeholder }));

/** @param {Field} field @param {string} label @param {Option[]} options */
export const selector = (field, label, options, { bare = false } = {}) => html("label.line", about(field, label), !bare && html("span.label", label),
  html("select", {
    "aria-label": label, "data-key": field.key, value: Math.max(options.findIndex(([value]) => value === field.value), 0),
    change: ({ target }) => field.set(options[target.selectedIndex][0]),
  }, options.map(([, shown], at) => html("option", { value: at }, shown))));

/** What is no number is kept, so that the file's check names it. @param {Field} field @param {string} label */
export const numbersBox = (field, label) => textBox(field.as((numbers) => [numbers ?? []].flat().join(" "),
  (/** @type {string} */ text) => text.split(/[\s,;]+/).filter(Boolean).map((word) => (/^\d{1,6}$/.test(word) ? Number(word) : word))), label);

/** A table of counts by name. @param {Field} field @param {string} label @param {string[][]} kinds each with its name, and its label */
export function amounts(field, label, kinds) {
  const count = (/** @type {string} */ name) => field.at(name).as((n) => n, (n) => n || undefined);
  const adding = new Field(() => "", (name) => {
    count(name).set(1);
    reveal(count(name));
  }, `${field.key} add`);
  const others = kinds.filter(([name]) => !count(name).value).map(([name, words]) => /** @type {Option} */ ([name, words]));
  return labelled(field, label, false, html("div.steppers",
    kinds.filter(([name]) => count(name).value).map(([name, words]) => stepper(count(name), words, { sign: name })),
    selector(adding, tr("Add to: {thing}", { thing: label }), [["", tr("Add …")], ...others], { bare: true })));
}

/** One entry of a list or a table, which can be removed. @param {Field} field @param {string} title @param {Child[]} form */
export const boxed = (field, title, ...form) => html("div.entry", { ...about(field, title), "data-whole": field.key, tabindex: -1 },
  html("div.heading", html("b", title), tool("trash", tr("Remove {thing}", { thing: title }), () => field.set(undefined), true, { "data-key": `${field.key} remove` })), form);

/**
 * A list of tables, each with its own form.
 * @param {Field} field @param {(n: number) => string} titleOf @param {(entry: Field) => Child} form @param {unknown} blank @param {string} adding
 */
export function entries(field, titleOf, form, blank, adding) {
  const held = field.value ?? [];
  return [range(held.length).map((at) => boxed(field.at(at), titleOf(at + 1), form(field.at(at)))), action("plus", adding, () => {
    field.set([...held, blank]);
    reveal(field.at(held.length));
  })];
}

/** A table with one of its keys renamed, in its place. @param {Record<string, unknown>} table @param {string} key @param {string} wanted */
export function withKey(table, key, wanted) {
  if (!wanted) throw new Refusal(tr("this cannot be left empty."));
  if (Object.keys(table).some((other) => other !== key && other.toLowerCase() === wanted.toLowerCase())) {
    throw new Refusal(tr('"{text}" is taken. Type another, or remove that one first.', { text: wanted }));
  }
  return Object.fromEntries(Object.entries(table).map(([name, value]) => [name === key ? wanted : name, value]));
}

/** The key of an entry that is known by a number. It may move to another place. @param {Field} field @param {string} key @param {number} most */
export const numberKey = (field, key, most) => field.as(() => key, (text, table) => {
  const wanted = String(wholeNumber(text, 1, most));
  const changed = withKey(table, key, wanted);
  reveal(field.at(wanted));
  return changed;
}, `key ${key}`);

/** @param {string[]} taken @param {(n: number) => string} nameFor */
export const unusedName = (taken, nameFor) => range(taken.length + 1, 1).map(nameFor).filter((name) => !taken.includes(name))[0];

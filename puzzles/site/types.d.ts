// What the site's Python writes for the page, and what the scripts in rules/ give.
import type { Step as Tap } from "../web/view/choices.js";
import type { Marks } from "../web/view/marks.js";
import type { Reach } from "../web/view/sheet.js";

export type Kind = "race" | "roads" | "combo" | "duel";
export type Form = "race" | "roads" | "combo" | "touria-duel" | "rajas-duel";

/** A puzzle as site.js lists it. */
export interface Listed {
  kind: Kind;
  form: Form;
  id: string;
  par: number;
  grade: number | null;
  effort?: [moves: number];
  /** A list as JSON, in Base64. */
  themes?: string;
}

/** What play changes. Its keys depend on the form: see positions.py. */
export type State = Record<string, any>;

export interface Puzzle extends Omit<Listed, "form" | "themes"> {
  goal: string;
  position: Record<string, any>;
  /** Of each sheet, your own first. */
  parts?: Reach[];
  spoilers: string;
}

export interface Day {
  date: string;
  puzzles: Puzzle[];
}

/** A position of the referee's, as it differs from the one before: see frames.py. */
export interface Frame {
  says: string[];
  changes: State;
  marks: Partial<Marks>;
  /** 1 for the rival. */
  seat: number;
  isLuck?: boolean;
  /** Of a race, whose turns have several frames. */
  turn?: number;
  part?: string | null;
  why?: string;
}

export interface Step extends Tap {
  after(): State;
  /** It is taken by itself where there is no other. */
  formality?: boolean;
  /** It is not worth telling. */
  plain?: boolean;
  /** The part of the sheet that it marks. */
  part?: string;
}

export interface Move {
  number: number;
  before: State;
  after: State;
  steps: Step[];
}

export interface Rules {
  start: State;
  steps(state: State): Step[];
  prompt(state: State): string;
  over(state: State): boolean;
  value(state: State): number;
  countsTurns?: boolean;
  /** Where there is a goal, the value counts what it takes, and less is better. */
  hasGoal?(state: State): boolean;
}

declare global {
  /** From site.js, which may be loaded again. */
  var SITE: {
    title: string;
    series: string | null;
    calendar?: string;
    url: string | null;
    lang: string;
    days: Record<string, Listed[]>;
  };
}

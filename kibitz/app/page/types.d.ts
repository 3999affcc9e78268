// What the server sends: see scenes.py, views.py and answers.py.
import type { Step } from "../../puzzles/web/view/choices.js";
import type { Marks } from "../../puzzles/web/view/marks.js";

/** A position or an edition as its file has it. While it is being entered, it may have faults. */
export type Table = Record<string, any>;
export type Level = "easy" | "medium" | "hard";

export interface Fault { where: string; what: string }

export interface Scene {
  edition: Table;
  table: Table;
  /** An earlier table. What has been marked on a sheet since then stands out. */
  before?: Table;
  /** Whose towers, or whose sheet. */
  seat?: number;
  players?: { name: string; level: Level | null }[];
  mover?: number | null;
  shares?: number[] | null;
  /** Along a problem's answer: all of its pieces or dice, and what is used up. */
  pieces?: string[];
  used?: number[];
  sold?: Record<string, number>;
  turns?: string[][];
  picked?: string[];
}

export interface Walk {
  path: string[];
  to: string;
  tower: string;
  flight?: string | null;
  sword?: string | null;
  turned?: Record<string, string>;
  gems?: string[][];
}

/** How a move that is not played yet is drawn. */
export interface Drawing { walk?: Walk; taps?: Step[] }
export interface Offer { prompt: string; taps: Step[]; tapped: Step[] }
/** A step in the narrator's words. Luck has no player. */
export interface Told { turn: number; player: string | null; text: string; at: number }

export interface GameView {
  name: string;
  revision: string;
  at: number;
  /** The implied ones between that step and the scene. */
  passes: number;
  length: number;
  stops: number[];
  /** The earlier step that is being entered anew. */
  changing?: number;
  scene: Scene & Required<Pick<Scene, "players" | "seat">>;
  walk: Walk | null;
  turn: number;
  prompt: string;
  offer: Offer | null;
  thinking: boolean;
  news: Told[];
  log: Told[];
  next: (Drawing & { steps: string[]; can_change: boolean }) | null;
  can_undo: boolean;
  can_redo: boolean;
  later: number;
  /** The next of those steps in words, if it does not fit. */
  misfit: string;
  dropped: number;
  deals: boolean;
  tutor: boolean;
  advice: boolean;
  draft: Table | null;
  unseen: boolean;
}

export interface Candidate extends Drawing {
  move: string;
  now: string[];
  steps: string[];
  brief: string;
  figures: string;
  range: number[];
  reasons: string[];
}
export interface Advice { player: string; solo: boolean; proved: boolean; close: boolean; outlook: string[]; moves: Candidate[]; notes: string[] }

export type Section = [heading: string, rows: string[]];
export interface Explanation { title: string; proved: boolean; summary: string[]; passages: Section[]; sections: Section[] }
export interface Answer extends Explanation {
  first: Drawing;
  steps: { steps: string[]; remark: string; scene: Omit<Scene, "edition">; marks: Marks & { part: string | null } }[];
}

export interface Option extends Drawing { label: string; steps: string[]; reasons: string[] }
export interface Lesson { at: number; letter: string; heading: string; cost: string; played: Option; better: Option; note: string; scene: Scene }

// What is marked on a picture. marks.py makes the marks of a move from its events.

/**
 * A look is a class: "played", "best" or "other" for a walk, a ghost or a badge, and "changed",
 * "selected", "advised" or "faulty" for a light.
 * @typedef {object} Marks
 * @property {Record<string, string>} lit the look of each spot that is lit
 * @property {Record<string, { text: string, look: string }>} badges by spot
 * @property {{ path: string[], flight?: string | null, look: string }[]} walks
 * @property {{ spot: string, arms: number, look: string }[]} ghosts roads that are not drawn yet
 */

/** @returns {Marks} */
export const noMarks = () => ({ lit: {}, badges: {}, walks: [], ghosts: [] });

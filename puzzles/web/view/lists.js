/** @template T @param {Iterable<T>} things */
export const distinct = (things) => [...new Set(things)];

/** @param {number[]} numbers */
export const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

/** @param {number} count */
export const range = (count, from = 0) => Array.from({ length: count }, (_, at) => from + at);

/**
 * Names come from users' editions, and one may be "constructor".
 * @template T @param {Record<string, T>} table @param {string} key
 */
export const entryOf = (table, key) => (Object.hasOwn(table, key) ? table[key] : undefined);

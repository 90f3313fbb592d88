// What the reader has chosen. Each part of the page watches the fields that it shows.
/** @import { Finding, GameMap, Place } from "atlas/atlas.js" */

export const state = {
    /** @type {GameMap | null} The open map; null for the world. */
    map: null,
    /** @type {number | null} The chosen cell of the open map. */
    cell: null,
    /** @type {GameMap | null} The map that the keyboard is on, in the world. */
    chosenMap: null,
    /** @type {Place | null} Under the pointer. */
    hover: null,
    /** @type {Finding | null} */
    finding: null,
    /** @type {PathRecord | null} The solution or dead end that is being played. */
    path: null,
    /** How many steps of the witness or path have been played. A fraction is a step under way. */
    step: 0,
    playing: false,
    /** @type {Set<string>} */
    overlays: new Set(),
};

/** @typedef {keyof typeof state} Field */

/** @type {{fields: Field[], listener: () => void}[]} */
const watchers = [];

/**
 * Calls `listener` now, and whenever one of `fields` changes.
 * @param {Field[]} fields
 * @param {() => void} listener
 */
export function watch(fields, listener) {
    watchers.push({ fields, listener });
    listener();
}

/** @param {Partial<typeof state>} changes */
export function update(changes) {
    const before = { ...state };
    Object.assign(state, changes);
    const due = watchers.filter(({ fields }) => fields.some((f) => state[f] !== before[f]));
    for (const { listener } of due) listener();
}

// A solution or a dead end's witness, part of the way through: where the player is, and with what.
/** @import { Place } from "atlas/atlas.js" */
import { atlas, expand, maps, memo } from "atlas/atlas.js";
import { state } from "atlas/state.js";

const names = atlas.progress?.names ?? [];

const unpack = memo((/** @type {PathRecord} */ path) => ({
    maps: expand(path.maps, path.moves + 1),
    cells: expand(path.cells, path.moves + 1),
}));

/**
 * @param {PathRecord} path
 * @param {number} step
 * @returns {Place}
 */
export function placeAt(path, step) {
    const unpacked = unpack(path);
    return { map: maps[unpacked.maps[step]], cell: unpacked.cells[step] };
}

/** @returns {Map<number, number>} The counts, and then the things' values, at the chosen step. */
function variables() {
    const due = (state.path?.changes ?? []).filter(([step]) => step <= Math.ceil(state.step));
    return new Map(due.map(([, variable, value]) => [variable, value]));
}

/** @returns {string[]} What the player holds, such as "2 key". */
export function inventory() {
    const held = [...variables()].filter(
        ([variable, count]) => variable < names.length && count > 0,
    );
    return held.map(([name, count]) => (count > 1 ? `${count} ${names[name]}` : names[name]));
}

/**
 * @returns {(object: ObjectRecord) => number} 1 for an item that is taken, a lock that is paid and a
 *     hole that is there; 1 + its cell for a boulder; else 0.
 */
export function thingValues() {
    const values = variables();
    return ({ thing }) => (thing === undefined ? 0 : (values.get(names.length + thing) ?? 0));
}

/** @param {PathRecord} path */
export function pathCaption(path) {
    const step = Math.ceil(state.step);
    const { map, cell } = placeAt(path, step);
    const won = path === atlas.progress?.solution;
    const ending = won ? " The game is won." : " Now the game cannot be won.";
    const deed = path.deeds[step] ? `, after ${path.deeds[step]}` : "";
    const verb = step === 0 ? "starts" : "is";
    const where = `${map.name}:${map.coordinates(cell)}`;
    return `The player ${verb} at ${where}${deed}.${step === path.moves ? ending : ""}`;
}

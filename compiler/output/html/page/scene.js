// Which maps are on show and where: the whole world, or one map among its neighbours.
// An open map keeps its place in the world, so that the camera can glide between the two.
/** @import { GameMap, Place } from "atlas/atlas.js" */
import { atlas, maps, memo } from "atlas/atlas.js";
import { state } from "atlas/state.js";

/** @typedef {{map: GameMap, x: number, y: number}} Placement */

/** @type {Box} */
export const worldBox = { x: 0, y: 0, width: atlas.width || 1, height: atlas.height || 1 };

const world = maps.map((map) => ({ map, x: map.record.x, y: map.record.y }));

const neighbourhood = memo((/** @type {GameMap} */ map) => {
    const own = world[map.index];
    const neighbours = map.record.connections.map((connection) => ({
        map: maps[connection.map],
        x: own.x + connection.x,
        y: own.y + connection.y,
    }));
    return [...neighbours.filter((each) => each.map !== map), own];
});

/** @returns {Placement[]} Bottom first. */
export function placements() {
    return state.map ? neighbourhood(state.map) : world;
}

/**
 * @param {{x: number, y: number}} point Of the world.
 * @returns {Place | null}
 */
export function placeAt(point) {
    for (const { map, x, y } of placements().toReversed()) {
        const cell = map.cellAt(Math.floor(point.x - x), Math.floor(point.y - y));
        if (cell !== null) return { map, cell };
    }
    return null;
}

/**
 * @param {GameMap} map
 * @param {number[]} cells
 * @returns {Box} The part of the world that holds them.
 */
export function boxAround(map, cells) {
    let [left, top, right, bottom] = [map.width, map.height, 0, 0];
    for (const { x, y } of cells.map((cell) => map.pointOf(cell))) {
        [left, right] = [Math.min(left, x), Math.max(right, x + 1)];
        [top, bottom] = [Math.min(top, y), Math.max(bottom, y + 1)];
    }
    return {
        x: map.record.x + left,
        y: map.record.y + top,
        width: right - left,
        height: bottom - top,
    };
}

/** The part of the world that a map fills: one that has no art may be mostly void. */
export const filledBox = memo((/** @type {GameMap} */ map) => {
    const drawn = map.profiles.map(({ stamps }) => stamps.length > 0);
    if (map.record.art || !drawn.includes(false) || !drawn.includes(true)) return map.record;
    return boxAround(
        map,
        [...map.cells.keys()].filter((cell) => drawn[map.cells[cell]]),
    );
});

/**
 * The nearest map of the world in a direction, favouring those straight ahead.
 * @param {{x: number, y: number}} from
 * @param {{dx: number, dy: number}} direction Zeros for any.
 * @param {GameMap | null} except
 */
export function mapTowards(from, { dx, dy }, except) {
    /** @type {GameMap | null} */
    let best = null;
    let least = Infinity;
    for (const map of maps) {
        const box = map.record;
        const [x, y] = [box.x + box.width / 2 - from.x, box.y + box.height / 2 - from.y];
        const [ahead, aside] = [x * dx + y * dy, Math.abs(x * dy - y * dx)];
        const cost = Math.hypot(x, y) + 2 * aside;
        if (map !== except && (ahead > 0 || (!dx && !dy)) && cost < least)
            [best, least] = [map, cost];
    }
    return best;
}

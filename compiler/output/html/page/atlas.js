// The compiler's data, unpacked a map at a time as the page needs it.
import { byId } from "atlas/dom.js";

/** @type {AtlasRecord} */
export const atlas = JSON.parse(byId("atlas-data").textContent ?? "");

/** In the order of the compiler's direction bits. */
export const DIRECTIONS = [
    { letter: "U", name: "up", arrow: "↑", dx: 0, dy: -1 },
    { letter: "D", name: "down", arrow: "↓", dx: 0, dy: 1 },
    { letter: "L", name: "left", arrow: "←", dx: -1, dy: 0 },
    { letter: "R", name: "right", arrow: "→", dx: 1, dy: 0 },
];
/** Every way that the player can step. */
export const STEPS = [
    ...DIRECTIONS,
    { letter: "Q", name: "up and left", arrow: "↖", dx: -1, dy: -1 },
    { letter: "C", name: "down and right", arrow: "↘", dx: 1, dy: 1 },
    { letter: "E", name: "up and right", arrow: "↗", dx: 1, dy: -1 },
    { letter: "Z", name: "down and left", arrow: "↙", dx: -1, dy: 1 },
];
/** @type {(level: number, dir: number) => number} A step's bit in a profile. */
export const stepBit = (level, dir) => 1 << (level * 4 + (dir < 4 ? dir : 12 + dir));
export const LEVELS = [0, 1, 2, 3];
/** Whether the player gets to a cell. A gated one takes an ability that the checks did not assume. */
export const REACH = { never: 0, gated: 1, passes: 2, stands: 3 };

/** @typedef {{map: GameMap, cell: number}} Place */
/** @typedef {ReturnType<typeof placeFinding>} Finding */
/** @typedef {ReturnType<typeof unpackProfile>} Profile */
/** @typedef {ReturnType<typeof unpackMove>} Move */

/**
 * @param {Runs} runs
 * @param {number} length
 */
export function expand(runs, length) {
    const values = new Uint32Array(length);
    let at = 0;
    for (const run of runs) {
        if (run < 0) {
            values.fill(values[at - 1], at, at - run);
            at -= run;
        } else {
            values[at++] = run;
        }
    }
    return values;
}

/**
 * Remembers what `make` gives for each key.
 * @template {object} Key
 * @template Value
 * @param {(key: Key) => Value} make
 * @returns {(key: Key) => Value}
 */
export function memo(make) {
    const made = new WeakMap();
    return (key) => {
        if (!made.has(key)) made.set(key, make(key));
        return made.get(key);
    };
}

/**
 * @template Item, Key
 * @param {Iterable<Item>} items
 * @param {(item: Item) => Key} keyOf
 * @returns {Map<Key, Item[]>}
 */
export function groupBy(items, keyOf) {
    const groups = new Map();
    for (const item of items) {
        const key = keyOf(item);
        if (!groups.has(key)) groups.set(key, []);
        groups.get(key).push(item);
    }
    return groups;
}

/** @param {ProfileRecord} record */
function unpackProfile(record) {
    const [glyph, layer, flags, needs, levels, steps, oneWay, reach, stamps, refusals] = record;
    return { glyph, layer, flags, needs, levels, steps, oneWay, reach, stamps, refusals };
}

/** @param {MoveRecord} record */
function unpackMove([cell, level, presses, kind, to, needs, oneWay, landings]) {
    return { cell, level, presses, kind, to, needs, oneWay, landings: landings?.map(placeOf) };
}

/**
 * @param {Landing} landing
 * @returns {Place}
 */
export function placeOf([map, cell]) {
    return { map: maps[map], cell };
}

const unpack = memo((/** @type {GameMap} */ map) => {
    const moves = map.record.moves.map(unpackMove);
    const doors = moves.filter((move) => move.kind === "warp" || move.kind === "return");
    return {
        cells: expand(map.record.cells, map.width * map.height),
        moves,
        movesFrom: groupBy(moves, (move) => move.cell),
        doorsAt: groupBy(doors, (move) => move.to),
        objectsAt: groupBy(map.record.objects, (object) => map.cellAt(object.x, object.y)),
    };
});

/**
 * A finding with each of its places as a cell.
 * @param {FindingRecord} record
 * @param {GameMap} map
 */
function placeFinding(record, map) {
    const cellOf = (/** @type {Spot} */ { x, y }) =>
        (y - map.origin.y) * map.width + x - map.origin.x;
    const { x, y, player, target, witness, fix } = record;
    return {
        ...record,
        map,
        cell: x === null || y === null ? undefined : cellOf({ x, y }),
        cells: record.cells.map(([column, row]) => cellOf({ x: column, y: row })),
        player: player && cellOf(player),
        target: target && cellOf(target),
        actors: (record.actors ?? []).map((actor) => ({ ...actor, cell: cellOf(actor) })),
        witness: witness && {
            entry: cellOf(witness),
            steps: witness.steps.map((step) => ({ ...step, to: cellOf(step) })),
        },
        fix: fix && { ...fix, cell: cellOf(fix) },
    };
}

export class GameMap {
    /**
     * @param {MapRecord} record
     * @param {number} index
     */
    constructor(record, index) {
        this.record = record;
        this.index = index;
        this.name = record.name;
        /** Its name, with its title if it has one. */
        this.label = record.title ? `${record.name} (${record.title})` : record.name;
        this.width = record.width;
        this.height = record.height;
        this.origin = record.origin;
        this.profiles = record.profiles.map(unpackProfile);
        /** @type {Finding[]} */
        this.findings = record.findings.map((finding) => placeFinding(finding, this));
    }

    /** @returns {Uint32Array} Each cell's index into `profiles`. */
    get cells() {
        return unpack(this).cells;
    }

    /** @returns {Move[]} Those that are not plain steps. */
    get moves() {
        return unpack(this).moves;
    }

    /** @returns {Map<number, Move[]>} The warps and returns, by the cell that they leave from. */
    get doors() {
        return unpack(this).doorsAt;
    }

    /**
     * @param {number} x
     * @param {number} y
     * @returns {number | null} Null off the map.
     */
    cellAt(x, y) {
        return x >= 0 && y >= 0 && x < this.width && y < this.height ? y * this.width + x : null;
    }

    /** @param {number} cell */
    pointOf(cell) {
        return { x: cell % this.width, y: Math.floor(cell / this.width) };
    }

    /**
     * @param {Spot} point
     * @returns {string} Such as "3,4", counted as the map's author does.
     */
    spell({ x, y }) {
        return `${x + this.origin.x},${y + this.origin.y}`;
    }

    /** @param {number} cell */
    coordinates(cell) {
        return this.spell(this.pointOf(cell));
    }

    /**
     * The reverse of `coordinates`.
     * @param {string} x
     * @param {string} y
     */
    cellSpelt(x, y) {
        return this.cellAt(Number(x) - this.origin.x, Number(y) - this.origin.y);
    }

    /** @param {number} cell */
    profile(cell) {
        return this.profiles[this.cells[cell]];
    }

    /**
     * @param {number} cell
     * @returns {Move[]}
     */
    movesFrom(cell) {
        return unpack(this).movesFrom.get(cell) ?? [];
    }

    /**
     * @param {number} cell
     * @returns {ObjectRecord[]}
     */
    objectsAt(cell) {
        return unpack(this).objectsAt.get(cell) ?? [];
    }

    /**
     * @param {number} cell
     * @returns {Place[]} Where a warp on it may lead.
     */
    landingsFrom(cell) {
        const taken = this.doors.get(cell)?.flatMap((move) => move.landings ?? []) ?? [];
        if (taken.length) return taken;
        return this.objectsAt(cell).flatMap(({ landing }) => (landing ? [placeOf(landing)] : []));
    }

    /** @returns {{cell: number, to: Place}[]} One warp for each map that warps lead to. */
    get exits() {
        const all = [...this.doors.keys()].flatMap((cell) =>
            this.landingsFrom(cell).map((to) => ({ cell, to })),
        );
        return [...groupBy(all, ({ to }) => to.map).values()].map(([first]) => first);
    }

    /** @param {number} walker */
    walkerObject(walker) {
        return this.record.objects[this.record.walkers[walker].object];
    }
}

export const maps = atlas.maps.map((record, index) => new GameMap(record, index));
export const mapsByName = new Map(maps.map((map) => [map.name, map]));

const SEVERITIES = ["error", "warning", "note"];
const CODES = Object.keys(atlas.codes);

/**
 * @param {Finding | FindingRecord} a
 * @param {Finding | FindingRecord} b
 */
function worstFirst(a, b) {
    const bySeverity = SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
    return bySeverity || CODES.indexOf(a.code) - CODES.indexOf(b.code);
}

/** Those on maps: worst first, then by code, then by map. */
export const findings = maps.flatMap((map) => map.findings).sort(worstFirst);

/** The same, with those of no map. */
export const allFindings = [...atlas.findings, ...findings].sort(worstFirst);

// Draws where the player and the walkers can go, and the moves that cannot be undone.
/** @import { GameMap } from "atlas/atlas.js" */
/** @import { Frame } from "atlas/paint.js" */
import { expand, LEVELS, memo, REACH, stepBit, STEPS } from "atlas/atlas.js";
import {
    addArrow,
    COLOURS,
    crosses,
    DETAIL_SCALE,
    strokeEdged,
    texture,
    WALKER_COLOURS,
} from "atlas/paint.js";
import { allOf, Chunks, Shape, shapeWhere } from "atlas/shape.js";

export const TEXTURES = {
    reached: texture(COLOURS.reach, 0.1, "plain"),
    gated: texture(COLOURS.gated, 0.25, "falling"),
    unreached: texture(COLOURS.ink, 0.55, "rising", null),
    oneWay: texture(COLOURS.oneWay, 0, "plain"),
    stuck: WALKER_COLOURS.map(crosses),
    territories: WALKER_COLOURS.map((colour) => texture(colour, 0.3, "dots")),
};

const reachShapes = memo((/** @type {GameMap} */ map) => [
    shapeWhere(map, ({ reach }) => reach === REACH.never, TEXTURES.unreached),
    shapeWhere(map, ({ reach }) => reach === REACH.gated, TEXTURES.gated),
    shapeWhere(map, ({ reach }) => reach >= REACH.passes, TEXTURES.reached),
]);

/** @param {Frame} frame */
export function drawReach(frame) {
    for (const shape of reachShapes(frame.map)) shape.draw(frame);
}

const oneWaySteps = memo(
    (/** @type {GameMap} */ map) =>
        new Chunks(allOf(map), (chunk) => {
            const arrows = new Path2D();
            for (let y = chunk.y; y < chunk.y + chunk.height; y++) {
                for (let x = chunk.x; x < chunk.x + chunk.width; x++) {
                    const { oneWay } = map.profile(y * map.width + x);
                    if (!oneWay) continue;
                    STEPS.forEach(({ dx, dy }, dir) => {
                        if (LEVELS.some((level) => oneWay & stepBit(level, dir))) {
                            addArrow(arrows, { x, y }, { x: x + dx, y: y + dy }, 0.25);
                        }
                    });
                }
            }
            return arrows;
        }),
);

const oneWayLeaps = memo((/** @type {GameMap} */ map) => {
    const arrows = new Path2D();
    for (const { cell, to, oneWay } of map.moves) {
        if (oneWay) addArrow(arrows, map.pointOf(cell), map.pointOf(to), 0.15);
    }
    return arrows;
});

const oneWayCells = memo((/** @type {GameMap} */ map) =>
    shapeWhere(map, ({ oneWay }) => oneWay, TEXTURES.oneWay),
);

/** @param {Frame} frame */
export function drawOneWay(frame) {
    const { map, scale } = frame;
    const arrows = new Path2D(oneWayLeaps(map));
    if (scale < DETAIL_SCALE) oneWayCells(map).draw(frame);
    else for (const chunk of oneWaySteps(map).within(frame.seen)) arrows.addPath(chunk);
    strokeEdged(frame, arrows, COLOURS.oneWay, Math.min(Math.max(scale / 11, 1), 3.5));
}

/** Each territory of a map as two shapes. */
export const territoriesOf = memo((/** @type {GameMap} */ map) =>
    map.record.territories.map((box, index) => {
        const masks = expand(box.masks, box.width * box.height);
        /** @type {(least: number) => (x: number, y: number) => boolean} */
        const from = (least) => (x, y) => masks[(y - box.y) * box.width + x - box.x] >= least;
        const colour = index % WALKER_COLOURS.length;
        return {
            all: new Shape(box, from(1), TEXTURES.territories[colour]),
            stuck: masks.includes(2) ? new Shape(box, from(2), TEXTURES.stuck[colour]) : null,
        };
    }),
);

/**
 * @param {Frame} frame
 * @param {number[]} walkers
 */
export function drawTerritories(frame, walkers) {
    const { map } = frame;
    const indices = new Set(walkers.map((walker) => map.record.walkers[walker].territory));
    const territories = [...indices].map((index) => territoriesOf(map)[index]);
    for (const { all } of territories) all.draw(frame);
    for (const { stuck } of territories) stuck?.draw(frame);
}

// Draws a map itself: its art, its cells as symbols, or one over the other.
/** @import { GameMap } from "atlas/atlas.js" */
/** @import { Frame } from "atlas/paint.js" */
/** @import { Look } from "atlas/symbols.js" */
import { pictureOf } from "atlas/art.js";
import { memo } from "atlas/atlas.js";
import { COLOURS, texture } from "atlas/paint.js";
import { allOf, Chunks, eachRun, raster, shapeWhere } from "atlas/shape.js";
import { state } from "atlas/state.js";
import { lookOf, SYMBOL_SIDE } from "atlas/symbols.js";

/** CSS pixels a cell below which a symbol is only its colour. */
const SYMBOL_SCALE = 8;

const lookFinder = memo((/** @type {GameMap} */ { cells, profiles, width }) => {
    const looks = profiles.map(({ stamps }) => lookOf(stamps));
    return (/** @type {number} */ x, /** @type {number} */ y) => looks[cells[y * width + x]];
});

const distantLayers = memo((/** @type {GameMap} */ map) => {
    const lookAt = lookFinder(map);
    return raster(allOf(map), (x, y) => lookAt(x, y).pixel).canvas;
});

const closeLayers = memo(
    (/** @type {GameMap} */ map) =>
        new Chunks(allOf(map), (chunk) => {
            /** @type {Map<Look, Path2D>} */
            const areas = new Map();
            eachRun(chunk, lookFinder(map), (look, x, y, width) => {
                if (!areas.has(look)) areas.set(look, new Path2D());
                areas.get(look)?.rect(x, y, width, 1);
            });
            return areas;
        }),
);

const floors = memo((/** @type {GameMap} */ map) =>
    shapeWhere(map, ({ layer }) => layer, {
        flat: COLOURS.ink,
        pattern: null,
        outline: COLOURS.ink,
    }),
);

/** What is left with both art and layers off. */
const floorPlan = memo((/** @type {GameMap} */ map) =>
    shapeWhere(map, ({ layer }) => layer, texture(COLOURS.note, 0.2, "plain")),
);

/**
 * @param {Frame} frame
 * @param {boolean} overArt
 */
function drawLayers(frame, overArt) {
    const { ctx, map, scale, seen } = frame;
    const pixels = scale * devicePixelRatio;
    if (scale < SYMBOL_SCALE) {
        ctx.imageSmoothingEnabled = pixels < 1;
        ctx.globalAlpha = overArt ? 0.6 : 1;
        ctx.drawImage(distantLayers(map), 0, 0);
        ctx.globalAlpha = 1;
        return;
    }
    ctx.imageSmoothingEnabled = pixels < SYMBOL_SIDE;
    for (const areas of closeLayers(map).within(seen)) {
        for (const [look, area] of areas) {
            ctx.fillStyle = overArt ? look.overArt : look.alone;
            ctx.fill(area);
        }
    }
    if (scale >= SYMBOL_SCALE * 2) floors(map).draw(frame);
}

/** @param {GameMap} map */
export function showsLayers(map) {
    return state.overlays.has("layers") || !map.record.art;
}

/** @param {Frame} frame */
export function drawGround(frame) {
    const { ctx, map } = frame;
    const pixels = frame.scale * devicePixelRatio;
    const box = state.overlays.has("art") ? map.record.art : undefined;
    const picture = box && pictureOf(map, pixels);
    if (picture) {
        ctx.imageSmoothingEnabled = pixels < picture.width / box.width;
        ctx.drawImage(picture, box.x, box.y, box.width, box.height);
    } else {
        ctx.fillStyle = COLOURS.plate;
        ctx.fillRect(0, 0, map.width, map.height);
    }
    if (showsLayers(map)) drawLayers(frame, Boolean(picture));
    else if (!box) floorPlan(map).draw(frame);
    ctx.imageSmoothingEnabled = false;
}

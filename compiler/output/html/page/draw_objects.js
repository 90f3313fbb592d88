// Draws what stands on a map: sprites, symbols for things that have none, and marks on warps.
/** @import { GameMap } from "atlas/atlas.js" */
/** @import { Frame, Point } from "atlas/paint.js" */
import { sprites } from "atlas/art.js";
import { memo } from "atlas/atlas.js";
import { showsLayers } from "atlas/draw_ground.js";
import { COLOURS, inView } from "atlas/paint.js";
import { drawSymbol, SYMBOL_SIDE } from "atlas/symbols.js";

/** CSS pixels a cell below which symbols would hide the map, and sprites are specks. */
const SYMBOL_SCALE = 8;
const SPRITE_SCALE = 3;

const WARP = new Path2D("M.5.28.72.5.5.72.28.5z");
const WAY_OUT = new Path2D("M.5.22.78.5.5.78.22.5zM.5.38.38.5.5.62.62.5z");

/**
 * @param {Frame} frame
 * @param {Point} point
 * @param {boolean} leads Whether it can be followed.
 */
export function drawWarp({ ctx }, { x, y }, leads) {
    ctx.save();
    ctx.translate(x, y);
    ctx.fillStyle = leads ? COLOURS.warp : COLOURS.paper;
    ctx.strokeStyle = COLOURS.ink;
    ctx.lineWidth = 0.07;
    ctx.fill(leads ? WARP : WAY_OUT, "evenodd");
    ctx.stroke(leads ? WARP : WAY_OUT);
    ctx.restore();
}

/**
 * @param {Frame} frame
 * @param {number} symbol
 * @param {Point} point
 * @param {number} side In cells, from the cell's top left.
 */
export function drawFigure({ ctx, scale }, symbol, { x, y }, side = 1) {
    ctx.imageSmoothingEnabled = scale * side * devicePixelRatio < SYMBOL_SIDE;
    drawSymbol(ctx, [symbol], true, { x, y, width: side, height: side });
    ctx.imageSmoothingEnabled = false;
}

/**
 * Draws an object's sprite, or else its symbol, as if it stood on `point`.
 * @param {Frame} frame
 * @param {ObjectRecord} object
 * @param {Point} point
 */
export function drawObject(frame, object, point) {
    const { ctx, scale, map } = frame;
    const { sprite, symbol, kind } = object;
    if (sprite) {
        const image = sprites[sprite.image];
        const [x, y] = [sprite.x + point.x - object.x, sprite.y + point.y - object.y];
        ctx.imageSmoothingEnabled = scale * devicePixelRatio < image.width / sprite.width;
        ctx.drawImage(image, x, y, sprite.width, sprite.height);
        ctx.imageSmoothingEnabled = false;
    } else if (symbol && scale >= SYMBOL_SCALE) {
        // The art has its own signs and chests, which a smaller symbol leaves in sight.
        drawFigure(frame, symbol, point, kind === "npc" || showsLayers(map) ? 1 : 0.5);
    }
}

const warpsOf = memo((/** @type {GameMap} */ map) => {
    const placed = map.record.objects.filter(({ kind }) => kind === "warp");
    const cells = [...map.doors.keys(), ...placed.flatMap(({ x, y }) => map.cellAt(x, y) ?? [])];
    return [...new Set(cells)].map((cell) => ({
        ...map.pointOf(cell),
        leads: map.landingsFrom(cell).length > 0,
    }));
});

/**
 * @param {Frame} frame
 * @param {ObjectRecord[]} except
 */
export function drawObjects(frame, except) {
    const { map, scale } = frame;
    if (scale < SPRITE_SCALE) return;
    if (scale >= SYMBOL_SCALE && !showsLayers(map)) {
        for (const warp of warpsOf(map)) if (inView(frame, warp)) drawWarp(frame, warp, warp.leads);
    }
    for (const object of map.record.objects) {
        if (inView(frame, object) && !except.includes(object)) drawObject(frame, object, object);
    }
}

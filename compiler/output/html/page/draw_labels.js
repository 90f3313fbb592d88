// What lies over the maps at a fixed size: their names, less any that would collide, and in the
// world the lines along which one map's warps lead.
/** @import { GameMap, Place } from "atlas/atlas.js" */
/** @import { Placement } from "atlas/scene.js" */
import { atlas, memo } from "atlas/atlas.js";
import { camera, canvas } from "atlas/camera.js";
import { COLOURS, drawTag, FONT, overlap, strokeEdged, TAG_HEIGHT, tagWidth } from "atlas/paint.js";
import { boxAround } from "atlas/scene.js";
import { state } from "atlas/state.js";

/** A map smaller than this many pixels goes unnamed. */
const MIN_SIDE = 26;
/** Pixels a cell at which the gaps between maps can hold a name, and those between groups a title. */
const CLOSE_SCALE = 8;
const TITLE_SCALE = 2;

const nameWidth = memo((/** @type {GameMap} */ { label }) =>
    tagWidth(/** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")), label),
);

/**
 * Above a map that stands alone, once the gap there is large enough. Else on the part that is in
 * view: in its middle from afar, and out of the way at its top from close up.
 * @param {Placement} placement
 * @returns {Box | null}
 */
function labelBox({ map, x, y }) {
    const { scale } = camera.view;
    const box = camera.toCanvas({ x, y, width: map.width, height: map.height });
    const [width, height] = [nameWidth(map), TAG_HEIGHT];
    const stitched = state.map || atlas.islands[map.record.island].stitched;
    const picked = map === (state.hover?.map ?? state.chosenMap);
    const room = stitched ? Math.max(box.width, box.height) * 3 : box.width + 3 * scale;
    if (!picked && (Math.max(box.width, box.height) < MIN_SIDE || width > room)) return null;

    const [left, right] = [Math.max(box.x, 0), Math.min(box.x + box.width, canvas.clientWidth)];
    const [top, bottom] = [Math.max(box.y, 0), Math.min(box.y + box.height, canvas.clientHeight)];
    const middle = (top + bottom - height) / 2;
    const inside = stitched && (state.map || scale < CLOSE_SCALE) ? middle : top + 3;
    const above = !stitched && (scale >= CLOSE_SCALE || width > room);
    return {
        x: Math.max(Math.min((left + right - width) / 2, canvas.clientWidth - width), 0),
        y: above ? Math.max(box.y - height - 1, 3) : inside,
        width,
        height,
    };
}

/**
 * A name steps aside for a badge. Where it cannot, it lies on top, so that it can be read.
 * @param {Box} box
 * @param {Box[]} badges
 */
function clearOf(box, badges) {
    const places = [0, -1, 1].map((rows) => ({ ...box, y: box.y + rows * box.height }));
    return places.find((place) => !badges.some((badge) => overlap(place, badge))) ?? box;
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Box[]} taken
 */
function drawIslandTitles(ctx, taken) {
    const size = Math.round(Math.min(Math.max(camera.view.scale * 3, 11), 20));
    ctx.font = `700 ${size}px ${FONT}`;
    ctx.textAlign = "left";
    ctx.textBaseline = "top";
    ctx.fillStyle = COLOURS.note;
    for (const island of atlas.islands) {
        if (!island.title) continue;
        const { x, y, width } = camera.toCanvas(island);
        const box = {
            x,
            y: y + Math.max(atlas.titleHeight - 0.5, 0) * camera.view.scale - size,
            width: ctx.measureText(island.title).width,
            height: size,
        };
        if (box.width > width * 1.2 || taken.some((other) => overlap(box, other))) continue;
        ctx.fillText(island.title, box.x, box.y);
        taken.push(box);
    }
}

/**
 * @param {CanvasRenderingContext2D} ctx In CSS pixels.
 * @param {Placement[]} visible
 * @param {Box[]} badges
 */
export function drawLabels(ctx, visible, badges) {
    /** @type {Box[]} */
    const taken = [];
    if (!state.map && camera.view.scale >= TITLE_SCALE) drawIslandTitles(ctx, taken);
    const picked = state.hover?.map ?? state.chosenMap;
    const named = visible.filter(({ map }) => map !== state.map);
    const labels = named.map((placement) => {
        const box = labelBox(placement);
        return { map: placement.map, box: box && clearOf(box, badges) };
    });
    for (const { map, box } of labels) {
        if (!box || taken.some((other) => overlap(box, other))) continue;
        drawTag(ctx, map.label, box, COLOURS.paper);
        taken.push(box);
    }
    for (const { map, box } of labels) {
        if (box && map === picked) drawTag(ctx, map.label, box, COLOURS.ink, COLOURS.accent);
    }
}

/** @param {Place} place */
function middleOf({ map, cell }) {
    const { x, y, width, height } = camera.toCanvas(boxAround(map, [cell]));
    return { x: x + width / 2, y: y + height / 2 };
}

/**
 * From afar these are all of the picked map's warps; from close up, only the one pointed at.
 * @param {CanvasRenderingContext2D} ctx In CSS pixels.
 */
export function drawRoads(ctx) {
    const { hover, chosenMap } = state;
    const map = hover?.map ?? chosenMap;
    if (state.map || !map) return;
    const pointed = hover && map.landingsFrom(hover.cell).map((to) => ({ cell: hover.cell, to }));
    const roads = new Path2D();
    for (const { cell, to } of camera.view.scale < CLOSE_SCALE ? map.exits : (pointed ?? [])) {
        const [start, end] = [middleOf({ map, cell }), middleOf(to)];
        const bend = { x: (end.y - start.y) / 8, y: (start.x - end.x) / 8 };
        roads.moveTo(start.x, start.y);
        roads.quadraticCurveTo(
            (start.x + end.x) / 2 + bend.x,
            (start.y + end.y) / 2 + bend.y,
            end.x,
            end.y,
        );
        roads.rect(end.x - 2, end.y - 2, 4, 4);
    }
    strokeEdged({ ctx, scale: 1 }, roads, COLOURS.warp, 1.5);
}

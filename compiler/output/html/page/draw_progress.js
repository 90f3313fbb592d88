// Draws the spheres over a map, and the player part of the way through a solution or witness.
/** @import { GameMap } from "atlas/atlas.js" */
/** @import { Frame } from "atlas/paint.js" */
import { atlas, expand, groupBy, memo } from "atlas/atlas.js";
import { newCanvas } from "atlas/dom.js";
import { drawFigure, drawObject, drawObjects } from "atlas/draw_objects.js";
import { drawTags } from "atlas/draw_tags.js";
import { COLOURS, strokeEdged } from "atlas/paint.js";
import { placeAt, thingValues } from "atlas/playthrough.js";
import { state } from "atlas/state.js";

const TRAIL_STEPS = 40;
/** Degrees of hue from one sphere to the next, which keeps any few in a row far apart. */
const HUE_STEP = 137.5;

/** @param {number} sphere */
export function sphereColour(sphere) {
    return `hsl(${(150 + sphere * HUE_STEP) % 360} 85% 62%)`;
}

/** By cell: 1 + the sphere in which the player first stands there, or 0. */
export const spheresOf = memo((/** @type {GameMap} */ map) =>
    expand(atlas.progress?.cells[map.index] ?? [], map.width * map.height),
);

const washOf = memo((/** @type {GameMap} */ map) => {
    const wash = newCanvas(map.width, map.height);
    spheresOf(map).forEach((number, cell) => {
        if (number === 0) return;
        const { x, y } = map.pointOf(cell);
        wash.fillStyle = sphereColour(number - 1);
        wash.fillRect(x, y, 1, 1);
    });
    return wash.canvas;
});

const triggersByMap = groupBy(
    (atlas.progress?.spheres ?? []).flatMap(({ triggers }, sphere) =>
        triggers.map((trigger) => ({ ...trigger, sphere })),
    ),
    ({ map }) => map,
);

/** @param {Frame} frame */
export function drawSpheres({ ctx, map }) {
    ctx.imageSmoothingEnabled = false;
    ctx.globalAlpha = 0.55;
    ctx.drawImage(washOf(map), 0, 0);
    ctx.globalAlpha = 1;
}

/**
 * Each trigger's sphere as a number, so that colour is not the only cue.
 * @param {Frame} frame
 */
export function drawSphereTags(frame) {
    const tags = (triggersByMap.get(frame.map.index) ?? []).map(({ cell, gives, sphere }) => ({
        text: `${sphere}: ${gives}`,
        at: frame.map.pointOf(cell),
        colour: COLOURS.ink,
        plate: sphereColour(sphere),
    }));
    drawTags(frame, tags);
}

/**
 * Leaves out what is used up, and puts each boulder where it now is.
 * @param {Frame} frame
 */
function drawThingsInPlay(frame) {
    const valueOf = thingValues();
    const { objects } = frame.map.record;
    const isMissing = (/** @type {ObjectRecord} */ object) =>
        object.kind === "boulder" ||
        (object.kind === "hole" && !valueOf(object)) ||
        ((object.kind === "item" || object.kind === "gate") && valueOf(object) > 0);
    drawObjects(frame, objects.filter(isMissing));
    for (const boulder of objects.filter((each) => each.kind === "boulder" && valueOf(each))) {
        drawObject(frame, boulder, frame.map.pointOf(valueOf(boulder) - 1));
    }
}

/**
 * @param {Frame} frame
 * @param {PathRecord} path
 */
export function drawPlaythrough(frame, path) {
    const { map } = frame;
    const step = Math.ceil(state.step);
    const now = placeAt(path, step);
    if (now.map !== map) return;
    drawThingsInPlay(frame);
    const trail = new Path2D();
    for (let i = step; i >= Math.max(step - TRAIL_STEPS, 0) && placeAt(path, i).map === map; i--) {
        const { x, y } = map.pointOf(placeAt(path, i).cell);
        trail.lineTo(x + 0.5, y + 0.5);
    }
    strokeEdged(frame, trail, COLOURS.accent, 3);
    drawFigure(frame, atlas.symbols.player, map.pointOf(now.cell));
    drawTags(frame, [{ text: "Player", at: map.pointOf(now.cell), colour: COLOURS.accent }]);
}

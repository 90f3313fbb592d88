// Draws the chosen finding as a scene: its cells, its actors with their trails, and its fix.
/** @import { Finding } from "atlas/atlas.js" */
/** @import { Tag } from "atlas/draw_tags.js" */
/** @import { Frame, Point } from "atlas/paint.js" */
/** @import { Actor } from "atlas/witness.js" */
import { atlas, DIRECTIONS } from "atlas/atlas.js";
import { shapeOf } from "atlas/draw_findings.js";
import { drawFigure, drawObject } from "atlas/draw_objects.js";
import { drawTags } from "atlas/draw_tags.js";
import { addArrow, COLOURS, strokeEdged } from "atlas/paint.js";
import { state } from "atlas/state.js";
import { castAt } from "atlas/witness.js";

const FIX_WORDS = { connector: "connector", block: "block", axis: "one axis", home: "new home" };
/** In cells: walkers' trails run beside the player's, and not over it. */
const TRAIL_SHIFT = 0.14;

/** @param {Actor} actor */
function colourOf({ isPlayer }) {
    return isPlayer ? COLOURS.accent : COLOURS.npc;
}

/**
 * @param {Path2D} path
 * @param {Point} cell
 */
function addFrame(path, { x, y }) {
    path.roundRect(x + 0.04, y + 0.04, 0.92, 0.92, 0.15);
}

/**
 * @param {Frame} frame
 * @param {NonNullable<Finding["fix"]>} fix
 * @returns {Tag}
 */
function drawFix(frame, fix) {
    const { map } = frame;
    const at = map.pointOf(fix.cell);
    const marks = new Path2D();
    addFrame(marks, at);
    if (fix.kind === "home" && fix.walker !== undefined) {
        addArrow(marks, map.pointOf(map.record.walkers[fix.walker].home), at, 0.3);
    }
    DIRECTIONS.forEach(({ name, dx, dy }) => {
        const end = { x: at.x + dx * 1.7, y: at.y + dy * 1.7 };
        if (fix.movement?.includes(name)) addArrow(marks, at, end, 0.5);
    });
    strokeEdged(frame, marks, COLOURS.fix, 3);
    return { text: `✓ Fix: ${FIX_WORDS[fix.kind]}`, at, colour: COLOURS.ink, plate: COLOURS.fix };
}

/**
 * @param {Frame} frame
 * @param {Point} at What a pinned walker keeps the player from.
 * @returns {Tag}
 */
function drawTarget(frame, at) {
    const marks = new Path2D();
    addFrame(marks, at);
    strokeEdged(frame, marks, COLOURS.warp, 3);
    return { text: "Target", at, colour: COLOURS.warp };
}

/**
 * A line from a dot where the actor began: solid for the player, and dashed for a walker.
 * @param {Frame} frame
 * @param {Actor} actor
 */
function drawTrail(frame, actor) {
    const { trail, isPlayer } = actor;
    if (trail.length < 2) return;
    const middle = isPlayer ? 0.5 : 0.5 + TRAIL_SHIFT;
    const [line, dot] = [new Path2D(), new Path2D()];
    for (const { x, y } of trail) line.lineTo(x + middle, y + middle);
    dot.arc(trail[0].x + middle, trail[0].y + middle, 2 / frame.scale, 0, 2 * Math.PI);
    frame.ctx.setLineDash(isPlayer ? [] : [4 / frame.scale, 7 / frame.scale]);
    strokeEdged(frame, line, colourOf(actor), 3);
    frame.ctx.setLineDash([]);
    strokeEdged(frame, dot, colourOf(actor), 6);
}

/**
 * @param {Frame} frame
 * @param {Actor} actor
 * @returns {Tag}
 */
function drawActor(frame, actor) {
    const { name, object, at, isPlayer } = actor;
    const plate = new Path2D();
    addFrame(plate, at);
    frame.ctx.fillStyle = `${colourOf(actor)}c0`;
    if (!isPlayer) frame.ctx.fill(plate);
    if (object?.sprite) drawObject(frame, object, at);
    else drawFigure(frame, atlas.symbols[isPlayer ? "player" : "walker"], at);
    return { text: name, at, colour: colourOf(actor) };
}

/**
 * @param {Frame} frame
 * @param {Finding} finding
 */
export function drawScene(frame, finding) {
    const { ctx, map } = frame;
    const { code, severity, cell, cells, target, fix } = finding;
    if (cell === undefined) return;
    ctx.fillStyle = `${COLOURS.backdrop}48`;
    ctx.fillRect(0, 0, map.width, map.height);
    if (cells.length) shapeOf(finding).draw(frame);

    const cast = castAt(finding, state.step);
    for (const actor of cast) drawTrail(frame, actor);
    const tags = cast.map((actor) => drawActor(frame, actor));
    if (!cast.length) {
        tags.push({
            text: code,
            at: map.pointOf(cell),
            colour: COLOURS.ink,
            plate: COLOURS[severity],
        });
    }
    if (target !== undefined) tags.push(drawTarget(frame, map.pointOf(target)));
    if (fix && !state.playing) tags.push(drawFix(frame, fix));
    drawTags(frame, tags);
}

// Draws findings on their cells, and the chosen one as a scene: its actors, witness and fix.
/** @import { Finding } from "atlas/atlas.js" */
/** @import { Frame, Point } from "atlas/paint.js" */
import { atlas, DIRECTIONS, memo } from "atlas/atlas.js";
import { drawFigure, drawName, drawObject } from "atlas/draw_objects.js";
import {
    addArrow,
    COLOURS,
    drawTag,
    FONT,
    inPixels,
    inView,
    SEVERITY_SIGNS,
    strokeEdged,
    texture,
} from "atlas/paint.js";
import { boxAround } from "atlas/scene.js";
import { Shape } from "atlas/shape.js";
import { state } from "atlas/state.js";
import { castAt } from "atlas/witness.js";

export const FINDING_TEXTURES = {
    error: texture(COLOURS.error, 0.3, "falling"),
    warning: texture(COLOURS.warning, 0.15, "rising"),
    note: texture(COLOURS.note, 0.1, "plain"),
};

const BADGE_RADIUS = 7;
const BADGE_OUTLINES = {
    error: new Path2D("M-3-7h6l4 4v6l-4 4h-6l-4-4v-6z"),
    warning: new Path2D("M0-9 8.5 6.5h-17z"),
    note: new Path2D("M0-6.5a6.5 6.5 0 1 0 .01 0z"),
};

const shapeOf = memo((/** @type {Finding} */ { map, cells, severity }) => {
    const box = boxAround(map, cells);
    const covered = new Set(cells);
    return new Shape(
        { ...box, x: box.x - map.record.x, y: box.y - map.record.y },
        (x, y) => covered.has(y * map.width + x),
        FINDING_TEXTURES[severity],
    );
});

/**
 * Draws a severity's sign about the origin, in CSS pixels.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Finding["severity"]} severity
 */
export function drawBadge(ctx, severity) {
    ctx.strokeStyle = COLOURS.ink;
    ctx.lineWidth = 3;
    ctx.stroke(BADGE_OUTLINES[severity]);
    ctx.fillStyle = COLOURS[severity];
    ctx.fill(BADGE_OUTLINES[severity]);
    ctx.font = `800 11px ${FONT}`;
    ctx.textAlign = "center";
    ctx.textBaseline = "middle";
    ctx.fillStyle = COLOURS.ink;
    ctx.fillText(SEVERITY_SIGNS[severity], 0, severity === "warning" ? 1.5 : 0.5);
}

/**
 * Lesser findings are drawn only from closer, lest they bury the map and the errors. Notes can
 * cover half a map, so only a chosen one shows its cells.
 * @param {Frame} frame
 * @param {Finding} finding
 */
function drawFinding(frame, finding) {
    const { severity, cell, cells } = finding;
    const chosen = finding === state.finding;
    const least = { error: 0, warning: state.map ? 0 : 6, note: 12 }[severity];
    if (!chosen && frame.scale < least) return;
    if (cells.length && (chosen || severity !== "note")) shapeOf(finding).draw(frame);
    if (cell === undefined || chosen || (severity === "warning" && frame.scale < 6)) return;
    const point = frame.map.pointOf(cell);
    const inset = Math.min(BADGE_RADIUS / 2 / frame.scale, 0.5);
    if (!inView(frame, point)) return;
    inPixels(frame, { x: point.x + 1 - inset, y: point.y + inset }, () =>
        drawBadge(frame.ctx, severity),
    );
}

/** @param {Frame} frame */
export function drawFindings(frame) {
    for (const finding of frame.map.findings.toReversed()) drawFinding(frame, finding);
}

/**
 * @param {Frame} frame
 * @param {NonNullable<Finding["fix"]>} fix
 */
function drawFix(frame, fix) {
    const { map, ctx } = frame;
    const at = map.pointOf(fix.cell);
    const marks = new Path2D();
    marks.roundRect(at.x + 0.04, at.y + 0.04, 0.92, 0.92, 0.15);
    if (fix.kind === "home" && fix.walker !== undefined) {
        addArrow(marks, map.pointOf(map.record.walkers[fix.walker].home), at, 0.3);
    }
    DIRECTIONS.forEach(({ dx, dy }, dir) => {
        const end = { x: at.x + dx * 1.7, y: at.y + dy * 1.7 };
        if (fix.kind === "axis" && (fix.dirs >> dir) & 1) addArrow(marks, at, end, 0.5);
    });
    strokeEdged(frame, marks, COLOURS.fix, 3);
    const words = { connector: "connector", block: "block", axis: "one axis", home: "new home" };
    inPixels(frame, { x: at.x + 0.5, y: at.y + 1 }, () =>
        drawTag(ctx, `✓ Fix: ${words[fix.kind]}`, { x: 0, y: 13 }, COLOURS.ink, COLOURS.fix),
    );
}

/**
 * @param {Frame} frame
 * @param {Point[]} trail
 * @param {string} colour
 * @param {boolean} dashed
 */
function drawTrail(frame, trail, colour, dashed) {
    const path = new Path2D();
    for (const { x, y } of trail) path.lineTo(x + 0.5, y + 0.5);
    frame.ctx.setLineDash(dashed ? [0.1, 0.23] : []);
    strokeEdged(frame, path, colour, 2.5);
    frame.ctx.setLineDash([]);
}

/**
 * @param {Frame} frame
 * @param {Finding} finding
 */
export function drawScene(frame, finding) {
    const { map } = frame;
    const cast = castAt(finding, state.step);
    const colourOf = (/** @type {typeof cast[0]} */ actor) =>
        COLOURS[actor.isPlayer ? "accent" : "npc"];
    drawFinding(frame, finding);
    for (const actor of cast) drawTrail(frame, actor.trail, colourOf(actor), !actor.isPlayer);
    for (const { object, at, isPlayer } of cast) {
        if (object?.sprite) drawObject(frame, object, at);
        else drawFigure(frame, atlas.symbols[isPlayer ? "player" : "walker"], at);
    }
    if (finding.fix && !state.playing) drawFix(frame, finding.fix);

    // Of two actors one above the other, the lower has its name beneath it.
    for (const actor of cast) {
        const { x, y } = actor.at;
        const crowded = cast.some(({ at }) => Math.abs(at.x - x) < 3 && at.y < y && at.y > y - 2);
        const beside =
            actor.isPlayer &&
            cast.some(({ at }) => at !== actor.at && at.y === y && Math.abs(at.x - x) < 4);
        const drop = crowded || beside ? 1 + 22 / frame.scale : 0;
        drawName(frame, actor.name, { x, y: y + drop }, colourOf(actor));
    }
    if (!cast.length && finding.cell !== undefined) {
        drawName(frame, finding.code, map.pointOf(finding.cell), COLOURS[finding.severity]);
    }
}

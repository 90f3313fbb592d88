// Draws findings on their cells, and their badges over all else.
/** @import { Finding } from "atlas/atlas.js" */
/** @import { Frame } from "atlas/paint.js" */
import { findings, memo } from "atlas/atlas.js";
import { COLOURS, FONT, inPixels, inView, SEVERITY_SIGNS, texture } from "atlas/paint.js";
import { boxAround } from "atlas/scene.js";
import { Shape } from "atlas/shape.js";

export const FINDING_TEXTURES = {
    error: texture(COLOURS.error, 0.3, "falling"),
    warning: texture(COLOURS.warning, 0.15, "rising"),
    note: texture(COLOURS.note, 0.1, "plain"),
};

const MAX_DISTANT_WARNINGS = 100;
const serious = findings.filter(({ severity }) => severity !== "note");
const onlyAFewWarnings =
    serious[0]?.severity === "warning" && serious.length <= MAX_DISTANT_WARNINGS;
/** CSS pixels a cell from which each is drawn, lest the lesser ones bury the map and the worst. */
const LEAST_SCALES = { error: 0, warning: onlyAFewWarnings ? 0 : 6, note: 12 };

const BADGE_RADIUS = 7;
const BADGE_OUTLINES = {
    error: new Path2D("M-3-7h6l4 4v6l-4 4h-6l-4-4v-6z"),
    warning: new Path2D("M0-9 8.5 6.5h-17z"),
    note: new Path2D("M0-6.5a6.5 6.5 0 1 0 .01 0z"),
};

export const shapeOf = memo((/** @type {Finding} */ { map, cells, severity }) => {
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
 * @param {Frame} frame
 * @returns {Finding[]} The worst last.
 */
function shownIn({ map, scale }) {
    return map.findings.filter(({ severity }) => scale >= LEAST_SCALES[severity]).reverse();
}

/**
 * Notes can cover half a map, so theirs show only when one is chosen.
 * @param {Frame} frame
 */
export function drawFindingCells(frame) {
    for (const finding of shownIn(frame)) {
        if (finding.cells.length && finding.severity !== "note") shapeOf(finding).draw(frame);
    }
}

/**
 * @param {Frame} frame
 * @returns {Box[]} Where they are, in CSS pixels.
 */
export function drawBadges(frame) {
    const boxes = [];
    const inset = Math.min(BADGE_RADIUS / 2 / frame.scale, 0.5);
    for (const { cell, severity } of shownIn(frame)) {
        const point = cell === undefined ? null : frame.map.pointOf(cell);
        if (!point || !inView(frame, point)) continue;
        const at = { x: point.x + 1 - inset, y: point.y + inset };
        inPixels(frame, at, () => drawBadge(frame.ctx, severity));
        const { x, y } = frame.ctx.getTransform().transformPoint(at);
        const [left, top] = [x, y].map((pixels) => pixels / devicePixelRatio - BADGE_RADIUS);
        boxes.push({ x: left, y: top, width: 2 * BADGE_RADIUS, height: 2 * BADGE_RADIUS });
    }
    return boxes;
}

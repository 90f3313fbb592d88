// Colours, patterns and the few strokes that every drawing shares. Each colour comes with a pattern
// or a shape of its own, so that none is needed to read the map.
/** @import { GameMap } from "atlas/atlas.js" */
import { newCanvas } from "atlas/dom.js";

/**
 * One map's part of a frame. The context is scaled so that a unit is a cell of that map.
 * @typedef {object} Frame
 * @property {CanvasRenderingContext2D} ctx
 * @property {GameMap} map
 * @property {number} scale CSS pixels a cell.
 * @property {Box} seen The cells in view.
 */

/** @typedef {{x: number, y: number}} Point */

/** CSS pixels a cell below which only flat colour is drawn. */
export const DETAIL_SCALE = 5;
export const FONT = "system-ui, -apple-system, 'Segoe UI', Roboto, sans-serif";

export const COLOURS = {
    backdrop: "#0e131b",
    plate: "#181f2b",
    ink: "#10141c",
    paper: "#ffffff",
    accent: "#ffd166",
    warp: "#7cc7ff",
    reach: "#5dfdcb",
    gated: "#3d8bff",
    oneWay: "#ffe14d",
    fix: "#4ade80",
    npc: "#f9a8d4",
    error: "#ff5c68",
    warning: "#ffb020",
    note: "#9db7d8",
};
export const WALKER_COLOURS = ["#d98cff", "#38d9f5", "#ff9f5a", "#b6f04a", "#ff8cc6", "#f5f0e6"];
export const SEVERITY_SIGNS = { error: "×", warning: "!", note: "i" };

const WEAVE_SIZE = 16;
/** @type {Record<string, (x: number, y: number) => boolean>} Which pixels of a cell are inked. */
const WEAVES = {
    plain: () => false,
    rising: (x, y) => (x + y) % 8 < 1,
    falling: (x, y) => (x - y + WEAVE_SIZE) % 8 < 2,
    dots: (x, y) => x % 8 >= 3 && x % 8 < 5 && y % 8 >= 3 && y % 8 < 5,
};

/**
 * A pattern that repeats a square image once a cell.
 * @param {CanvasRenderingContext2D} square
 */
export function cellPattern(square) {
    const pattern = /** @type {CanvasPattern} */ (square.createPattern(square.canvas, "repeat"));
    pattern.setTransform(new DOMMatrix().scale(1 / square.canvas.width));
    return pattern;
}

/** @typedef {{flat: string, pattern: CanvasPattern | null, outline: string | null}} Texture */

/**
 * @param {string} colour
 * @param {number} opacity Of the wash under the weave.
 * @param {keyof typeof WEAVES} weave
 * @param {string | null} outline
 * @returns {Texture}
 */
export function texture(colour, opacity, weave, outline = colour) {
    const square = newCanvas(WEAVE_SIZE, WEAVE_SIZE);
    square.fillStyle = colour;
    for (let y = 0; y < WEAVE_SIZE; y++) {
        for (let x = 0; x < WEAVE_SIZE; x++) {
            square.globalAlpha = WEAVES[weave](x, y) ? 0.9 : opacity;
            square.fillRect(x, y, 1, 1);
        }
    }
    return { flat: colour, pattern: cellPattern(square), outline };
}

/**
 * A cross on each cell, edged so that it shows on any art.
 * @param {string} colour
 * @returns {Texture}
 */
export function crosses(colour) {
    const square = newCanvas(WEAVE_SIZE * 4, WEAVE_SIZE * 4);
    square.scale(square.canvas.width, square.canvas.height);
    square.lineCap = "round";
    strokeEdged({ ctx: square, scale: 24 }, new Path2D("M.3.3.7.7M.7.3.3.7"), colour, 2.5);
    return { flat: COLOURS.ink, pattern: cellPattern(square), outline: null };
}

/**
 * Strokes a path over a dark edge, so that it shows on any art.
 * @param {Pick<Frame, "ctx" | "scale">} frame
 * @param {Path2D} path
 * @param {string} colour
 * @param {number} width In CSS pixels.
 */
export function strokeEdged({ ctx, scale }, path, colour, width) {
    ctx.strokeStyle = COLOURS.ink;
    ctx.lineWidth = (width + 2) / scale;
    if (colour !== COLOURS.ink) ctx.stroke(path);
    ctx.strokeStyle = colour;
    ctx.lineWidth = width / scale;
    ctx.stroke(path);
}

/**
 * Adds an arrow between the middles of two cells, drawn `inset` short at each end.
 * @param {Path2D} path
 * @param {Point} from
 * @param {Point} to
 * @param {number} inset
 */
export function addArrow(path, from, to, inset) {
    const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
    const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
    const [x, y] = [to.x + 0.5 - dx * inset, to.y + 0.5 - dy * inset];
    const barb = 0.2;
    path.moveTo(from.x + 0.5 + dx * inset, from.y + 0.5 + dy * inset);
    path.lineTo(x, y);
    path.moveTo(x - (dx + dy) * barb, y - (dy - dx) * barb);
    path.lineTo(x, y);
    path.lineTo(x - (dx - dy) * barb, y - (dy + dx) * barb);
}

/**
 * @param {Frame} frame
 * @param {Point} point
 */
export function inView({ seen }, { x, y }) {
    const margin = 3;
    const across = x >= seen.x - margin && x < seen.x + seen.width + margin;
    return across && y >= seen.y - margin && y < seen.y + seen.height + margin;
}

/**
 * Runs `draw` with the origin on a point of the map, and a CSS pixel as the unit.
 * @param {Frame} frame
 * @param {Point} point
 * @param {() => void} draw
 */
export function inPixels({ ctx, scale }, { x, y }, draw) {
    ctx.save();
    ctx.translate(x, y);
    ctx.scale(1 / scale, 1 / scale);
    draw();
    ctx.restore();
}

export const TAG_HEIGHT = 18;
const TAG_PADDING = 6;
const TAG_FONT = `600 11.5px ${FONT}`;

/**
 * @param {Box} a
 * @param {Box} b
 */
export function overlap(a, b) {
    return (
        a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height
    );
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {string} text
 */
export function tagWidth(ctx, text) {
    ctx.font = TAG_FONT;
    return ctx.measureText(text).width + 2 * TAG_PADDING;
}

/**
 * Draws text on a rounded plate, in CSS pixels.
 * @param {CanvasRenderingContext2D} ctx
 * @param {string} text
 * @param {Box} box
 * @param {string} colour
 * @param {string} plate
 */
export function drawTag(ctx, text, { x, y, width, height }, colour, plate = "#10141ce0") {
    ctx.font = TAG_FONT;
    ctx.textAlign = "center";
    ctx.textBaseline = "middle";
    ctx.beginPath();
    ctx.roundRect(x, y, width, height, 5);
    ctx.fillStyle = plate;
    ctx.fill();
    ctx.fillStyle = colour;
    ctx.fillText(text, x + width / 2, y + height / 2 + 0.5);
}

// The compiler's symbols, the same as in its annotated pictures. A cell is a stack of them.
import { decode } from "atlas/art.js";
import { atlas, DIRECTIONS } from "atlas/atlas.js";
import { newCanvas } from "atlas/dom.js";
import { cellPattern } from "atlas/paint.js";

/** Symbols are designed facing down. */
const UPRIGHT = DIRECTIONS.findIndex(({ name }) => name === "down");

const sheet = await decode(atlas.symbols.image);
export const SYMBOL_SIDE = sheet.width / atlas.symbols.names.length;

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Stamp} stamp
 * @param {boolean} overArt
 * @param {Box} box
 */
export function drawSymbol(ctx, [symbol, dir = UPRIGHT], overArt, { x, y, width, height }) {
    const [left, top] = [symbol, dir + (overArt ? DIRECTIONS.length : 0)].map(
        (n) => n * SYMBOL_SIDE,
    );
    ctx.drawImage(sheet, left, top, SYMBOL_SIDE, SYMBOL_SIDE, x, y, width, height);
}

/**
 * @param {Stamp[]} stamps
 * @param {boolean} overArt
 */
function stack(stamps, overArt) {
    const square = newCanvas(SYMBOL_SIDE, SYMBOL_SIDE);
    const all = { x: 0, y: 0, width: SYMBOL_SIDE, height: SYMBOL_SIDE };
    for (const stamp of stamps) drawSymbol(square, stamp, overArt, all);
    return square;
}

/** @param {CanvasRenderingContext2D} square */
function averagePixel(square) {
    const { data } = square.getImageData(0, 0, SYMBOL_SIDE, SYMBOL_SIDE);
    const sums = [0, 0, 0, 0];
    data.forEach((value, i) => (sums[i % 4] += value));
    const bytes = Uint8Array.from(sums, (sum) => (sum * 4) / data.length);
    return new Uint32Array(bytes.buffer)[0];
}

/** @typedef {{alone: CanvasPattern, overArt: CanvasPattern, pixel: number}} Look */

/** @type {Map<string, Look>} */
const looks = new Map();

/**
 * How to fill cells with a stack, from close up and from afar.
 * @param {Stamp[]} stamps
 * @returns {Look} The same object for equal stacks.
 */
export function lookOf(stamps) {
    const key = stamps.join(" ");
    let look = looks.get(key);
    if (!look) {
        const [alone, overArt] = [stack(stamps, false), stack(stamps, true)];
        look = {
            alone: cellPattern(alone),
            overArt: cellPattern(overArt),
            pixel: averagePixel(alone),
        };
        looks.set(key, look);
    }
    return look;
}

/**
 * A new element that shows a stack.
 * @param {Stamp[]} stamps
 */
export function swatch(stamps) {
    const { canvas } = stack(stamps, false);
    canvas.className = "swatch";
    return canvas;
}

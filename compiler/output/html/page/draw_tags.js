// Writes names beside cells, each on the first side where it hides no other name or named cell.
/** @import { Frame, Point } from "atlas/paint.js" */
import { drawTag, inPixels, inView, overlap, TAG_HEIGHT, tagWidth } from "atlas/paint.js";

/** @typedef {{text: string, at: Point, colour: string, plate?: string}} Tag */

/** CSS pixels a cell below which names would hide the map. */
const LEAST_SCALE = 12;
const GAP = 3;

/**
 * @param {Box} cell
 * @param {number} width
 * @returns {Box[]} Above, below, left, right, and then a row further out.
 */
function boxesAround(cell, width) {
    const [x, y] = [cell.x + (cell.width - width) / 2, cell.y + (cell.height - TAG_HEIGHT) / 2];
    const [above, below] = [cell.y - GAP - TAG_HEIGHT, cell.y + cell.height + GAP];
    return [
        { x, y: above },
        { x, y: below },
        { x: cell.x - GAP - width, y },
        { x: cell.x + cell.width + GAP, y },
        { x, y: above - GAP - TAG_HEIGHT },
        { x, y: below + GAP + TAG_HEIGHT },
    ].map((corner) => ({ ...corner, width, height: TAG_HEIGHT }));
}

/**
 * @param {Frame} frame
 * @param {Tag[]} tags The first has first choice.
 */
export function drawTags(frame, tags) {
    const { ctx, scale } = frame;
    if (scale < LEAST_SCALE) return;
    const shown = tags.filter(({ at }) => inView(frame, at));
    const taken = shown.map(({ at }) => ({
        x: at.x * scale,
        y: at.y * scale,
        width: scale,
        height: scale,
    }));
    inPixels(frame, { x: 0, y: 0 }, () =>
        shown.forEach(({ text, colour, plate }, i) => {
            const boxes = boxesAround(taken[i], tagWidth(ctx, text));
            const box = boxes.find((own) => !taken.some((other) => overlap(own, other)));
            if (!box) return;
            taken.push(box);
            drawTag(ctx, text, box, colour, plate);
        }),
    );
}

// A set of cells that can be drawn at any zoom. Close up it is paths, made a chunk at a time as
// they come into view; from afar it is a picture with a pixel a cell. So a frame costs the same on
// a map of any size.
/** @import { GameMap, Profile } from "atlas/atlas.js" */
/** @import { Frame, Texture } from "atlas/paint.js" */
import { newCanvas } from "atlas/dom.js";
import { DETAIL_SCALE, strokeEdged } from "atlas/paint.js";

const CHUNK = 32;

/**
 * What `make` gives for each chunk of a box, made once.
 * @template Value
 */
export class Chunks {
    /** @type {Map<string, Value>} */
    #made = new Map();

    /**
     * @param {Box} box
     * @param {(chunk: Box) => Value} make
     */
    constructor(box, make) {
        this.box = box;
        this.make = make;
    }

    /** @param {Box} seen */
    within(seen) {
        const { box } = this;
        const [right, bottom] = [box.x + box.width, box.y + box.height];
        const first = (/** @type {number} */ low, /** @type {number} */ at) =>
            low + Math.floor(Math.max(at - low, 0) / CHUNK) * CHUNK;
        const values = [];
        for (let y = first(box.y, seen.y); y < Math.min(bottom, seen.y + seen.height); y += CHUNK) {
            for (
                let x = first(box.x, seen.x);
                x < Math.min(right, seen.x + seen.width);
                x += CHUNK
            ) {
                const [width, height] = [Math.min(CHUNK, right - x), Math.min(CHUNK, bottom - y)];
                const key = `${x},${y}`;
                const value = this.#made.get(key) ?? this.make({ x, y, width, height });
                this.#made.set(key, value);
                values.push(value);
            }
        }
        return values;
    }
}

/**
 * Calls `visit` for each run of cells along a row that share a key.
 * @template Key
 * @param {Box} box
 * @param {(x: number, y: number) => Key} keyAt
 * @param {(key: Key, x: number, y: number, width: number) => void} visit
 */
export function eachRun(box, keyAt, visit) {
    const right = box.x + box.width;
    for (let y = box.y; y < box.y + box.height; y++) {
        for (let x = box.x, end = x; x < right; x = end) {
            const key = keyAt(x, y);
            while (end < right && keyAt(end, y) === key) end++;
            visit(key, x, y, end - x);
        }
    }
}

/**
 * A picture with a pixel a cell.
 * @param {Box} box
 * @param {(x: number, y: number) => number} pixelAt The bytes R, G, B and A, as one number.
 */
export function raster(box, pixelAt) {
    const ctx = newCanvas(box.width, box.height);
    const image = ctx.createImageData(box.width, box.height);
    const pixels = new Uint32Array(image.data.buffer);
    for (let y = 0; y < box.height; y++) {
        for (let x = 0; x < box.width; x++)
            pixels[y * box.width + x] = pixelAt(box.x + x, box.y + y);
    }
    ctx.putImageData(image, 0, 0);
    return ctx;
}

export class Shape {
    /** @type {HTMLCanvasElement | null} */
    #distant = null;

    /**
     * @param {Box} box The cells of the map that it may cover.
     * @param {(x: number, y: number) => boolean} covers Asked only within `box`.
     * @param {Texture} look
     */
    constructor(box, covers, look) {
        this.box = box;
        this.covers = covers;
        this.look = look;
        this.chunks = new Chunks(box, (chunk) => this.#trace(chunk));
    }

    /**
     * @param {number} x
     * @param {number} y
     */
    has(x, y) {
        const { box } = this;
        const inside = x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height;
        return inside && this.covers(x, y);
    }

    /** @param {Frame} frame */
    draw(frame) {
        const { ctx } = frame;
        if (frame.scale < DETAIL_SCALE) {
            this.#distant ??= this.#flatten();
            ctx.drawImage(this.#distant, this.box.x, this.box.y);
            return;
        }
        const chunks = this.chunks.within(frame.seen);
        if (this.look.pattern) {
            ctx.fillStyle = this.look.pattern;
            for (const { area } of chunks) ctx.fill(area);
        }
        if (!this.look.outline) return;
        const outlines = new Path2D();
        for (const { outline } of chunks) outlines.addPath(outline);
        strokeEdged(frame, outlines, this.look.outline, Math.min(frame.scale / 10, 2));
    }

    #flatten() {
        const ctx = raster(this.box, (x, y) => (this.covers(x, y) ? 0xa0a0a0a0 : 0));
        ctx.globalCompositeOperation = "source-in";
        ctx.fillStyle = this.look.flat;
        ctx.fillRect(0, 0, this.box.width, this.box.height);
        return ctx.canvas;
    }

    /** @param {Box} chunk */
    #trace(chunk) {
        const [area, outline] = [new Path2D(), new Path2D()];
        /** @type {(x: number, y: number, width: number, height: number) => void} */
        const side = (x, y, width, height) => {
            outline.moveTo(x, y);
            outline.lineTo(x + width, y + height);
        };
        eachRun(chunk, this.covers, (covered, x, y, width) => {
            if (!covered) return;
            area.rect(x, y, width, 1);
            if (!this.has(x - 1, y)) side(x, y, 0, 1);
            if (!this.has(x + width, y)) side(x + width, y, 0, 1);
            for (let at = x; at < x + width; at++) {
                if (!this.has(at, y - 1)) side(at, y, 1, 0);
                if (!this.has(at, y + 1)) side(at, y + 1, 1, 0);
            }
        });
        return { area, outline };
    }
}

/**
 * @param {{width: number, height: number}} map
 * @returns {Box}
 */
export function allOf({ width, height }) {
    return { x: 0, y: 0, width, height };
}

/**
 * The cells of a map that pass a test.
 * @param {GameMap} map
 * @param {(profile: Profile) => unknown} test
 * @param {Texture} look
 */
export function shapeWhere(map, test, look) {
    const { cells, width } = map;
    const passes = map.profiles.map((profile) => Boolean(test(profile)));
    return new Shape(allOf(map), (x, y) => passes[cells[y * width + x]], look);
}

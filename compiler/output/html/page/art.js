// Decodes pictures when they come into view. A world of hundreds of maps would not fit in memory
// at full size, so each map keeps a small copy, and only those seen lately keep the full one.
/** @import { GameMap } from "atlas/atlas.js" */
import { atlas } from "atlas/atlas.js";
import { byId } from "atlas/dom.js";

/** Pixels a cell in the small copy. */
const SMALL = 4;
const MAX_FULL_PIXELS = 96e6;
const MAX_DECODING = 8;
/** While more pictures are on their way, the frames that show them are this far apart. */
const PROGRESS_MS = 200;

/** @type {Map<GameMap, ImageBitmap | null>} Null if it could not be decoded. */
const small = new Map();
/** @type {Map<GameMap, ImageBitmap>} The least lately drawn first. */
const full = new Map();
/** @type {Map<GameMap, boolean>} What the last frame lacked, and whether at full size. */
const wanted = new Map();
/** @type {Set<GameMap>} */
const decoding = new Set();
let fullPixelsInFrame = 0;
let lastFrame = 0;

export const art = { onLoad() {} };

/** @param {string} uri A PNG's data URI. */
export function decode(uri) {
    const text = atob(uri.slice(uri.indexOf(",") + 1));
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return createImageBitmap(new Blob([bytes], { type: "image/png" }));
}

export const sprites = await Promise.all(atlas.sprites.map(decode));

function evict() {
    let pixels = [...full.values()].reduce((sum, image) => sum + image.width * image.height, 0);
    for (const [map, image] of full) {
        if (pixels <= MAX_FULL_PIXELS) return;
        pixels -= image.width * image.height;
        image.close();
        full.delete(map);
    }
}

/**
 * @param {ImageBitmap} image
 * @param {number} cells Across it.
 */
function smallCopy(image, cells) {
    const resizeWidth = Math.min(Math.ceil(cells * SMALL), image.width);
    return createImageBitmap(image, { resizeWidth, resizeQuality: "medium" });
}

/**
 * @param {GameMap} map
 * @param {boolean} keepFull
 */
async function load(map, keepFull) {
    decoding.add(map);
    try {
        const image = await decode(byId(`art-${map.index}`).textContent ?? "");
        if (!small.has(map)) small.set(map, await smallCopy(image, map.record.art?.width ?? 1));
        if (keepFull) full.set(map, image);
        else image.close();
        evict();
    } catch {
        small.set(map, null);
    }
    decoding.delete(map);
    loadWanted();
    if (!isDecoding() || performance.now() - lastFrame > PROGRESS_MS) art.onLoad();
}

function loadWanted() {
    for (const [map, keepFull] of wanted) {
        if (decoding.size >= MAX_DECODING) return;
        wanted.delete(map);
        if (!decoding.has(map)) load(map, keepFull);
    }
}

export function beginFrame() {
    wanted.clear();
    fullPixelsInFrame = 0;
    lastFrame = performance.now();
}

/**
 * The best picture of a map that is ready. If a better one is needed, `art.onLoad` will follow.
 * @param {GameMap} map
 * @param {number} scale Device pixels a cell.
 * @returns {ImageBitmap | null}
 */
export function pictureOf(map, scale) {
    if (!map.record.art || small.get(map) === null) return null;
    // A frame that asked for more than can be kept would go on evicting its own pictures.
    if (scale > SMALL) fullPixelsInFrame += map.record.art.pixels;
    const wantsFull = scale > SMALL && fullPixelsInFrame <= MAX_FULL_PIXELS;
    const image = wantsFull ? full.get(map) : small.get(map);
    if (!image) {
        wanted.set(map, wantsFull);
        loadWanted();
    } else if (wantsFull) {
        full.delete(map);
        full.set(map, image);
    }
    return image ?? small.get(map) ?? null;
}

export function isDecoding() {
    return decoding.size > 0;
}

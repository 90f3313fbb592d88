// Decodes pictures when they come into view. A world of hundreds of maps would not fit in memory
// at full size, so each map keeps a small copy, and only those seen lately keep the full one.
/** @import { GameMap } from "atlas/atlas.js" */
import { atlas } from "atlas/atlas.js";
import { byId } from "atlas/dom.js";

/** Pixels a cell in the small copy. */
const SMALL = 4;
const MAX_FULL_PIXELS = 96e6;
const MAX_DECODING = 4;

/** @type {Map<GameMap, ImageBitmap | null>} Null if it could not be decoded. */
const small = new Map();
/** @type {Map<GameMap, ImageBitmap>} The least lately drawn first. */
const full = new Map();
/** @type {Set<GameMap>} */
const decoding = new Set();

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
        if (pixels <= MAX_FULL_PIXELS || full.size === 1) return;
        pixels -= image.width * image.height;
        image.close();
        full.delete(map);
    }
}

/**
 * @param {GameMap} map
 * @param {Box} box
 * @param {boolean} keepFull
 */
async function load(map, box, keepFull) {
    decoding.add(map);
    try {
        const image = await decode(byId(`art-${map.index}`).textContent ?? "");
        const [resizeWidth, resizeHeight] = [box.width, box.height].map((s) =>
            Math.ceil(s * SMALL),
        );
        if (!small.has(map)) {
            const resizeQuality = "medium";
            small.set(
                map,
                await createImageBitmap(image, { resizeWidth, resizeHeight, resizeQuality }),
            );
        }
        if (keepFull) full.set(map, image);
        else image.close();
        evict();
    } catch {
        small.set(map, null);
    }
    decoding.delete(map);
    art.onLoad();
}

/**
 * The best picture of a map that is ready. If a better one is needed, `art.onLoad` will follow.
 * @param {GameMap} map
 * @param {number} scale Device pixels a cell.
 * @returns {ImageBitmap | null}
 */
export function pictureOf(map, scale) {
    const box = map.record.art;
    if (!box || small.get(map) === null) return null;
    const wantsFull = scale > SMALL;
    const image = wantsFull ? full.get(map) : small.get(map);
    if (image && wantsFull) {
        full.delete(map);
        full.set(map, image);
    }
    if (!image && !decoding.has(map) && decoding.size < MAX_DECODING) load(map, box, wantsFull);
    return image ?? small.get(map) ?? null;
}

export function isDecoding() {
    return decoding.size > 0;
}

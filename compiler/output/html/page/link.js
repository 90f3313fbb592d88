// Links: #MAP, #MAP:X,Y, either followed by ?finding=N (counting on that map) and show=OVERLAYS.
/** @import { Finding, GameMap } from "atlas/atlas.js" */
/** @import { Child } from "atlas/dom.js" */
import { mapsByName } from "atlas/atlas.js";
import { element } from "atlas/dom.js";

/** @typedef {{map: GameMap | null, cell?: number | null, finding?: Finding | null}} Target */

/**
 * @param {Target} target
 * @param {string[] | null} overlays
 */
export function linkTo({ map, cell = null, finding = null }, overlays = null) {
    const name = map ? encodeURIComponent(map.name) : "";
    const place = map && cell !== null ? `:${map.coordinates(cell)}` : "";
    const options = [finding && `finding=${finding.index + 1}`, overlays && `show=${overlays}`];
    const query = options.filter(Boolean).join("&");
    return `#${name}${place}${query && `?${query}`}`;
}

/**
 * Reads "MAP" or "MAP:X,Y".
 * @param {string} text
 * @returns {Target} With no map if none has that name.
 */
export function parsePlace(text) {
    const whole = mapsByName.get(text);
    const [, name, x, y] = /^(.*):\s*(\d+)\s*,\s*(\d+)$/s.exec(text) ?? [];
    const map = whole ?? mapsByName.get(name) ?? null;
    return { map, cell: map && !whole ? map.cellAt(Number(x), Number(y)) : null };
}

/** @param {string} text */
function decoded(text) {
    try {
        return decodeURIComponent(text);
    } catch {
        return text;
    }
}

/** @param {string} hash */
export function parseLink(hash) {
    const [path, query] = hash.replace(/^#/, "").split("?");
    const options = new URLSearchParams(query);
    const name = decoded(path);
    const { map, cell } = parsePlace(name);
    return {
        target: { map, cell, finding: map?.findings[Number(options.get("finding")) - 1] },
        overlays: options.get("show")?.split(","),
        unknown: map ? "" : name,
    };
}

/**
 * @param {Target} target
 * @param {Child[]} children
 */
export function anchor(target, children) {
    return element("a", { href: linkTo(target) }, children);
}

// Links: #MAP, #MAP:X,Y, either followed by ?finding=CODE@X,Y and show=OVERLAYS.
// A finding is known by its code and place, which a new build keeps, and not by its position.
/** @import { Finding, GameMap } from "atlas/atlas.js" */
/** @import { Child } from "atlas/dom.js" */
import { groupBy, mapsByName, memo } from "atlas/atlas.js";
import { element } from "atlas/dom.js";

/** @typedef {{map: GameMap | null, cell?: number | null, finding?: Finding | null}} Target */

/** MAP:X,Y */
export const PLACE_PATTERN = /^(.*):\s*(-?\d+)\s*,\s*(-?\d+)$/s;

/** @param {Finding} finding */
function nameOf({ map, code, cell }) {
    return cell === undefined ? code : `${code}@${map.coordinates(cell)}`;
}

/** @param {Finding} finding */
function findingQuery(finding) {
    const name = nameOf(finding);
    const shared = namesakes(finding.map).get(name)?.length !== 1;
    return `finding=${name}${shared ? `&line=${finding.line}` : ""}`;
}

const namesakes = memo((/** @type {GameMap} */ map) => groupBy(map.findings, nameOf));

/**
 * @param {GameMap} map
 * @param {string} name As nameOf gives it; or in a link from mapc 1.0, a position from 1.
 * @param {string | null} line
 */
function findFinding(map, name, line) {
    const [code, place] = name.split("@");
    const cell = parsePlace(`${map.name}:${place}`).cell ?? -1;
    const same =
        namesakes(map).get(name) ??
        map.findings.filter((each) => each.code === code && each.cells.includes(cell));
    const found = same.find((each) => line === null || each.line === Number(line));
    return found ?? map.findings[Number(name) - 1];
}

/**
 * @param {Target} target
 * @param {string[] | null} overlays
 */
export function linkTo({ map, cell = null, finding = null }, overlays = null) {
    const name = map ? encodeURIComponent(map.name) : "";
    const place = map && cell !== null ? `:${map.coordinates(cell)}` : "";
    const options = [finding && findingQuery(finding), overlays && `show=${overlays}`];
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
    const [, name, x, y] = PLACE_PATTERN.exec(text) ?? [];
    const map = whole ?? mapsByName.get(name) ?? null;
    return { map, cell: map && !whole ? map.cellSpelt(x, y) : null };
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
    const wanted = options.get("finding");
    const finding = map && wanted ? findFinding(map, wanted, options.get("line")) : null;
    return {
        target: { map, cell, finding },
        gone: Boolean(map && wanted && !finding),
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

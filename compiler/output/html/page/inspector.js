// The card that tells about the cell under the pointer or the cursor.
/** @import { GameMap, Move, Place } from "atlas/atlas.js" */
/** @import { Child } from "atlas/dom.js" */
import { atlas, DIRECTIONS, LEVELS, placeOf, stepBit, STEPS } from "atlas/atlas.js";
import { byId, counted, element, facts, fill, list, section, span } from "atlas/dom.js";
import { territoriesOf } from "atlas/draw_movement.js";
import { anchor } from "atlas/link.js";
import { findingSign, tally } from "atlas/panel_findings.js";
import { pointsAtCell } from "atlas/pointer.js";
import { state, update, watch } from "atlas/state.js";
import { swatch } from "atlas/symbols.js";

/** As in touch.css. There the card takes its room from the map, so a mere hover must not open it. */
const narrow = matchMedia("(max-width: 720px)");
const MAX_NAMES = 4;
/** The bit of a layer. */
const BRIDGE = 4;
const REACH_WORDS = [
    "cannot get here",
    "needs an ability to get here",
    "passes over",
    "can get here",
];
const VERBS = {
    slide: "slide to",
    hop: "hop to",
    step: "step to",
    spin: "spin to",
    link: "link to",
    warp: "warp to",
    return: "back to",
    connection: "on to",
};

/** @param {Place} place */
function placeLink(place) {
    return anchor(place, [`${place.map.name} ${place.map.coordinates(place.cell)}`]);
}

/**
 * @param {number} needs
 * @param {number} oneWay
 * @returns {Child[]}
 */
function conditions(needs, oneWay) {
    const words = [needs && `needs ${atlas.abilities[needs]}`, oneWay && "one-way"];
    return words.flatMap((word) => (word ? [" ", span("tag", word)] : []));
}

/**
 * @param {GameMap} map
 * @param {Move} move
 * @returns {Child[]}
 */
function describeMove(map, { kind, to, landings, needs, oneWay }) {
    const places = landings?.flatMap((place, i) => [i > 0 && " or ", placeLink(place)]);
    const where = places ?? [map.coordinates(to)];
    const words = where.length ? [`${VERBS[kind]} `, ...where] : ["leaves the atlas"];
    return [...words, ...conditions(needs, oneWay)];
}

/**
 * A row for each move from a cell on one level.
 * @param {Place} place
 * @param {number} level
 */
function moveRows({ map, cell }, level) {
    const { steps, oneWay, refusals } = map.profile(cell);
    const special = map.movesFrom(cell).filter((move) => move.level === level);
    /** @type {(keys: string, words: Child[]) => Child[]} */
    const row = (keys, words) => [element("kbd", {}, [keys]), element("span", {}, words)];

    const presses = STEPS.flatMap(({ letter, arrow, dx, dy }, dir) => {
        const bit = stepBit(level, dir);
        const to = cell + dy * map.width + dx;
        const others = special.filter((move) => move.presses === letter && move.kind !== "link");
        const refusal =
            dir < DIRECTIONS.length && atlas.refusals[(refusals[level] >> (4 * dir)) & 15];
        if (refusal) return [row(arrow, [span("dim", `no: ${refusal}`)])];
        if (!(steps & bit)) return others.map((move) => row(arrow, describeMove(map, move)));
        const tags = conditions(map.profile(to).needs, oneWay & bit);
        return [row(arrow, [`step to ${map.coordinates(to)}`, ...tags])];
    });
    const links = special.filter(
        (move) => move.kind === "link" || !STEPS.some(({ letter }) => letter === move.presses),
    );
    return [...presses, ...links.map((move) => row(move.presses ?? "", describeMove(map, move)))];
}

/**
 * @param {GameMap} map
 * @param {number} level
 * @returns {string} "upper", "lower", or "" if that is not known.
 */
function heightOf({ record: { upperLevel } }, level) {
    if (!upperLevel || (level !== 1 && level !== 2)) return "";
    return level === upperLevel ? "upper" : "lower";
}

/**
 * @param {Place} place
 * @param {number} level
 */
function describeLevel({ map, cell }, level) {
    const { vehicles } = map.record;
    if (vehicles.some(Boolean)) {
        return vehicles[level] ? `by ${atlas.abilities[vehicles[level]]}` : "on foot";
    }
    const height = heightOf(map, level);
    if (!height) return level ? `on level ${level}` : "afloat";
    if (!(map.profile(cell).layer & BRIDGE)) return `on the ${height} level`;
    return height === "upper" ? "on the bridge" : "under the bridge";
}

/** @param {Place} place */
function moveSections(place) {
    const { levels } = place.map.profile(place.cell);
    const own = LEVELS.filter((level) => (levels >> level) & 1);
    return own.map((level) => {
        const title = own.length === 1 ? "Moves" : `Moves ${describeLevel(place, level)}`;
        return section(title, moveRows(place, level), "moves");
    });
}

/**
 * @param {ObjectRecord} object
 * @returns {Child[]}
 */
function describeObject({ kind, name, toName, landing, facts: pairs }) {
    const destination = landing ? placeLink(placeOf(landing)) : toName;
    const title = [span("kind", kind), " ", name && element("b", {}, [name])];
    return [...title, destination && " to ", destination, pairs.length > 0 && facts(pairs)];
}

/**
 * @param {Place} place
 * @param {"all" | "stuck"} part
 * @returns {string} The walkers with this cell in that part of their territory.
 */
function walkersOn({ map, cell }, part) {
    const { x, y } = map.pointOf(cell);
    const names = map.record.walkers
        .filter(({ territory }) => territoriesOf(map)[territory][part]?.has(x, y))
        .map(({ object }) => map.record.objects[object].name);
    const more = names.length > MAX_NAMES ? ` and ${names.length - MAX_NAMES} more` : "";
    return names.slice(0, MAX_NAMES).join(", ") + more;
}

/**
 * @param {Place} place
 * @returns {Child[]}
 */
function describeCell(place) {
    const { map, cell } = place;
    const { glyph, layer, flags, needs, reach, stamps } = map.profile(cell);
    /** @type {[string, string][]} */
    const pairs = [
        ["Layer", heightOf(map, layer) ? `${layer} (${heightOf(map, layer)})` : String(layer)],
        ["Flags", atlas.flags.filter((name, bit) => name && (flags >> bit) & 1).join(", ")],
        ["Needs", atlas.abilities[needs]],
        ["Player", REACH_WORDS[reach]],
        ["Walkers", walkersOn(place, "all")],
        ["Stuck here", walkersOn(place, "stuck")],
    ];
    const objects = map.objectsAt(cell).map(describeObject);
    const findings = map.findings
        .filter((finding) => finding.cells.includes(cell))
        .map((finding) => [
            findingSign(finding.severity),
            anchor({ map, finding }, [finding.code]),
        ]);
    return [
        element("h2", {}, [
            swatch(stamps),
            anchor(place, [map.coordinates(cell)]),
            span("dim", atlas.glyphs[glyph]),
        ]),
        map !== state.map && element("p", { class: "dim" }, [map.label]),
        facts(pairs.filter(([, value]) => value)),
        ...moveSections(place),
        objects.length > 0 && list(objects, "objects"),
        findings.length > 0 && list(findings, "moves"),
    ];
}

/**
 * @param {GameMap} map
 * @returns {Child[]}
 */
function describeMap(map) {
    const { group, objects } = map.record;
    const npcs = objects.filter(({ kind }) => kind === "npc").length;
    const words = [group, `${map.width} × ${map.height}`, npcs && counted(npcs, "NPC")];
    return [
        element("h2", {}, [map.label]),
        element("p", { class: "dim" }, [words.filter(Boolean).join(" · ")]),
        map.findings.length > 0 && element("p", {}, [tally(map.findings)]),
    ];
}

function closeButton() {
    const button = element("button", { id: "inspector-close", "aria-label": "Close" }, ["×"]);
    button.addEventListener("click", () => update({ cell: null, chosenMap: null }));
    return button;
}

function showInspector() {
    const { map, cell } = state;
    const hover = narrow.matches ? null : state.hover;
    const chosenMap = narrow.matches ? null : state.chosenMap;
    const place = hover ?? (map && cell !== null ? { map, cell } : null);
    const whole = hover ? !pointsAtCell(hover) && hover.map : chosenMap;
    const words = whole ? describeMap(whole) : place ? describeCell(place) : [];
    fill(byId("inspector"), words.length && !hover ? [closeButton(), ...words] : words);
}

export function startInspector() {
    watch(["map", "cell", "hover", "chosenMap"], showInspector);
}

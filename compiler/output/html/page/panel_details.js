// The title bar, and the panel that tells about the open map or the whole world.
/** @import { GameMap } from "atlas/atlas.js" */
/** @import { Child } from "atlas/dom.js" */
import { atlas, groupBy, maps } from "atlas/atlas.js";
import { byId, element, facts, fill, section, span } from "atlas/dom.js";
import { anchor } from "atlas/link.js";
import { findingSign } from "atlas/panel_findings.js";
import { state, watch } from "atlas/state.js";

const VERDICTS = {
    safe: "none: walkers cannot shut the player in",
    "soft-lock": "yes: see the findings",
    undecided: "undecided",
    unchecked: "unchecked: no way off it was read, or part of it was not understood",
};
const SHRUNK = "This art is shown shrunk: at full size it is more than a browser can hold.";

/**
 * @param {GameMap} map
 * @returns {Child[][]} A row for each other map that it leads to.
 */
function waysOut(map) {
    const sides = map.record.connections.map((connection) => {
        const to = maps[connection.map];
        return [anchor({ map: to }, [span("name", to.label), span("dim", connection.side)])];
    });
    const warps = map.exits.map(({ cell, to }) => [
        anchor(to, [span("name", to.map.label), span("dim", `from ${map.coordinates(cell)}`)]),
    ]);
    return [...sides, ...warps];
}

/**
 * @param {GameMap} map
 * @param {string} kind
 */
function objectRows(map, kind) {
    const objects = map.record.objects.filter((object) => object.kind === kind);
    return objects.map(({ name, x, y }) => [
        anchor({ map, cell: map.cellAt(x, y) }, [
            span("name", name ?? kind),
            span("dim", map.spell({ x, y })),
        ]),
    ]);
}

/** @param {GameMap} map */
function encounterSections({ record }) {
    return [...groupBy(record.encounters, ({ terrain }) => terrain)].map(([terrain, slots]) => {
        const rows = [...groupBy(slots, ({ species }) => species)].map(([species, own]) => {
            const levels = own.map(({ level }) => level);
            const range = [...new Set([Math.min(...levels), Math.max(...levels)])].join("–");
            return [element("div", {}, [span("name", species), span("dim", `level ${range}`)])];
        });
        return section(`Encounters: ${terrain}`, rows);
    });
}

/** @param {GameMap} map */
function describeMap(map) {
    const { verdict } = map.record;
    const findingRows = map.findings.map((finding) => {
        const where = finding.cell === undefined ? "" : map.coordinates(finding.cell);
        const words = [
            findingSign(finding.severity),
            span("name", finding.code),
            span("dim", where),
        ];
        return [anchor({ map, finding }, words)];
    });
    return [
        element("h2", {}, [map.label]),
        facts([
            ["size", `${map.width} × ${map.height} cells`],
            ...map.record.facts,
            ["soft-lock", verdict ? VERDICTS[verdict] : "not checked"],
        ]),
        section("Findings", findingRows),
        section("Leads to", waysOut(map)),
        section("NPCs", objectRows(map, "npc")),
        section("Treasures", objectRows(map, "treasure")),
        ...encounterSections(map),
    ];
}

function describeWorld() {
    const objects = groupBy(
        atlas.maps.flatMap((map) => map.objects),
        ({ kind }) => kind,
    );
    const count = (/** @type {string} */ kind) => String(objects.get(kind)?.length ?? 0);
    return [
        element("h2", {}, [atlas.title]),
        facts([
            ["maps", String(maps.length)],
            ["warps", count("warp")],
            ["NPCs", count("npc")],
            ["treasures", count("treasure")],
            ["abilities assumed", atlas.assumed.join(", ") || "none"],
            ["checks", maps.some(({ record }) => record.verdict) ? atlas.summary.text : "skipped"],
        ]),
    ];
}

function showDetails() {
    const { map } = state;
    document.title = map ? `${map.label} · ${atlas.title}` : `${atlas.title} · Atlas`;
    byId("here").textContent = map?.label ?? "";
    byId("notice").textContent = map?.record.art?.shrunk ? SHRUNK : "";
    fill(byId("panel-details"), map ? describeMap(map) : describeWorld());
}

export function startDetails() {
    byId("home").textContent = atlas.title;
    watch(["map"], showDetails);
}

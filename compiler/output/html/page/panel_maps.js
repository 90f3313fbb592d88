// The list of maps by group, and the search that takes its place while there is a query.
/** @import { GameMap } from "atlas/atlas.js" */
/** @import { Target } from "atlas/link.js" */
import { groupBy, maps } from "atlas/atlas.js";
import { canvas } from "atlas/camera.js";
import { byId, counted, element, fill, section, span } from "atlas/dom.js";
import { anchor, PLACE_PATTERN } from "atlas/link.js";
import { findingSign } from "atlas/panel_findings.js";
import { state, watch } from "atlas/state.js";
import { showTab } from "atlas/tabs.js";

const MAX_RESULTS = 60;

const input = /** @type {HTMLInputElement} */ (byId("search"));
const panel = byId("panel-maps");
/** Route2 comes before Route10, but names of one length are padded numbers, perhaps hexadecimal. */
const numeric = maps.some(({ name }) => name.length !== maps[0].name.length);
const inOrder = new Intl.Collator("en", { numeric }).compare;

/**
 * Without letter case, accents or punctuation, so that "red's cafe 2" finds "RedsCafé_2".
 * @param {string} text
 */
function folded(text) {
    return text
        .normalize("NFD")
        .toLowerCase()
        .replace(/[\p{M}\p{P}\s]/gu, "");
}

/** @param {GameMap} map */
function mapLink(map) {
    const worst = map.findings.find(({ severity }) => severity !== "note");
    const size = span("dim", `${map.width}×${map.height}`);
    return anchor({ map }, [span("name", map.label), worst && findingSign(worst.severity), size]);
}

const sorted = maps.toSorted((a, b) => inOrder(a.name, b.name));
const links = new Map(sorted.map((map) => [map, mapLink(map)]));
const groups = [...groupBy(sorted, (map) => map.record.group ?? "")].sort(([a], [b]) =>
    inOrder(a, b),
);
const directory = groups.map(([group, some]) =>
    section(
        group || (groups.length > 1 ? "In no group" : counted(some.length, "map")),
        some.map((map) => [links.get(map)]),
    ),
);

/** The named objects, NPCs first. One that covers several cells comes once. */
const landmarks = maps
    .flatMap((map) =>
        [...groupBy(map.record.objects, ({ name }) => name).values()].map(([object]) => ({
            map,
            object,
        })),
    )
    .filter(({ object }) => object.name)
    .sort((a, b) => Number(b.object.kind === "npc") - Number(a.object.kind === "npc"));

/**
 * The items that have every word of the query, first those that are it, or begin with it.
 * @template Item
 * @param {Item[]} items
 * @param {string} query
 * @param {(item: Item) => string} textOf
 */
function matching(items, query, textOf) {
    const words = query.split(/\s+/).map(folded);
    const found = items
        .map((item) => ({ item, text: folded(textOf(item)) }))
        .filter(({ text }) => words.every((word) => text.includes(word)));
    const rank = (/** @type {{text: string}} */ { text }) =>
        [text === words.join(""), text.startsWith(words.join("")), true].indexOf(true);
    return found.sort((a, b) => rank(a) - rank(b)).map(({ item }) => item);
}

/**
 * @param {Target} target
 * @param {string} name
 * @param {string} detail
 */
function resultRow(target, name, detail) {
    return [anchor(target, [span("name", name), span("dim", detail)])];
}

/** @param {string} query */
function results(query) {
    const [, name = query, x, y] = PLACE_PATTERN.exec(query) ?? [];
    const named = matching(sorted, name, (map) => `${map.label} ${map.record.group ?? ""}`);

    const cellRows = named.flatMap((map) => {
        const cell = map.cellSpelt(x, y);
        return cell === null ? [] : [resultRow({ map, cell }, map.label, `${x},${y}`)];
    });
    const objects = matching(landmarks, query, ({ object }) => object.name ?? "");
    const objectRows = objects
        .slice(0, MAX_RESULTS)
        .map(({ map, object }) =>
            resultRow({ map, cell: map.cellAt(object.x, object.y) }, object.name ?? "", map.label),
        );
    const some = objects.length > MAX_RESULTS ? ` (${MAX_RESULTS} of ${objects.length})` : "";
    return [
        section("Cell", cellRows),
        section(
            "Maps",
            named.map((map) => [mapLink(map)]),
        ),
        section(`NPCs and objects${some}`, objectRows),
    ].filter(Boolean);
}

function showList() {
    const query = input.value.trim();
    const sections = query ? results(query) : directory;
    const nothing = element("p", { class: "lede" }, [`Nothing is called “${query}”.`]);
    fill(panel, sections.length ? sections : [nothing]);
    if (query) panel.scrollTop = 0;
    else markOpenMap();
}

function markOpenMap() {
    for (const [map, link] of links) {
        if (map === state.map) link.setAttribute("aria-current", "true");
        else link.removeAttribute("aria-current");
    }
    if (state.map) links.get(state.map)?.scrollIntoView({ block: "nearest" });
}

/** @param {KeyboardEvent} event */
function pressInSearch(event) {
    const first = panel.querySelector("a");
    if (event.key === "ArrowDown") {
        showTab("maps");
        first?.focus();
    } else if (event.key === "Escape" || (event.key === "Enter" && first && input.value)) {
        if (event.key === "Enter") first?.click();
        input.value = "";
        showList();
        canvas.focus();
    } else {
        return;
    }
    event.preventDefault();
}

/** @param {KeyboardEvent} event */
function pressInList(event) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const all = /** @type {HTMLElement[]} */ ([...byId("side").querySelectorAll("a, summary")]);
    const shown = all.filter((each) => each.checkVisibility());
    const at = shown.findIndex((each) => each === event.target);
    if (!by || at < 0) return;
    event.preventDefault();
    shown[at + by]?.focus();
}

export function startMapList() {
    input.addEventListener("input", () => {
        showTab("maps");
        showList();
    });
    input.addEventListener("keydown", pressInSearch);
    byId("side").addEventListener("keydown", pressInList);
    showList();
    watch(["map"], markOpenMap);
}

// The list of findings, worst first, with the chosen one opened out.
/** @import { Finding } from "atlas/atlas.js" */
import { allFindings, atlas, DIRECTIONS, groupBy } from "atlas/atlas.js";
import { byId, counted, element, fill, list, section, span } from "atlas/dom.js";
import { anchor } from "atlas/link.js";
import { SEVERITY_SIGNS } from "atlas/paint.js";
import { playButton } from "atlas/panel_progress.js";
import { state, watch } from "atlas/state.js";
import { showTab } from "atlas/tabs.js";

const WHAT_SAFE_MEANS =
    "A map is proved free of soft-locks when, whatever the player and its walkers do, some moves " +
    "still lead out. That does not cover scripts, nor how long the player may have to wait.";

/** @type {Map<Finding, HTMLElement>} The link in each finding's row. */
const links = new Map();

/** @param {Finding["severity"]} severity */
export function findingSign(severity) {
    const attributes = { class: `sign ${severity}`, role: "img", "aria-label": severity };
    return element("span", attributes, [SEVERITY_SIGNS[severity]]);
}

/**
 * Such as "2 errors, 1 note".
 * @param {(Finding | FindingRecord)[]} some
 */
export function tally(some) {
    const groups = [...groupBy(some, ({ severity }) => severity)];
    return groups.map(([severity, group]) => counted(group.length, severity)).join(", ");
}

/** @param {Finding} finding */
function row(finding) {
    const { map, cell, message } = finding;
    const place = [
        element("b", {}, [map.label]),
        cell !== undefined && span("dim", map.coordinates(cell)),
    ];
    const link = anchor({ map, finding }, [
        element("span", { class: "place" }, place),
        span("message", message),
    ]);
    links.set(finding, link);
    return [link];
}

/**
 * @param {string | null} file
 * @param {number} line
 */
function sourceLine(file, line) {
    const code = element("code", {}, [line ? `${file}:${line}` : file]);
    return file && element("p", { class: "dim" }, [code]);
}

/**
 * A finding of no map has no place to go to, so its row says all.
 * @param {FindingRecord} finding
 */
function generalRow({ message, help, file, line }) {
    return [
        element("div", { class: "general" }, [
            sourceLine(file, line),
            element("p", {}, [message]),
            help && element("p", {}, [element("b", {}, ["Help: "]), help]),
        ]),
    ];
}

/**
 * @param {(Finding | FindingRecord)[]} some Of one severity and code.
 * @param {Finding["severity"]} worst
 */
function foldOut(some, worst) {
    const { severity, code } = some[0];
    const heading = [findingSign(severity), span("name", code), span("count", String(some.length))];
    const details = element("details", { class: severity }, [
        element("summary", {}, heading),
        element("p", { class: "dim" }, [atlas.codes[code]]),
        list(
            some.map((finding) => ("cell" in finding ? row(finding) : generalRow(finding))),
            "rows findings",
        ),
    ]);
    details.open = severity === worst;
    return details;
}

/**
 * For each walker in the way, what keeps it from each side.
 * @param {Finding} finding
 */
function causes({ map, actors }) {
    return [...groupBy(actors, ({ cell }) => cell).values()].map(([{ cell, walker, refusals }]) => {
        const name = walker === undefined ? "A walker" : map.walkerObject(walker).name;
        const rows = (refusals ?? []).map((refusal, dir) => [
            element("kbd", {}, [DIRECTIONS[dir].arrow]),
            atlas.refusals[refusal] || "it can go there, but that clears no way",
        ]);
        return section(`Why ${name} at ${map.coordinates(cell)} stays in the way`, rows, "moves");
    });
}

/** @param {Finding} finding */
function explanation(finding) {
    const { map, code, cell, help, fix, file, line } = finding;
    const [landing] = code === "bad-warp" && cell !== undefined ? map.landingsFrom(cell) : [];
    const path = code === "dead-end" && atlas.progress?.witness;
    return element("div", { id: "explanation" }, [
        finding.with && element("p", {}, [`The player has ${finding.with.join(", ")}.`]),
        ...causes(finding),
        path && element("p", {}, [playButton("witness", path)]),
        help && element("p", {}, [element("b", {}, ["Help: "]), help]),
        landing && element("p", {}, [anchor(landing, ["See where it lands"])]),
        fix &&
            element("p", { class: "fix" }, [element("b", {}, ["✓ Suggested fix: "]), fix.message]),
        sourceLine(file, line),
    ]);
}

function showChosen() {
    document.getElementById("explanation")?.remove();
    byId("panel-findings").querySelector("[aria-current]")?.removeAttribute("aria-current");
    const link = state.finding && links.get(state.finding);
    if (!link || !state.finding) return;
    link.setAttribute("aria-current", "true");
    link.after(explanation(state.finding));
    link.closest("details")?.setAttribute("open", "");
    link.parentElement?.scrollIntoView({ block: "nearest" });
}

/**
 * A menu of the values that the findings have.
 * @param {string} noun
 * @param {(finding: Finding | FindingRecord) => string} valueOf
 */
function newFilter(noun, valueOf) {
    const options = [...groupBy(allFindings, valueOf)].map(([value, some]) =>
        element("option", { value }, [`${value} (${some.length})`]),
    );
    const menu = element("select", { id: `filter-${noun}`, "aria-label": `Filter by ${noun}` }, [
        element("option", { value: "" }, [`Any ${noun}`]),
        ...(noun === "map" ? options.sort((a, b) => a.value.localeCompare(b.value)) : options),
    ]);
    menu.addEventListener("change", showList);
    return { menu, valueOf };
}

const filters = [
    newFilter("map", (finding) => ("cell" in finding ? finding.map.label : "(no map)")),
    newFilter("kind", ({ code }) => code),
    newFilter("severity", ({ severity }) => severity),
];

function showList() {
    const shown = allFindings.filter((finding) =>
        filters.every(({ menu, valueOf }) => !menu.value || menu.value === valueOf(finding)),
    );
    const groups = [...groupBy(shown, ({ severity, code }) => `${severity} ${code}`).values()];
    const nothing =
        allFindings.length > 0 && element("p", { class: "lede" }, ["None is like that."]);
    links.clear();
    const folds = groups.map((group) => foldOut(group, shown[0].severity));
    fill(byId("finding-list"), folds.length ? folds : [nothing]);
    showChosen();
}

/** A finding that a link or a key leads to is shown, whatever the filters say. */
function openChosen() {
    if (state.finding) showTab("findings");
    if (state.finding && !links.has(state.finding)) {
        for (const { menu } of filters) menu.value = "";
        showList();
    } else {
        showChosen();
    }
}

export function startFindings() {
    const checked = atlas.maps.some((map) => map.verdict);
    const summary = checked ? `${atlas.summary.text}.` : "This build skipped the checks.";
    const worst = allFindings.filter(({ severity }) => severity === allFindings[0].severity);
    const menus = filters.map(({ menu }) => menu);
    fill(byId("panel-findings"), [
        element("p", { class: "lede" }, [summary]),
        checked && !worst.length && element("p", { class: "lede dim" }, [WHAT_SAFE_MEANS]),
        allFindings.length > 1 && element("div", { id: "filters" }, menus),
        element("div", { id: "finding-list" }),
    ]);
    showList();
    if (worst.length) {
        const attributes = { class: `count ${worst[0].severity}`, title: tally(allFindings) };
        byId("tab-findings").append(element("span", attributes, [String(worst.length)]));
    }
    watch(["finding"], openChosen);
}

// The list of findings, worst first, with the chosen one opened out.
/** @import { Finding } from "atlas/atlas.js" */
import { allFindings, atlas, groupBy } from "atlas/atlas.js";
import { byId, counted, element, fill, list, span } from "atlas/dom.js";
import { anchor } from "atlas/link.js";
import { SEVERITY_SIGNS } from "atlas/paint.js";
import { state, watch } from "atlas/state.js";
import { showTab } from "atlas/tabs.js";

/** @type {Map<Finding, HTMLElement>} The link in each finding's row. */
const links = new Map();

/** @param {Finding["severity"]} severity */
export function findingSign(severity) {
    const attributes = { class: `sign ${severity}`, role: "img", "aria-label": severity };
    return element("span", attributes, [SEVERITY_SIGNS[severity]]);
}

/**
 * Such as "2 errors, 1 note".
 * @param {FindingRecord[]} some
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
 * A finding of no map has no place to go to, so its row says all.
 * @param {FindingRecord} finding
 */
function generalRow({ message, help, source }) {
    return [
        element("div", { class: "general" }, [
            source && element("code", { class: "dim" }, [source]),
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
            some.map((finding) => ("map" in finding ? row(finding) : generalRow(finding))),
            "rows findings",
        ),
    ]);
    details.open = severity === worst;
    return details;
}

/** @param {Finding} finding */
function explanation({ map, code, cell, help, fix, source }) {
    const [landing] = code === "bad-warp" && cell !== undefined ? map.landingsFrom(cell) : [];
    return element("div", { id: "explanation" }, [
        help && element("p", {}, [element("b", {}, ["Help: "]), help]),
        landing && element("p", {}, [anchor(landing, ["See where it lands"])]),
        fix && element("p", { class: "fix" }, [element("b", {}, ["✓ Suggested fix: "]), fix.text]),
        source && element("p", { class: "dim" }, [element("code", {}, [source])]),
    ]);
}

function showChosen() {
    document.getElementById("explanation")?.remove();
    byId("panel-findings").querySelector("[aria-current]")?.removeAttribute("aria-current");
    const link = state.finding && links.get(state.finding);
    if (!link || !state.finding) return;
    showTab("findings");
    link.setAttribute("aria-current", "true");
    link.after(explanation(state.finding));
    link.closest("details")?.setAttribute("open", "");
    link.parentElement?.scrollIntoView({ block: "nearest" });
}

export function startFindings() {
    const checked = atlas.maps.some((map) => map.verdict);
    const summary = checked ? `${atlas.summary.text}.` : "This build skipped the checks.";
    const groups = groupBy(allFindings, ({ severity, code }) => `${severity} ${code}`);
    const worst = allFindings.filter(({ severity }) => severity === allFindings[0].severity);
    fill(byId("panel-findings"), [
        element("p", { class: "lede" }, [summary]),
        ...[...groups.values()].map((group) => foldOut(group, worst[0].severity)),
    ]);
    if (worst.length) {
        const attributes = { class: `count ${worst[0].severity}`, title: tally(allFindings) };
        byId("tab-findings").append(element("span", attributes, [String(worst.length)]));
    }
    watch(["finding"], showChosen);
}

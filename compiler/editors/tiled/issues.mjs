// Keeps Tiled's Issues view the same as mapc's findings.
//
// A script cannot take an issue out of that view, but Tiled drops a script's issues when it reloads
// the scripts, which it does when their folder changes. So when a finding has gone, the others are
// written to a file in that folder, and are listed again after the reload.
/** @import { Finding } from "./game.mjs" */
import { readText, writeText } from "./command.mjs";
import { showFinding } from "./selection.mjs";

const HANDOVER_FILE = `${tiled.extensionsPath}/mapc-findings.json`;
const HANDOVER_MS = 20000; // An older file is from an earlier run of Tiled.

/** @type {Map<string, Finding>} By the text in the view. */
let listed = new Map();
/** @type {Finding | null} */
let chosen = null;

/** @param {Finding} finding */
function describe(finding) {
    const cell = finding.x === null ? "" : `:${finding.x},${finding.y}`;
    const place = finding.map ? finding.map + cell : FileInfo.fileName(finding.file || "mapc");
    const remedy = finding.fix ? `Fix: ${finding.fix.message}` : finding.help;
    return `${place}: ${finding.message} [${finding.code}]${remedy ? ` - ${remedy}` : ""}`;
}

/** @param {string} text */
function choose(text) {
    chosen = listed.get(text) || null;
    if (chosen) showFinding(chosen);
}

/** @param {Finding[]} findings */
export function listFindings(findings) {
    const before = listed;
    listed = new Map();
    chosen = null;
    for (const finding of findings) listed.set(describe(finding), finding);
    if (Array.from(before.keys()).some((text) => !listed.has(text))) {
        writeText(HANDOVER_FILE, JSON.stringify({ time: Date.now(), findings }));
        return;
    }
    // Tiled folds a repeat into its first, and the user may have cleared the view since.
    for (const [text, finding] of listed) {
        if (finding.severity === "error") tiled.error(text, () => choose(text));
        else tiled.warn(finding.severity === "note" ? `Note: ${text}` : text, () => choose(text));
    }
}

export function listFindingsFromBeforeReload() {
    const handover = File.exists(HANDOVER_FILE) ? JSON.parse(readText(HANDOVER_FILE)) : null;
    if (handover && Date.now() - handover.time < HANDOVER_MS) listFindings(handover.findings);
}

/**
 * The finding that was last double-clicked, or else the first on this map that is `suitable`.
 * @param {string} file
 * @param {(finding: Finding) => boolean} suitable
 */
export function chosenFinding(file, suitable) {
    /** @param {Finding} finding */
    const isHere = (finding) =>
        FileInfo.canonicalPath(finding.mapFile || "") === FileInfo.canonicalPath(file);
    if (chosen && isHere(chosen)) return chosen;
    return Array.from(listed.values()).find((each) => isHere(each) && suitable(each));
}

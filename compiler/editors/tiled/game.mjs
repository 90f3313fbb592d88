// What mapc says of a game: its findings, and how it reads one map.
import { CommandError, readText, runMapc, scratchFolder } from "./command.mjs";

/** @typedef {[number, number, ...number[]]} Cell */
/** @typedef {{kind: string, x: number, y: number, message: string, npc?: string, movement?: string}} Fix */
/**
 * A finding of `mapc check --format json`, and where it came from.
 * @typedef {object} Finding
 * @property {string} code
 * @property {string} severity
 * @property {string} message
 * @property {string} [help]
 * @property {string | null} map
 * @property {number | null} x
 * @property {number | null} y
 * @property {Cell[]} cells
 * @property {string[]} npcs
 * @property {Fix} [fix]
 * @property {string | null} file
 * @property {string} folder The game's.
 * @property {string | null} mapFile
 */
/** @typedef {{folder: string, name: string}} GameMap */

/**
 * @param {string} folder
 * @param {string} file As mapc gives it.
 */
function fullPath(folder, file) {
    return FileInfo.cleanPath(FileInfo.isAbsolutePath(file) ? file : `${folder}/${file}`);
}

/**
 * @param {string} folder
 * @returns {{findings: Finding[], mapFiles: Map<string, string>, summary: string}}
 */
export function checkGame(folder) {
    const report = JSON.parse(runMapc(folder, "check", ["--format", "json"]));
    const mapFiles = new Map();
    for (const map of report.maps) mapFiles.set(map.name, fullPath(folder, map.file || ""));
    for (const finding of report.findings) {
        finding.folder = folder;
        finding.file = finding.file && fullPath(folder, finding.file);
        finding.mapFile = mapFiles.get(finding.map) || null;
    }
    return { findings: report.findings, mapFiles, summary: report.summary.text };
}

/**
 * @param {string} folder
 * @param {string} file
 * @returns {GameMap}
 */
export function findMap(folder, file) {
    for (const [name, path] of checkGame(folder).mapFiles)
        if (FileInfo.canonicalPath(path) === FileInfo.canonicalPath(file)) return { folder, name };
    throw new CommandError("This map is not among the 'sources' in mapc.yaml.");
}

/**
 * @param {GameMap} map
 * @returns {{layers: number[][], origin_x?: string, origin_y?: string, npcs: {name: string, x: number, y: number}[]}}
 */
export function dumpMap(map) {
    return JSON.parse(runMapc(map.folder, "dump", [`--map=${map.name}`])).maps[0];
}

/**
 * Outputs count cells from the corner of an infinite map, which in Tiled may lie anywhere.
 * @param {GameMap} map
 * @param {Cell[]} cells
 * @returns {Cell[]}
 */
export function asInTiled(map, cells) {
    const dump = dumpMap(map);
    return cells.map(([x, y]) => [x + Number(dump.origin_x || 0), y + Number(dump.origin_y || 0)]);
}

/**
 * Builds one kind of output into an empty folder, and returns that.
 * @param {string} folder
 * @param {string} kind
 * @param {string[]} options
 */
export function buildOutput(folder, kind, options) {
    const output = `${scratchFolder}/${kind}`;
    if (File.exists(output)) File.remove(output);
    runMapc(folder, "build", ["--emit", kind, "--fail-on", "never", "-o", output].concat(options));
    return output;
}

/**
 * @param {GameMap} map
 * @returns {{player: {nodes: Cell[]}, npcs: {nodes: Cell[]}[]}}
 */
export function graphsOf(map) {
    const graphs = `${buildOutput(map.folder, "graphs", [`--map=${map.name}`])}/graphs`;
    return JSON.parse(readText(`${graphs}/${File.directoryEntries(graphs, File.Files)[0]}`));
}

// mapc for Tiled: checks the game on each save, and adds actions to the Map menu. It runs the mapc
// command and reads its JSON, and knows no rule of movement.
/** @import { Cell, Finding, GameMap } from "./game.mjs" */
import { CommandError, gameFolderOf, openInBrowser, writeText } from "./command.mjs";
import { applyFix } from "./fixes.mjs";
import { asInTiled, buildOutput, checkGame, dumpMap, findMap, graphsOf } from "./game.mjs";
import { chosenFinding, listFindings, listFindingsFromBeforeReload } from "./issues.mjs";
import { selectCells } from "./selection.mjs";

/** @param {Asset} asset */
function check(asset) {
    const folder = gameFolderOf(asset.fileName);
    try {
        const { findings, summary } = checkGame(folder);
        listFindings(findings);
        tiled.log(`mapc: ${summary}`);
    } catch (error) {
        if (!(error instanceof CommandError)) throw error;
        const message = error.message.replace(/\s*\n\s*/g, " ");
        const nowhere = { map: null, x: null, y: null, file: null, mapFile: null, folder };
        const failure = { code: "not-checked", severity: "error", message, cells: [], npcs: [] };
        listFindings([Object.assign(failure, nowhere)]);
    }
}

/** @param {GameMap} map */
function walls(map) {
    /** @type {Cell[]} */
    const cells = [];
    dumpMap(map).layers.forEach((row, y) =>
        row.forEach((layer, x) => {
            if (layer === 0) cells.push([x, y]);
        }),
    );
    return cells;
}

/** @param {GameMap} map */
function reach(map) {
    return graphsOf(map).player.nodes;
}

/** @param {GameMap} map */
function territories(map) {
    return graphsOf(map).npcs.reduce(
        (all, npc) => all.concat(npc.nodes),
        /** @type {Cell[]} */ ([]),
    );
}

/**
 * An action that selects the cells which `cellsOf` gives.
 * @param {(map: GameMap) => Cell[]} cellsOf
 * @returns {(map: TileMap) => void}
 */
function selecting(cellsOf) {
    return (map) => {
        const read = findMap(gameFolderOf(map.fileName), map.fileName);
        selectCells(map, asInTiled(read, cellsOf(read)));
    };
}

/** @param {TileMap} map */
function fix(map) {
    const finding = chosenFinding(map.fileName, (each) => Boolean(each.fix));
    if (!finding || !finding.fix)
        throw new CommandError("Double-click an issue on this map that offers a fix.");
    applyFix(map, finding, finding.fix);
}

/**
 * The page's link to a finding, or to a map.
 * @param {string} name
 * @param {Finding | undefined} finding
 */
function pageLink(name, finding) {
    const cell = finding && finding.x !== null ? `@${finding.x},${finding.y}` : "";
    return `#${encodeURIComponent(name)}${finding ? `?finding=${finding.code}${cell}` : ""}`;
}

/** @param {TileMap} map */
function openPage(map) {
    const { folder, name } = findMap(gameFolderOf(map.fileName), map.fileName);
    const link = pageLink(
        name,
        chosenFinding(map.fileName, () => true),
    );
    // Windows drops what follows the # when it opens a file, so a second page leads there.
    const door = `${buildOutput(folder, "html", [])}/open.html`;
    writeText(door, `<meta http-equiv="refresh" content="0; url=atlas.html${link}">\n`);
    openInBrowser(door);
}

/**
 * @param {string} id
 * @param {string} text
 * @param {(map: TileMap) => void} run
 * @param {string} [shortcut]
 */
function addAction(id, text, run, shortcut) {
    const action = tiled.registerAction(id, () => {
        const asset = tiled.activeAsset;
        try {
            if (!asset || !asset.isTileMap || !asset.fileName)
                throw new CommandError("Open a map that has been saved.");
            run(/** @type {TileMap} */ (asset));
        } catch (error) {
            if (!(error instanceof CommandError)) throw error;
            tiled.alert(error.message, "mapc");
        }
    });
    action.text = text;
    if (shortcut) action.shortcut = shortcut;
    tiled.extendMenu("Map", [{ action: id }]);
}

tiled.extendMenu("Map", [{ separator: true }]);
addAction("MapcCheck", "Check with mapc", check);
addAction("MapcFix", "Apply the Finding's Fix", fix, "F8");
addAction("MapcPage", "Open the Finding in the Atlas", openPage, "Shift+F8");
addAction("MapcWalls", "Select the Walls", selecting(walls));
addAction("MapcReach", "Select What the Player Can Reach", selecting(reach));
addAction("MapcTerritories", "Select Where Walkers Can Go", selecting(territories));
tiled.assetSaved.connect(check);
listFindingsFromBeforeReload();

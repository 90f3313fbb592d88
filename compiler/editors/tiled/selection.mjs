// Shows cells and objects by selecting them, which leaves nothing in the map's file.
/** @import { Cell, Finding } from "./game.mjs" */

/**
 * @param {TileMap} map
 * @param {Cell[]} cells
 */
export function selectCells(map, cells) {
    const sorted = cells.slice().sort((a, b) => a[1] - b[1] || a[0] - b[0]);
    map.macro("Select what mapc reads", () => {
        map.selectedArea.set(Qt.rect(0, 0, 0, 0));
        // A run of cells at a time, since Tiled redraws the selection for each rectangle.
        for (let first = 0, end = 1; first < sorted.length; first = end++) {
            const [x, y] = sorted[first];
            while (end < sorted.length && sorted[end][1] === y) {
                if (sorted[end][0] > sorted[end - 1][0] + 1) break;
                end++;
            }
            map.selectedArea.add(Qt.rect(x, y, sorted[end - 1][0] - x + 1, 1));
        }
    });
}

/**
 * @param {TileMap | GroupLayer} parent
 * @returns {MapObject[]}
 */
function objectsIn(parent) {
    /** @type {MapObject[]} */
    let objects = [];
    for (let i = 0; i < parent.layerCount; i++) {
        const layer = parent.layerAt(i);
        if (layer.isGroupLayer)
            objects = objects.concat(objectsIn(/** @type {GroupLayer} */ (layer)));
        if (layer.isObjectLayer)
            objects = objects.concat(/** @type {ObjectGroup} */ (layer).objects);
    }
    return objects;
}

/**
 * The smallest object that touches a cell; one with that name, if there is one.
 * @param {TileMap} map
 * @param {number} x
 * @param {number} y
 * @param {string} [name]
 * @returns {MapObject | undefined}
 */
export function objectAt(map, x, y, name) {
    const here = objectsIn(map).filter((object) => {
        const top = object.tile ? object.y - object.height : object.y;
        return (
            object.x < (x + 1) * map.tileWidth &&
            object.x + Math.max(object.width, 1) > x * map.tileWidth &&
            top < (y + 1) * map.tileHeight &&
            top + Math.max(object.height, 1) > y * map.tileHeight
        );
    });
    here.sort((a, b) => a.width * a.height - b.width * b.height);
    return here.find((object) => object.name === name) || here[0];
}

/**
 * Opens a finding's file, and selects its cells and its object.
 * @param {Finding} finding
 */
export function showFinding(finding) {
    const file = finding.mapFile || finding.file;
    const asset = file && /\.(t[ms][xj]|json|xml)$/i.test(file) ? tiled.open(file) : null;
    if (!asset || !asset.isTileMap || finding.x === null || finding.y === null) return;
    const map = /** @type {TileMap} */ (asset);
    const object = objectAt(map, finding.x, finding.y);
    const walkers = objectsIn(map).filter((each) => finding.npcs.indexOf(each.name) >= 0);
    selectCells(map, finding.cells);
    map.selectedObjects = walkers.length > 0 || !object ? walkers : [object];
    tiled.mapEditor.currentMapView.centerOn(
        (finding.x + 0.5) * map.tileWidth,
        (finding.y + 0.5) * map.tileHeight,
    );
}

// Makes the edit that mapc offers for a finding, as one step of Undo.
/** @import { Finding, Fix } from "./game.mjs" */
import { CommandError } from "./command.mjs";
import { asInTiled, dumpMap } from "./game.mjs";
import { objectAt } from "./selection.mjs";

const FIX_LAYER = "mapc fixes";

/**
 * An object outranks the tiles under it. It goes on a layer of its own, since a game's rules may
 * give a meaning to all that is on one of its layers.
 * @param {TileMap} map
 * @param {Fix} fix
 */
function changeCell(map, fix) {
    let layer = /** @type {ObjectGroup} */ (map.layers.find((each) => each.name === FIX_LAYER));
    if (!layer) map.addLayer((layer = new ObjectGroup(FIX_LAYER)));
    const object = new MapObject();
    object.x = fix.x * map.tileWidth;
    object.y = fix.y * map.tileHeight;
    object.width = map.tileWidth;
    object.height = map.tileHeight;
    object.setProperty("layer", fix.kind === "block" ? "obstacle" : "connector");
    layer.addObject(object);
}

/**
 * @param {TileMap} map
 * @param {Finding} finding
 * @param {Fix} fix
 */
export function applyFix(map, finding, fix) {
    const title = `mapc: ${fix.message}`;
    if (!fix.npc) {
        map.macro(title, () => changeCell(map, fix));
        return;
    }
    const read = { folder: finding.folder, name: finding.map || "" };
    const npc = dumpMap(read).npcs.find((each) => each.name === fix.npc);
    const [home] = asInTiled(read, npc ? [[npc.x, npc.y]] : []);
    const walker = home && objectAt(map, home[0], home[1], fix.npc);
    if (!walker) throw new CommandError(`'${fix.npc}' has moved. Save the map first.`);
    map.macro(title, () => {
        if (fix.movement) {
            walker.setProperty("movement", fix.movement);
        } else {
            walker.x += (fix.x - home[0]) * map.tileWidth;
            walker.y += (fix.y - home[1]) * map.tileHeight;
        }
    });
}

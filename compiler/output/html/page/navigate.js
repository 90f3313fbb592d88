// Going places. Each move to another map or finding is an entry in the browser's history, which
// also keeps the camera, so that Back returns to exactly what was on screen.
/** @import { Finding, GameMap, Place } from "atlas/atlas.js" */
/** @import { View } from "atlas/camera.js" */
/** @import { Target } from "atlas/link.js" */
import { maps } from "atlas/atlas.js";
import { camera, canvas } from "atlas/camera.js";
import { linkTo, parseLink } from "atlas/link.js";
import { chosenOverlays, setOverlays, USUAL_OVERLAYS } from "atlas/overlays.js";
import { boxAround, filledBox, placements, worldBox } from "atlas/scene.js";
import { state, update, watch } from "atlas/state.js";
import { toast } from "atlas/toast.js";

/** Pixels a cell: enough to tell one from the next, and to look at one closely. */
export const LEGIBLE_SCALE = 14;
const CLOSE_SCALE = 32;
/** Browsers refuse to rewrite the address very often. */
const SAVE_DELAY_MS = 300;

/** @type {GameMap[]} The latest last. */
const visited = [];
/** @type {Place[]} The warps that were taken, the latest last. */
const doorsUsed = [];
let saving = 0;

/**
 * The cells that matter, and those that lead there too if all of them can be seen at once.
 * @param {Finding} finding
 */
function cellsOfScene({ map, cells, actors, player, target, witness, fix }) {
    const scene = [...cells, ...actors.map((actor) => actor.cell), player, fix?.cell];
    const trail = witness ? [witness.entry, ...witness.steps.map((step) => step.to)] : [];
    const all = [...scene, ...trail, target].filter((cell) => cell !== undefined);
    const fits = !all.length || camera.fitting(boxAround(map, all)).scale >= LEGIBLE_SCALE;
    return fits ? all : scene.filter((cell) => cell !== undefined);
}

/**
 * @param {Target} target
 * @returns {View} The whole map if that is legible, else the part that matters.
 */
function viewOf({ map, cell, finding }) {
    const whole = camera.fitting(map ? filledBox(map) : worldBox);
    const cells = finding ? cellsOfScene(finding) : typeof cell === "number" ? [cell] : [];
    if (!map || !cells.length || whole.scale >= (finding ? CLOSE_SCALE * 0.75 : LEGIBLE_SCALE)) {
        return whole;
    }
    const part = camera.fitting(boxAround(map, cells));
    return camera.filling({ ...part, scale: Math.min(part.scale, CLOSE_SCALE) }, filledBox(map));
}

/**
 * @param {Target} target
 * @param {View | undefined} view
 * @param {boolean} first Whether the page is just opening.
 */
function show({ map, cell = null, finding = null }, view, first = false) {
    const onShow = placements().some(
        (each) => !map || (each.map === map && each.x === map.record.x && each.y === map.record.y),
    );
    if (map) visited.push(map);
    camera.bounds = map?.record ?? worldBox;
    update({
        map,
        cell,
        finding,
        path: null,
        chosenMap: map ? null : state.map,
        hover: null,
        playing: false,
        step: finding?.witness?.steps.length ?? 0,
    });
    // The controls have now taken their room.
    camera[onShow && !first ? "glide" : "jump"](view ?? viewOf({ map, cell, finding }));
}

function save() {
    clearTimeout(saving);
    history.replaceState({ view: camera.goal }, "", linkTo(state, chosenOverlays()));
}

/** Notes the place and the camera in the address bar, once they stop changing. */
export function saveSoon() {
    clearTimeout(saving);
    const link = location.hash;
    saving = setTimeout(() => location.hash === link && save(), SAVE_DELAY_MS);
}

/**
 * @param {Target} target
 * @param {View} [view]
 * @param {boolean} isTrip Back undoes it, even within one map.
 */
export function go(target, view, isTrip = false) {
    if (isTrip || target.map !== state.map || (target.finding ?? null) !== state.finding) {
        save();
        history.pushState(null, "", linkTo(target));
    }
    show(target, view);
    save();
}

/**
 * Keeps a moving player in view, with no entry in the history.
 * @param {Place} place
 */
export function follow({ map, cell }) {
    if (map === state.map) {
        const { x, y } = map.pointOf(cell);
        camera.reveal(map.record.x + x, map.record.y + y);
        return;
    }
    camera.bounds = map.record;
    update({ map, cell: null, chosenMap: null, hover: null });
    camera.jump(viewOf({ map, cell }));
}

/** Shows all of the open map, or of the world. */
export function fit() {
    camera.glide(viewOf({ map: state.map }));
}

/**
 * Chooses a cell of the open map, and keeps it in view when its card takes room from the map.
 * @param {Place} place
 */
export function inspect({ map, cell }) {
    const before = canvas.clientHeight;
    update({ cell });
    const { x, y } = boxAround(map, [cell]);
    if (canvas.clientHeight < before) camera.reveal(x, y);
}

/**
 * Zooms on the chosen cell, if there is one.
 * @param {boolean} closer
 */
export function zoomStep(closer) {
    const { map, cell } = state;
    const box = map && cell !== null ? boxAround(map, [cell]) : undefined;
    camera.zoomStep(closer, box && { x: box.x + 0.5, y: box.y + 0.5 });
}

/**
 * Takes the warp on a cell. Of several landings, it picks the door that was used last, and
 * else one on the map seen last.
 * @param {Place} place
 * @returns {boolean} False if there is none to take.
 */
export function followWarp({ map, cell }) {
    const lastSeen = (/** @type {Place} */ place) => visited.lastIndexOf(place.map);
    const lastUsed = (/** @type {Place} */ place) =>
        doorsUsed.findLastIndex((door) => door.map === place.map && door.cell === place.cell);
    const [landing] = map
        .landingsFrom(cell)
        .sort((a, b) => lastUsed(b) - lastUsed(a) || lastSeen(b) - lastSeen(a));
    if (!landing) return false;
    // A return goes back through its door, so that the next one leads further out.
    const returns = map.doors.get(cell)?.some(({ kind }) => kind === "return");
    if (!returns) doorsUsed.push({ map, cell });
    else if (lastUsed(landing) >= 0) doorsUsed.length = lastUsed(landing);
    if (map === state.map) update({ cell });
    go(landing, undefined, true);
    return true;
}

/** @param {boolean} first */
function readAddress(first) {
    const { target, overlays, unknown, gone } = parseLink(location.hash);
    const view = first ? undefined : history.state?.view;
    if (!view) setOverlays(overlays ?? USUAL_OVERLAYS);
    if (unknown) toast(`This atlas has no map called “${unknown}”.`);
    if (gone) toast("That finding is gone: this build does not have it.");
    show(!target.map && maps.length === 1 ? { map: maps[0] } : target, view, first);
}

/** @param {MouseEvent} event */
function followLink(event) {
    const link = event.target instanceof Element && event.target.closest("a[href^='#']");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(parseLink(link.getAttribute("href") ?? "").target);
}

export function startNavigation() {
    addEventListener("popstate", () => readAddress(false));
    document.addEventListener("click", followLink);
    readAddress(true);
    watch(["cell", "overlays"], saveSoon);
}

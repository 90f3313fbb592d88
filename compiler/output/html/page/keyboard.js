// The keys. The help dialog in page.html lists them.
import { DIRECTIONS, findings, maps } from "atlas/atlas.js";
import { camera, canvas } from "atlas/camera.js";
import { byId } from "atlas/dom.js";
import { fit, followWarp, go, zoomStep } from "atlas/navigate.js";
import { OVERLAYS, toggleOverlay } from "atlas/overlays.js";
import { mapTowards, placeAt } from "atlas/scene.js";
import { state, update } from "atlas/state.js";
import { toast } from "atlas/toast.js";
import { stepWitness, togglePlaying } from "atlas/witness.js";

const PAN_PIXELS = 120;
const ARROW_KEYS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];

const help = /** @type {HTMLDialogElement} */ (byId("help"));

/** @typedef {{dx: number, dy: number}} Direction */

/** @param {Box} box */
function middle({ x, y, width, height }) {
    return { x: x + width / 2, y: y + height / 2 };
}

/** @param {Direction} direction */
function chooseMap(direction) {
    const from = state.chosenMap;
    const map = from
        ? mapTowards(middle(from.record), direction, from)
        : mapTowards(camera.goal, { dx: 0, dy: 0 }, null);
    if (!map) return;
    update({ chosenMap: map, hover: null });
    const { x, y } = middle(map.record);
    camera.reveal(x, y);
}

/**
 * Moves the cursor a cell, onto the next map if it crosses a connection.
 * @param {NonNullable<typeof state.map>} map
 * @param {Direction} direction
 */
function chooseCell(map, { dx, dy }) {
    const { record } = map;
    const from = state.cell === null ? null : map.pointOf(state.cell);
    const within = (/** @type {number} */ at, /** @type {number} */ size) =>
        Math.min(Math.max(Math.floor(at), 0), size - 1);
    const x = record.x + (from ? from.x + dx : within(camera.goal.x - record.x, map.width));
    const y = record.y + (from ? from.y + dy : within(camera.goal.y - record.y, map.height));
    const place = placeAt({ x, y });
    if (place?.map === map) {
        update({ cell: place.cell, hover: null });
        camera.reveal(x, y);
    } else if (place) {
        go(place);
    }
}

/** @param {number} by 1 or -1 */
function stepFinding(by) {
    const at = state.finding ? findings.indexOf(state.finding) : Math.min(-by, 0);
    const finding = findings.at((at + by) % findings.length);
    if (finding) go({ map: finding.map, finding });
    else toast("There are no findings.");
}

function enter() {
    if (state.map && state.cell !== null) followWarp({ map: state.map, cell: state.cell });
    else if (state.chosenMap) go({ map: state.chosenMap });
}

function leave() {
    if (state.finding) go({ map: state.map }, camera.goal);
    else if (state.cell !== null) update({ cell: null });
    else if (state.map && maps.length > 1) go({ map: null });
}

/** @type {Record<string, () => void>} */
const ANYWHERE = {
    "+": () => zoomStep(true),
    "=": () => zoomStep(true),
    "-": () => zoomStep(false),
    0: fit,
    "/": () => byId("search").focus(),
    "?": () => help.showModal(),
    m: () => canvas.focus(),
    n: () => stepFinding(1),
    p: () => stepFinding(-1),
    ",": () => stepWitness(-1),
    ".": () => stepWitness(1),
    Escape: leave,
    Backspace: () => history.back(),
    ...Object.fromEntries(OVERLAYS.map(({ id }, i) => [i + 1, () => toggleOverlay(id)])),
};

/**
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined} What a key does unless the focused control has a use for it.
 */
function actionOnMap({ key, shiftKey, target }) {
    const within = (/** @type {string} */ controls) =>
        target instanceof Element && target.closest(controls);
    if (key === "Enter") return within("a, button, summary") ? undefined : enter;
    if (key === " " && state.playing) return togglePlaying;
    if (key === " ") return within("button, summary") || !state.finding ? undefined : togglePlaying;

    const direction = DIRECTIONS[ARROW_KEYS.indexOf(key)];
    if (!direction || within("#side, input")) return undefined;
    const { map } = state;
    const [right, down] = [direction.dx * PAN_PIXELS, direction.dy * PAN_PIXELS];
    return () => {
        canvas.focus();
        if (shiftKey) camera.glide(camera.panned(camera.goal, right, down));
        else if (map) chooseCell(map, direction);
        else chooseMap(direction);
    };
}

/** @param {KeyboardEvent} event */
function press(event) {
    const typing = event.target instanceof Element && event.target.matches("#search, select");
    if (typing || help.open || event.ctrlKey || event.metaKey || event.altKey) return;
    const action = ANYWHERE[event.key] ?? actionOnMap(event);
    if (!action) return;
    event.preventDefault();
    action();
}

export function startKeyboard() {
    document.addEventListener("keydown", press);
    byId("help-open").addEventListener("click", () => help.showModal());
}

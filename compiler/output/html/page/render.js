// Puts a frame together, and draws one only when something has changed.
/** @import { Frame } from "atlas/paint.js" */
/** @import { Placement } from "atlas/scene.js" */
import { art, beginFrame, isDecoding } from "atlas/art.js";
import { camera, canvas } from "atlas/camera.js";
import { byId } from "atlas/dom.js";
import { drawBadges, drawFindingCells } from "atlas/draw_findings.js";
import { drawGround } from "atlas/draw_ground.js";
import { drawLabels, drawRoads } from "atlas/draw_labels.js";
import { drawOneWay, drawReach, drawTerritories, territoriesOf } from "atlas/draw_movement.js";
import { drawObjects } from "atlas/draw_objects.js";
import { drawPlaythrough, drawSpheres, drawSphereTags } from "atlas/draw_progress.js";
import { drawScene } from "atlas/draw_scene.js";
import { drawTags } from "atlas/draw_tags.js";
import { LEGIBLE_SCALE, saveSoon } from "atlas/navigate.js";
import { COLOURS, strokeEdged } from "atlas/paint.js";
import { placements } from "atlas/scene.js";
import { state, watch } from "atlas/state.js";
import { castAt } from "atlas/witness.js";

const ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
let requested = false;

/**
 * Scales the context to a map's cells, with their corner on a whole device pixel.
 * @param {Placement} placement
 * @returns {Frame | null} Null if the map is out of view.
 */
function enter({ map, x, y }) {
    const { view } = camera;
    const pixels = view.scale * devicePixelRatio;
    const left = Math.round(canvas.width / 2 - view.x * pixels) + x * pixels;
    const top = Math.round(canvas.height / 2 - view.y * pixels) + y * pixels;
    const [x0, y0] = [left, top].map((edge) => Math.max(Math.floor(-edge / pixels), 0));
    const x1 = Math.min(Math.ceil((canvas.width - left) / pixels), map.width);
    const y1 = Math.min(Math.ceil((canvas.height - top) / pixels), map.height);
    if (x1 <= x0 || y1 <= y0) return null;
    ctx.setTransform(pixels, 0, 0, pixels, left, top);
    return { ctx, map, scale: view.scale, seen: { x: x0, y: y0, width: x1 - x0, height: y1 - y0 } };
}

/**
 * All the territories if they are switched on, but only its own while pointing at a walker.
 * @param {Frame} frame
 */
function drawWalkers(frame) {
    const { map } = frame;
    const { walkers } = map.record;
    const cell =
        state.hover?.map === map ? state.hover.cell : map === state.map ? state.cell : null;
    const all = walkers.map((_, walker) => walker);
    const pointed = state.finding ? [] : all.filter((walker) => walkers[walker].home === cell);
    const shown = pointed.length ? pointed : state.overlays.has("walkers") ? all : [];
    drawTerritories(frame, shown);
    return shown;
}

/** @param {Frame} frame */
function drawOverlays(frame) {
    const { map } = frame;
    const { overlays } = state;
    const finding = state.finding?.map === map ? state.finding : null;
    if (overlays.has("spheres")) drawSpheres(frame);
    if (state.path) return drawPlaythrough(frame, state.path);
    if (overlays.has("reach")) drawReach(frame);
    const walkers = drawWalkers(frame);
    if (overlays.has("oneway")) drawOneWay(frame);
    const onStage = finding
        ? castAt(finding, state.step).flatMap(({ object }) => object ?? [])
        : [];
    if (overlays.has("objects") || finding) drawObjects(frame, onStage);
    if (finding) return;
    if (overlays.has("findings")) drawFindingCells(frame);
    const tags = walkers.map((walker) => {
        const object = map.walkerObject(walker);
        const { look } = territoriesOf(map)[map.record.walkers[walker].territory].all;
        return { text: object.name ?? "", at: object, colour: look.flat };
    });
    drawTags(frame, tags);
    if (overlays.has("spheres")) drawSphereTags(frame);
}

/**
 * @param {Frame} frame
 * @param {Box} box
 * @param {string} colour
 * @param {number} width
 */
function outline(frame, box, colour, width) {
    const path = new Path2D();
    path.rect(box.x, box.y, box.width, box.height);
    strokeEdged(frame, path, colour, width);
}

/** @param {Frame} frame */
function drawCursors(frame) {
    const { map } = frame;
    const { hover } = state;
    const one = { width: 1, height: 1 };
    if (map !== state.map && map === (hover?.map ?? state.chosenMap)) {
        outline(frame, { x: 0, y: 0, width: map.width, height: map.height }, COLOURS.accent, 2);
    }
    if (hover?.map === map && (map === state.map || frame.scale >= LEGIBLE_SCALE)) {
        outline(frame, { ...map.pointOf(hover.cell), ...one }, COLOURS.paper, 1.5);
    }
    if (map === state.map && state.cell !== null) {
        outline(frame, { ...map.pointOf(state.cell), ...one }, COLOURS.accent, 3);
    }
}

function draw() {
    beginFrame();
    ctx.resetTransform();
    ctx.fillStyle = COLOURS.backdrop;
    ctx.fillRect(0, 0, canvas.width, canvas.height);
    ctx.lineJoin = ctx.lineCap = "round";

    const visible = placements().filter((placement) => {
        const frame = enter(placement);
        if (frame) drawGround(frame);
        if (frame && state.map && frame.map !== state.map) {
            ctx.fillStyle = `${COLOURS.backdrop}b8`;
            ctx.fillRect(0, 0, frame.map.width, frame.map.height);
        }
        return frame;
    });
    for (const placement of visible) {
        const frame = /** @type {Frame} */ (enter(placement));
        if (!state.map || frame.map === state.map) drawOverlays(frame);
        if (state.finding?.map === frame.map) drawScene(frame, state.finding);
        drawCursors(frame);
    }
    const badged = !state.finding && !state.path && state.overlays.has("findings") ? visible : [];
    const badges = badged
        .filter(({ map }) => !state.map || map === state.map)
        .flatMap((placement) => drawBadges(/** @type {Frame} */ (enter(placement))));
    ctx.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    drawRoads(ctx);
    drawLabels(ctx, visible, badges);
}

function drawFrame() {
    requested = false;
    const moving = camera.advance();
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height)
        Object.assign(canvas, { width, height });
    draw();
    if (moving) redraw();
    byId("loading").hidden = !isDecoding();
    canvas.setAttribute("aria-busy", `${requested || isDecoding()}`);
}

function redraw() {
    if (!requested) requestAnimationFrame(drawFrame);
    requested = true;
    canvas.setAttribute("aria-busy", "true");
}

export function startRendering() {
    art.onLoad = redraw;
    camera.onChange = () => {
        redraw();
        saveSoon();
    };
    new ResizeObserver(redraw).observe(canvas);
    watch(["map", "cell", "chosenMap", "hover", "finding", "overlays"], redraw);
    watch(["path", "step", "playing"], redraw);
}

// The mouse, the wheel and fingers: point, click, drag and pinch.
/** @import { Place } from "atlas/atlas.js" */
import { camera, canvas } from "atlas/camera.js";
import { byId } from "atlas/dom.js";
import { fit, followWarp, go, LEGIBLE_SCALE } from "atlas/navigate.js";
import { placeAt } from "atlas/scene.js";
import { state, update } from "atlas/state.js";

/** A press that moves less than this many pixels is a click. */
const CLICK_SLACK = 5;
const PIXELS_A_LINE = 32;
const WHEEL_RATE = 0.0022;
/** A pinch on a trackpad comes as small turns of the wheel with Ctrl held. */
const PINCH_RATE = 0.01;

/** @type {Map<number, {x: number, y: number}>} The pointers that are down. */
const pressed = new Map();
let travelled = 0;

/** @param {MouseEvent} event */
function pointOf(event) {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
}

/** @param {MouseEvent} event */
function placeUnder(event) {
    const { x, y } = pointOf(event);
    return placeAt(camera.toWorld(x, y));
}

/** The middle of the pressed pointers, and how far apart they are. */
function grip() {
    const [a, b = a] = pressed.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) };
}

/** @param {PointerEvent} event */
function drag(event) {
    const before = grip();
    pressed.set(event.pointerId, pointOf(event));
    const after = grip();
    travelled += Math.hypot(after.x - before.x, after.y - before.y);
    if (travelled < CLICK_SLACK) return;
    canvas.style.cursor = "grabbing";
    camera.jump(camera.panned(camera.view, before.x - after.x, before.y - after.y));
    if (before.spread && after.spread)
        camera.zoom(after.spread / before.spread, after.x, after.y, "jump");
}

/**
 * Whether its cell, rather than its whole map, is what the reader is pointing at.
 * @param {Place} place
 */
export function pointsAtCell({ map }) {
    return map === state.map || camera.goal.scale >= LEGIBLE_SCALE;
}

/** @param {PointerEvent} event */
function point(event) {
    const place = event.pointerType === "touch" ? null : placeUnder(event);
    const leads = place && (place.map !== state.map || place.map.landingsFrom(place.cell).length);
    canvas.style.cursor = leads ? "pointer" : "";
    if (place?.map !== state.hover?.map || place?.cell !== state.hover?.cell)
        update({ hover: place });
}

/** @param {PointerEvent} event */
function click(event) {
    const place = placeUnder(event);
    if (!place) update({ cell: null });
    else if (!pointsAtCell(place)) go({ map: place.map });
    else if (!event.shiftKey && followWarp(place)) return;
    else if (place.map === state.map)
        update({ cell: place.cell === state.cell ? null : place.cell });
    else go(place, state.map ? undefined : camera.goal);
}

/** @param {PointerEvent} event */
function release(event) {
    if (!pressed.delete(event.pointerId)) return;
    canvas.style.cursor = "";
    if (event.type === "pointerup" && travelled < CLICK_SLACK) click(event);
}

/** @param {WheelEvent} event */
function turnWheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? PIXELS_A_LINE : 1);
    const power = Math.min(Math.max(-pixels * (event.ctrlKey ? PINCH_RATE : WHEEL_RATE), -1), 1);
    const { x, y } = pointOf(event);
    camera.zoom(Math.exp(power), x, y, "glide");
}

export function startPointer() {
    canvas.addEventListener("pointerdown", (event) => {
        if (event.button !== 0) return;
        canvas.setPointerCapture(event.pointerId);
        travelled = pressed.size ? CLICK_SLACK : 0;
        pressed.set(event.pointerId, pointOf(event));
    });
    canvas.addEventListener("pointermove", (event) =>
        (pressed.has(event.pointerId) ? drag : point)(event),
    );
    canvas.addEventListener("pointerup", release);
    canvas.addEventListener("pointercancel", release);
    canvas.addEventListener("pointerleave", () => update({ hover: null }));
    canvas.addEventListener("wheel", turnWheel, { passive: false });
    byId("zoom-in").addEventListener("click", () => camera.zoomStep(true));
    byId("zoom-out").addEventListener("click", () => camera.zoomStep(false));
    byId("zoom-fit").addEventListener("click", fit);
}

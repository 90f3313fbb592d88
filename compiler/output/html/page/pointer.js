// The mouse, the wheel and fingers: point, click, drag and pinch.
/** @import { Place } from "atlas/atlas.js" */
import { camera, canvas } from "atlas/camera.js";
import { byId } from "atlas/dom.js";
import { fit, followWarp, go, inspect, LEGIBLE_SCALE, zoomStep } from "atlas/navigate.js";
import { placeAt } from "atlas/scene.js";
import { state, update } from "atlas/state.js";

/** A press that moves less than this many pixels is a click. */
const CLICK_SLACK = 5;
const LONG_PRESS_MS = 500;
/** A click this soon after one that went somewhere, and as near, is the rest of a double click. */
const DOUBLE_CLICK_MS = 450;
const PIXELS_A_LINE = 32;
const WHEEL_RATE = 0.0022;
/** A pinch on a trackpad comes as small turns of the wheel with Ctrl held. */
const PINCH_RATE = 0.01;

/** @type {Map<number, {x: number, y: number}>} The pointers that are down. */
const pressed = new Map();
let travelled = 0;
let longPress = 0;
/** The last click that went somewhere. */
let trip = { x: 0, y: 0, time: -Infinity };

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

/**
 * @param {Place} place
 * @param {boolean} mayWarp
 * @returns {boolean} False if a click there leads nowhere else.
 */
function travel(place, mayWarp) {
    if (pointsAtCell(place) && mayWarp && followWarp(place)) return true;
    if (place.map === state.map) return false;
    go(pointsAtCell(place) ? place : { map: place.map });
    return true;
}

/** @param {PointerEvent} event */
function click(event) {
    const { x, y } = pointOf(event);
    const near = Math.hypot(x - trip.x, y - trip.y) < CLICK_SLACK;
    if (near && event.timeStamp - trip.time < DOUBLE_CLICK_MS) return;
    const place = placeUnder(event);
    if (place && travel(place, !event.shiftKey)) trip = { x, y, time: event.timeStamp };
    else if (place && place.cell !== state.cell) inspect(place);
    else update({ cell: null });
}

/**
 * A finger has no Shift key, so holding it still inspects what a tap would follow.
 * @param {PointerEvent} event
 */
function hold(event) {
    const place = placeUnder(event);
    if (!place || travelled >= CLICK_SLACK) return;
    pressed.delete(event.pointerId);
    if (!travel(place, false)) inspect(place);
}

/** @param {PointerEvent} event */
function release(event) {
    clearTimeout(longPress);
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
        clearTimeout(longPress);
        if (event.pointerType !== "mouse") longPress = setTimeout(() => hold(event), LONG_PRESS_MS);
    });
    canvas.addEventListener("contextmenu", (event) => pressed.size && event.preventDefault());
    canvas.addEventListener("pointermove", (event) =>
        (pressed.has(event.pointerId) ? drag : point)(event),
    );
    canvas.addEventListener("pointerup", release);
    canvas.addEventListener("pointercancel", release);
    canvas.addEventListener("pointerleave", () => update({ hover: null }));
    canvas.addEventListener("wheel", turnWheel, { passive: false });
    byId("zoom-in").addEventListener("click", () => zoomStep(true));
    byId("zoom-out").addEventListener("click", () => zoomStep(false));
    byId("zoom-fit").addEventListener("click", fit);
}

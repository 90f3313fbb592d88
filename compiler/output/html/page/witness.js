// Plays the moves that lead to a soft-lock, a dead end or a win. The compiler says where each one ends.
/** @import { Finding } from "atlas/atlas.js" */
/** @import { Point } from "atlas/paint.js" */
import { groupBy, STEPS } from "atlas/atlas.js";
import { calm, camera } from "atlas/camera.js";
import { byId } from "atlas/dom.js";
import { boxAround } from "atlas/scene.js";
import { inventory, pathCaption } from "atlas/playthrough.js";
import { state, update, watch } from "atlas/state.js";

const STEP_MS = 380;
/** A longer witness is played faster, to take no more than this. */
const MAX_PLAY_MS = 15000;
/** But a way through the whole game must stay slow enough to follow from map to map. */
const LEAST_PATH_STEP_MS = 60;

const slider = /** @type {HTMLInputElement} */ (byId("witness-slider"));

/**
 * @typedef {object} Actor
 * @property {string} name
 * @property {boolean} isPlayer
 * @property {ObjectRecord | null} object
 * @property {Point} at
 * @property {Point[]} trail
 */

/**
 * Everyone with a part in a finding, and where they are after `step` steps of its witness.
 * @param {Finding} finding
 * @param {number} step
 * @returns {Actor[]}
 */
export function castAt({ map, witness, actors, player }, step) {
    /** @type {(cell: number, walker: number | undefined, isPlayer: boolean) => Actor} */
    const actor = (cell, walker, isPlayer) => {
        const object = walker === undefined ? null : map.walkerObject(walker);
        const name = isPlayer ? "Player" : (object?.name ?? "Any NPC");
        return { name, isPlayer, object, at: map.pointOf(cell), trail: [map.pointOf(cell)] };
    };
    if (!witness) {
        // Of several walkers that can be pinned on one cell, the first stands for them all.
        const npcs = [...groupBy(actors, ({ cell }) => cell).values()].map(([{ cell, walker }]) =>
            actor(cell, walker, false),
        );
        return player === undefined ? npcs : [...npcs, actor(player, undefined, true)];
    }

    const cast = new Map([[-1, actor(witness.entry, undefined, true)]]);
    for (const { walker } of [...actors, ...witness.steps]) {
        if (walker !== undefined)
            cast.set(walker, actor(map.record.walkers[walker].home, walker, false));
    }
    witness.steps.slice(0, Math.ceil(step)).forEach(({ walker, to }, i) => {
        const mover = /** @type {Actor} */ (cast.get(walker ?? -1));
        const [from, end] = [mover.at, map.pointOf(to)];
        const part = calm.matches ? 1 : Math.min(step - i, 1);
        mover.at = { x: from.x + (end.x - from.x) * part, y: from.y + (end.y - from.y) * part };
        mover.trail.push(mover.at);
    });
    return [...cast.values()];
}

function length() {
    return state.path?.moves ?? state.finding?.witness?.steps.length ?? 0;
}

/** @param {Finding} finding */
function caption({ map, witness }) {
    const step = Math.ceil(state.step);
    if (!witness) return "";
    const ending = state.step === length() ? " Now the player is locked in, whoever moves." : "";
    if (step === 0) return `The player comes in at ${map.coordinates(witness.entry)}.${ending}`;
    const { walker, move, to } = witness.steps[step - 1];
    const who = walker === undefined ? "The player" : map.walkerObject(walker).name;
    const way = STEPS.find(({ letter }) => letter === move)?.name ?? "by a link";
    return `${who} goes ${way} to ${map.coordinates(to)}.${ending}`;
}

/** @param {number} step */
function seek(step) {
    update({ playing: false, step: Math.min(Math.max(step, 0), length()) });
    follow(state.step);
}

/** @param {number} by 1 or -1 */
export function stepWitness(by) {
    seek((by > 0 ? Math.floor : Math.ceil)(state.step) + by);
}

export function togglePlaying() {
    if (state.playing) seek(Math.ceil(state.step));
    else if (length()) update({ playing: true, step: state.step < length() ? state.step : 0 });
}

function play() {
    const [since, first] = [performance.now(), state.step];
    const least = state.path ? LEAST_PATH_STEP_MS : 0;
    const stepMs = Math.max(Math.min(STEP_MS, MAX_PLAY_MS / length()), least);
    let request = 0;
    const tick = () => {
        const step = Math.min(first + (performance.now() - since) / stepMs, length());
        request = requestAnimationFrame(tick);
        if (Math.ceil(step) !== Math.ceil(state.step)) follow(step);
        update({ step, playing: step < length() });
    };
    request = requestAnimationFrame(tick);
    return () => cancelAnimationFrame(request);
}

/**
 * Text that is replaced on every frame loses a click on it, and is read aloud again.
 * @param {string} id
 * @param {string} text
 */
function setText(id, text) {
    if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * Keeps whoever makes a step in view.
 * @param {number} step
 */
function follow(step) {
    const { finding } = state;
    if (!finding?.witness) return;
    const cell = finding.witness.steps[Math.ceil(step) - 1]?.to ?? finding.witness.entry;
    const { x, y } = boxAround(finding.map, [cell]);
    camera.reveal(x, y);
}

function showControls() {
    const { finding, path, playing } = state;
    const step = Math.ceil(state.step);
    setText("witness-play", playing ? "Pause" : "Play");
    const text = path ? pathCaption(path) : finding ? caption(finding) : "";
    byId("witness").hidden = !path && !finding?.witness;
    byId("witness-inventory").hidden = !path;
    setText("witness-inventory", `Holding: ${inventory().join(", ") || "nothing"}`);
    byId("witness-count").textContent = `${step} / ${length()}`;
    setText("witness-caption", text);
    slider.max = String(length());
    slider.value = String(step);
}

export function startWitness() {
    byId("witness-play").addEventListener("click", togglePlaying);
    byId("witness-back").addEventListener("click", () => stepWitness(-1));
    byId("witness-next").addEventListener("click", () => stepWitness(1));
    slider.addEventListener("input", () => seek(slider.valueAsNumber));
    watch(["finding", "path", "step", "playing"], showControls);
    let stop = () => {};
    watch(["playing"], () => {
        stop();
        if (state.playing) stop = play();
    });
}

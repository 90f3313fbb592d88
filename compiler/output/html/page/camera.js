// Which part of the world is on screen, and the glide from one part to another.
import { byId } from "atlas/dom.js";

/** @typedef {{x: number, y: number, scale: number}} View The middle in cells; pixels a cell. */

export const canvas = /** @type {HTMLCanvasElement} */ (byId("canvas"));
export const calm = matchMedia("(prefers-reduced-motion: reduce)");

const MAX_SCALE = 128;
const MAX_FIT_SCALE = 64;
const FIT_MARGIN = 24;
const GLIDE_MS = 260;
const SETTLE_MS = 140;
/** The stops of the zoom buttons, in device pixels a cell. */
const STOPS = [1 / 64, 1 / 16, 1 / 4, 1 / 2, 1, 2, 4, 8, 16, 32, 48, 64, 96, 128, 192, 256, 384];

/**
 * The largest scale up to `scale` at which cells fall on whole device pixels.
 * @param {number} scale
 */
function crisp(scale) {
    const pixels = scale * devicePixelRatio + 1e-6;
    if (pixels < 5) return scale;
    const grain = pixels >= 48 ? 16 : pixels >= 16 ? 4 : 1;
    return (Math.floor(pixels / grain) * grain) / devicePixelRatio;
}

class Camera {
    /** @type {View} */
    view = { x: 0, y: 0, scale: 1 };
    /** @type {View} Where it comes to rest. */
    goal = this.view;
    /** @type {Box} What there is to see. */
    bounds = { x: 0, y: 0, width: 1, height: 1 };
    onChange = () => {};
    #from = this.view;
    #since = 0;
    #settling = 0;

    /**
     * @param {Box} box
     * @returns {View} The closest that shows all of it.
     */
    fitting({ x, y, width, height }) {
        const room = (/** @type {number} */ side) => Math.max(side - 2 * FIT_MARGIN, side / 2, 1);
        const scale = Math.min(
            room(canvas.clientWidth) / width,
            room(canvas.clientHeight) / height,
        );
        return {
            x: x + width / 2,
            y: y + height / 2,
            scale: crisp(Math.min(scale, MAX_FIT_SCALE)),
        };
    }

    /**
     * @param {View} view
     * @param {Box} box
     * @returns {View} Moved as little as will waste no room on what is outside the box.
     */
    filling({ x, y, scale }, box) {
        /** @type {(at: number, side: number, low: number, size: number) => number} */
        const along = (at, side, low, size) => {
            const half = Math.min((side / 2 - 2 * FIT_MARGIN) / scale, size / 2);
            return Math.min(Math.max(at, low + half), low + size - half);
        };
        return {
            x: along(x, canvas.clientWidth, box.x, box.width),
            y: along(y, canvas.clientHeight, box.y, box.height),
            scale,
        };
    }

    /** @param {View} view */
    jump(view) {
        this.view = this.goal = this.#within(view);
        this.onChange();
    }

    /** @param {View} view */
    glide(view) {
        this.goal = this.#within(view);
        this.#from = this.view;
        this.#since = performance.now();
        if (calm.matches) this.view = this.goal;
        this.onChange();
    }

    /** @returns {boolean} Whether it is still moving, after moving on to the present. */
    advance() {
        const time = (performance.now() - this.#since) / GLIDE_MS;
        if (time >= 1) this.view = this.goal;
        if (this.view === this.goal) return false;

        // Moving in step with 1 / scale holds the point being zoomed on still.
        const [from, to] = [this.#from, this.goal];
        const eased = 1 - (1 - time) ** 3;
        const scale = from.scale * (to.scale / from.scale) ** eased;
        const zooms = Math.abs(to.scale / from.scale - 1) > 1e-6;
        const part = zooms ? (1 - from.scale / scale) / (1 - from.scale / to.scale) : eased;
        this.view = {
            x: from.x + (to.x - from.x) * part,
            y: from.y + (to.y - from.y) * part,
            scale,
        };
        return true;
    }

    /**
     * The point of the world under a point of the canvas.
     * @param {number} left
     * @param {number} top
     * @param {View} view
     */
    toWorld(left, top, view = this.view) {
        return {
            x: view.x + (left - canvas.clientWidth / 2) / view.scale,
            y: view.y + (top - canvas.clientHeight / 2) / view.scale,
        };
    }

    /**
     * @param {Box} box Of the world.
     * @returns {Box} On the canvas, in CSS pixels.
     */
    toCanvas({ x, y, width, height }) {
        const { view } = this;
        return {
            x: canvas.clientWidth / 2 + (x - view.x) * view.scale,
            y: canvas.clientHeight / 2 + (y - view.y) * view.scale,
            width: width * view.scale,
            height: height * view.scale,
        };
    }

    /**
     * @param {View} view
     * @param {number} right In pixels, as is `down`.
     * @param {number} down
     * @returns {View}
     */
    panned(view, right, down) {
        return { ...view, x: view.x + right / view.scale, y: view.y + down / view.scale };
    }

    /**
     * Zooms about a point of the canvas, and soon after settles on whole pixels.
     * @param {number} factor
     * @param {number} left
     * @param {number} top
     * @param {"jump" | "glide"} how
     */
    zoom(factor, left, top, how) {
        this[how](this.#scaled(this.goal.scale * factor, left, top));
        clearTimeout(this.#settling);
        this.#settling = setTimeout(() => {
            const pixels = this.goal.scale * devicePixelRatio;
            const whole = (factor > 1 ? Math.ceil : Math.floor)(Number(pixels.toFixed(3)));
            if (pixels >= 8) this.glide(this.#scaled(whole / devicePixelRatio, left, top));
        }, SETTLE_MS);
    }

    /**
     * @param {boolean} closer
     * @param {{x: number, y: number}} [middle] Of the world; by default the present one.
     */
    zoomStep(closer, middle = this.goal) {
        const pixels = this.goal.scale * devicePixelRatio;
        const stop = closer
            ? STOPS.find((each) => each > pixels * 1.1)
            : STOPS.findLast((each) => each < pixels / 1.1);
        if (stop) this.glide({ x: middle.x, y: middle.y, scale: stop / devicePixelRatio });
    }

    /**
     * Pans as little as will keep a cell of the world clear of the edges.
     * @param {number} x
     * @param {number} y
     */
    reveal(x, y) {
        const { goal, bounds } = this;
        /** @type {(at: number, cell: number, side: number, low: number, size: number) => number} */
        const follow = (at, cell, side, low, size) => {
            const half = side / 2 / goal.scale;
            if (at - half <= low && at + half >= low + size) return at;
            return Math.min(Math.max(at, cell + 0.5 - half * 0.7), cell + 0.5 + half * 0.7);
        };
        this.glide({
            x: follow(goal.x, x, canvas.clientWidth, bounds.x, bounds.width),
            y: follow(goal.y, y, canvas.clientHeight, bounds.y, bounds.height),
            scale: goal.scale,
        });
    }

    /**
     * @param {number} wanted
     * @param {number} left
     * @param {number} top
     * @returns {View}
     */
    #scaled(wanted, left, top) {
        const { scale } = this.#within({ ...this.goal, scale: wanted });
        const still = this.toWorld(left, top, this.goal);
        const moved = this.toWorld(left, top, { ...this.goal, scale });
        return { x: this.goal.x + still.x - moved.x, y: this.goal.y + still.y - moved.y, scale };
    }

    /**
     * Keeps something in sight.
     * @param {View} view
     * @returns {View}
     */
    #within({ x, y, scale }) {
        const box = this.bounds;
        const kept = Math.min(Math.max(scale, this.fitting(box).scale / 4), MAX_SCALE);
        const [slackX, slackY] = [canvas.clientWidth, canvas.clientHeight].map(
            (s) => s / 2.5 / kept,
        );
        return {
            x: Math.min(Math.max(x, box.x - slackX), box.x + box.width + slackX),
            y: Math.min(Math.max(y, box.y - slackY), box.y + box.height + slackY),
            scale: kept,
        };
    }
}

export const camera = new Camera();

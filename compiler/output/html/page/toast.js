// A line over the map that goes away by itself.
import { byId } from "atlas/dom.js";

const SHOWN_MS = 5000;
let hiding = 0;

/** @param {string} text */
export function toast(text) {
    byId("toast").textContent = text;
    clearTimeout(hiding);
    hiding = setTimeout(() => byId("toast").replaceChildren(), SHOWN_MS);
}

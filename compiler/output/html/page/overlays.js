// The row of switches above the map.
import { atlas } from "atlas/atlas.js";
import { byId, element, fill } from "atlas/dom.js";
import { state, update, watch } from "atlas/state.js";

const hasArt = atlas.maps.some((map) => map.art);

/** In the order of their number keys. */
export const OVERLAYS = [
    { id: "art", label: "Art", usual: hasArt, hint: "The game's own pictures" },
    { id: "layers", label: "Layers", usual: !hasArt, hint: "Each cell's layer and flags" },
    { id: "objects", label: "Objects", usual: true, hint: "NPCs, warps, treasures and signs" },
    { id: "oneway", label: "One-way", usual: false, hint: "Moves that cannot be undone" },
    { id: "reach", label: "Reach", usual: false, hint: "Where the player can go" },
    { id: "walkers", label: "Walkers", usual: false, hint: "Territories and stuck cells" },
    { id: "findings", label: "Findings", usual: true, hint: "What the checks found" },
    { id: "spheres", label: "Spheres", usual: false, hint: "The order in which the world opens" },
].filter(({ id }) => id !== "spheres" || atlas.progress);

export const USUAL_OVERLAYS = OVERLAYS.filter(({ usual }) => usual).map(({ id }) => id);

/** @param {string[]} ids */
export function setOverlays(ids) {
    update({ overlays: new Set(ids) });
}

/** @param {string} id */
export function toggleOverlay(id) {
    const others = [...state.overlays].filter((each) => each !== id);
    setOverlays(state.overlays.has(id) ? others : [...others, id]);
}

/** @returns {string[] | null} Those that are on; null if they are the usual ones. */
export function chosenOverlays() {
    if (OVERLAYS.every(({ id, usual }) => state.overlays.has(id) === usual)) return null;
    return OVERLAYS.map(({ id }) => id).filter((id) => state.overlays.has(id));
}

export function startOverlays() {
    setOverlays(USUAL_OVERLAYS);
    const switches = OVERLAYS.map(({ id, label, hint, usual }, i) => {
        const attributes = { id: `show-${id}`, title: `${hint} (${i + 1})` };
        const button = element("button", attributes, [label]);
        button.disabled = (id === "art" || id === "layers") && !hasArt;
        button.addEventListener("click", () => toggleOverlay(id));
        watch(["overlays"], () => {
            button.ariaPressed = `${button.disabled ? usual : state.overlays.has(id)}`;
        });
        return button;
    });
    fill(byId("overlays"), switches);
}

// The spheres as a walkthrough, with buttons that play the solution and the witness.
import { atlas, groupBy, maps } from "atlas/atlas.js";
import { byId, counted, element, fill, list, span } from "atlas/dom.js";
import { sphereColour } from "atlas/draw_progress.js";
import { anchor } from "atlas/link.js";
import { follow } from "atlas/navigate.js";
import { placeAt } from "atlas/playthrough.js";
import { state, update, watch } from "atlas/state.js";

/**
 * @param {string} name
 * @param {PathRecord} path
 */
export function playButton(name, path) {
    const button = element("button", { class: `play-${name}` }, [
        `Play the ${name} (${counted(path.moves, "move")})`,
    ]);
    button.addEventListener("click", () => {
        update({ playing: false });
        update({ finding: null, cell: null, path, step: 0, playing: path.moves > 0 });
    });
    return button;
}

/** @param {SphereRecord["maps"][0] | SphereRecord["triggers"][0]} entry */
function row(entry) {
    const map = maps[entry.map];
    if (!("cell" in entry)) return [anchor({ map }, [span("name", map.label)])];
    const gives = element(entry.matters ? "b" : "span", { class: "name" }, [entry.gives]);
    const place = span("dim", `${map.name}:${map.coordinates(entry.cell)}`);
    return [anchor({ map, cell: entry.cell }, [gives, place])];
}

/**
 * @param {SphereRecord} sphere
 * @param {number} number
 */
function sphereSection(sphere, number) {
    const swatch = element("span", { class: "sphere" });
    swatch.style.background = sphereColour(number);
    const groups = groupBy([...sphere.maps, ...sphere.triggers], ({ key }) => key);
    return element("section", {}, [
        element("h3", {}, [swatch, `Sphere ${number}`]),
        ...[...groups].flatMap(([key, entries]) => [
            key && element("p", { class: "dim" }, [`With ${key}:`]),
            list(entries.map(row)),
        ]),
        number === atlas.progress?.goalSphere && element("p", {}, ["The goal can be reached."]),
    ]);
}

export function startProgress() {
    const { progress } = atlas;
    if (!progress) return;
    const { verdict, witness, solution, spheres } = progress;
    fill(byId("panel-progress"), [
        element("p", { class: "lede" }, [`${verdict[0].toUpperCase()}${verdict.slice(1)}.`]),
        element("p", { class: "plays" }, [
            witness && playButton("witness", witness),
            solution && playButton("solution", solution),
        ]),
        ...spheres.map(sphereSection),
    ]);
    watch(["path", "step"], () => {
        if (state.path) follow(placeAt(state.path, Math.ceil(state.step)));
    });
}

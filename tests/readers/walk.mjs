// `mapc walk` by the JavaScript reader. See compare.py for its arguments and input.
import { readFileSync } from "node:fs";

import { World } from "../../formats/readers/mapc.mjs";

const [npcs, ...abilities] = process.argv.slice(2);
const maps = new Map();
const world = new World((name) => {
    if (!maps.has(name)) maps.set(name, JSON.parse(readFileSync(`out/json/${name}.json`, "utf8")));
    return maps.get(name);
});
world.ignoreNpcs = npcs !== "npcs";
world.abilities = new Set(abilities);

const answers = [];
for (const line of readFileSync(0, "utf8").split("\n").filter(Boolean)) {
    const [map, x, y, presses, word] = line.split(" ");
    let place = world.put(map, Number(x), Number(y));
    if (presses === "route") {
        answers.push(world.route(place, { map: word })?.join("-") ?? "none");
        continue;
    }
    if (word === "surf") place.level = world.typeAt(map, place.x, place.y).afloat_level;
    for (const press of presses.split("-")) place = place.gone ? place : world.step(place, press);
    answers.push(`${place.map} ${place.x} ${place.y}`);
}
console.log(answers.join("\n"));

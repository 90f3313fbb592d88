// Moves a player through the maps of `mapc build --emit json`. docs/json.md describes them.
//
//     const world = new World((name) => maps[name]);
//     const place = world.step(world.put("town", 5, 8), "U");
//     const presses = world.route(place, { map: "cave" });

/**
 * Where the player is. `back` is the place that a return warp leads to, and has a `back` of its own.
 * @typedef {{map: string, x: number, y: number, level: number, back?: Place, gone?: boolean}} Place
 * @typedef {{to?: Place, warp?: number, remembers?: boolean, bad?: boolean}} Leaves
 * @typedef {{level: number, press: string, kind: string, dx: number, dy: number, to_level: number,
 *     crosses: number[][], needs?: string, guarded?: boolean, slides?: boolean, leaves?: Leaves}} Move
 * @typedef {{level: number, steps_out?: boolean, moves: Move[]}} CellType
 * @typedef {{x: number, y: number, movement: string, removable?: boolean}} Npc
 * @typedef {{version: number, cells: number[][], cell_types: CellType[],
 *     warps: {x: number, y: number}[], npcs: Npc[]}} GameMap
 */

export class World {
    /** @type {Set<string>} The player's. */
    abilities = new Set();
    /** Whether the player walks through NPCs. */
    ignoreNpcs = false;

    /** @param {(name: string) => GameMap} load Gives a map's parsed file. It is asked often. */
    constructor(load) {
        this.load = load;
    }

    /**
     * Whether an NPC is on a cell. Replace it with your game's own test, once NPCs move.
     * @type {(map: string, x: number, y: number) => boolean}
     */
    npcIsAt = (map, x, y) =>
        this.load(map).npcs.some(
            (npc) => npc.x === x && npc.y === y && npc.movement === "stay" && !npc.removable,
        );

    /** @type {(map: string, x: number, y: number) => CellType | undefined} */
    typeAt = (map, x, y) => {
        const { version, cells, cell_types: types } = this.load(map);
        if (version !== 1) throw new Error(`${map} needs a newer reader`);
        return types[cells[y]?.[x]];
    };

    /** @type {(map: string, x: number, y: number) => Place | undefined} Nothing, off the map. */
    put = (map, x, y) => {
        const type = this.typeAt(map, x, y);
        return type && { map, x, y, level: type.level };
    };

    /** @type {(place: Place) => Move[]} The moves that are open from a place, the first first. */
    moves = ({ map, x, y, level }) =>
        (this.typeAt(map, x, y)?.moves ?? []).filter(
            (move) =>
                move.level === level &&
                (!move.needs || this.abilities.has(move.needs)) &&
                (this.ignoreNpcs ||
                    !(
                        move.guarded ||
                        move.crosses.some(([i, j]) => this.npcIsAt(map, x + i, y + j))
                    )),
        );

    /** @type {(place: Place, press: string) => [Place, Move?]} A press, as far as this map goes. */
    #slide = (place, press) => {
        /** @type {Move | undefined} */
        let last;
        for (;;) {
            const move = this.moves(place).find(
                (m) => m.press === press && !(last && m.kind === "link"),
            );
            if (!move) return [place, last];
            place = { ...place, x: place.x + move.dx, y: place.y + move.dy, level: move.to_level };
            if (!move.slides) return [place, move];
            last = move;
        }
    };

    /** @type {(from: Place, kind: string, leaves: Leaves) => Place} */
    #leave = (from, kind, { to, warp, remembers }) => {
        let back = from.back;
        if (kind === "return" && back) {
            const door = warp && this.load(back.map).warps[warp - 1];
            to = warp ? (door ? this.put(back.map, door.x, door.y) : undefined) : back;
            back = warp ? back : back.back;
        }
        if (!to) return { ...from, gone: true };
        const place = { ...to, back: remembers ? { ...from, back } : back };
        if (kind === "connection" || !this.typeAt(to.map, to.x, to.y)?.steps_out) return place;
        const [below, move] = this.#slide(place, "D");
        return move?.leaves ? place : below;
    };

    /**
     * Where one press, or a link's presses, lead. It is `place` itself if they are refused, and
     * `gone` if they lead out of the game.
     * @type {(place: Place, press: string) => Place}
     */
    step = (place, press) => {
        const [end, move] = this.#slide(place, press);
        return move?.leaves ? this.#leave(end, move.kind, move.leaves) : end;
    };

    /**
     * The fewest steps to a cell, or to any cell of a map. Null if there is no way.
     * @type {(from: Place, to: {map: string, x?: number, y?: number}) => string[] | null}
     */
    route = (from, to) => {
        /** @type {(place?: Place) => string} */
        const key = (place) => (place ? `${place.x},${place.y},${place.level},${place.map}` : "");
        /** @type {(place: Place) => boolean} */
        const isGoal = ({ map, x, y }) => map === to.map && x === (to.x ?? x) && y === (to.y ?? y);
        const queue = [{ place: from, parent: -1, press: "", arrived: isGoal(from) }];
        const seen = new Set([`${key(from)} ${key(from.back)}`]);
        for (const [index, visit] of queue.entries()) {
            if (visit.arrived) {
                const presses = [];
                for (let at = visit; at.parent >= 0; at = queue[at.parent]) presses.push(at.press);
                return presses.reverse();
            }
            for (const { press } of this.moves(visit.place)) {
                const [end, move] = this.#slide(visit.place, press);
                const place = move?.leaves ? this.#leave(end, move.kind, move.leaves) : end;
                const arrived = isGoal(place) || (isGoal(end) && move?.kind !== "connection");
                const name = `${key(place)} ${key(place.back)}`;
                if (!arrived && (place.gone || move?.leaves?.bad || seen.has(name))) continue;
                seen.add(name);
                queue.push({ place, parent: index, press, arrived });
            }
        }
        return null;
    };
}

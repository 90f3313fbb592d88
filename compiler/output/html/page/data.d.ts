// What the compiler embeds in the page (html.c, html_map.c, html_cells.c and the like).
// A cell is y * width + x. Maps, objects, walkers and territories are named by index.

/** Numbers, where -n repeats the one before it n more times. */
type Runs = number[];

/** In cells. */
interface Box {
    x: number;
    y: number;
    width: number;
    height: number;
}

interface AtlasRecord {
    title: string;
    width: number;
    height: number;
    /** The room at the top of an island that has a title. */
    titleHeight: number;
    islands: (Box & { title?: string; stitched: boolean })[];
    /** What each kind of cell is called. */
    glyphs: string[];
    /** A PNG with a column for each symbol, and a row for each direction: alone, then over art. */
    symbols: { image: string; names: string[]; player: number; walker: number };
    /** Why a move is refused, by number; the first is "". */
    refusals: string[];
    /** By bit. */
    flags: string[];
    /** By number; the first is "". */
    abilities: string[];
    assumed: string[];
    /** What the code of each finding means, worst first. */
    codes: Record<string, string>;
    /** What was proved, and what was not. */
    summary: { text: string };
    /** Those about the input that belong to no one map. */
    findings: FindingRecord[];
    /** PNGs. */
    sprites: string[];
    maps: MapRecord[];
    /** Absent unless the game has a goal, and was checked. */
    progress?: ProgressRecord;
}

interface ProgressRecord {
    /** As a sentence. */
    verdict: string;
    names: string[];
    spheres: SphereRecord[];
    goalSphere?: number;
    solution?: PathRecord;
    witness?: PathRecord;
    /** By map, then cell: 1 + the sphere in which the player first stands there, or 0. */
    cells: Runs[];
}

/** A `key` is the name that opened the way. */
interface SphereRecord {
    maps: { map: number; key?: string }[];
    triggers: { map: number; cell: number; gives: string; key?: string; matters: boolean }[];
}

/** Step 0 is the start. A variable is an index into the names, and past those a thing. */
interface PathRecord {
    moves: number;
    maps: Runs;
    cells: Runs;
    deeds: Record<number, string>;
    changes: [step: number, variable: number, value: number][];
}

/** The box is the map's place in the world. */
interface MapRecord extends Box {
    name: string;
    island: number;
    title?: string;
    /** What its author calls the top left cell. Only findings count from there. */
    origin: Spot;
    /** The level of the higher floor and of a bridge's deck; 0 if that is not known. */
    upperLevel: number;
    /** By level, the ability that the player rides on it, or 0. */
    vehicles: number[];
    group?: string;
    /** Absent if the map was not checked. */
    verdict?: "safe" | "soft-lock" | "undecided" | "unchecked";
    /** From cell 0,0. The PNG is in the element `art-INDEX`. */
    art?: Box & { pixels: number; shrunk: boolean };
    facts: [string, string][];
    encounters: { terrain: string; species: string; level: number }[];
    connections: { map: number; side: string; x: number; y: number }[];
    objects: ObjectRecord[];
    walkers: { object: number; territory: number; home: number }[];
    /** A mask is 0 outside, 1 inside, and 2 where the walker can never get home. */
    territories: (Box & { masks: Runs })[];
    findings: FindingRecord[];
    /** Each cell is an index into `profiles`. */
    cells: Runs;
    profiles: ProfileRecord[];
    moves: MoveRecord[];
}

/** What like cells share. `steps` and `oneWay` have bit level * 4 + direction for plain steps;
 * `levels` has a bit for each that the player can be on; `reach` is one of REACH. */
type ProfileRecord = [
    glyph: number,
    layer: number,
    flags: number,
    needs: number,
    levels: number,
    steps: number,
    oneWay: number,
    reach: number,
    stamps: Stamp[],
    /** By level: the number of each direction's refusal, in four bits. */
    refusals: number[],
];

type Stamp = [symbol: number, dir?: number];

type Landing = [map: number, cell: number];

/** A move that is not a plain step. `to` is where it ends, or leaves the map from. `landings` has
 * one place for a warp, one for each way in for a return, and none for outside the atlas. */
type MoveRecord = [
    cell: number,
    level: number,
    presses: string | null,
    kind: "step" | "slide" | "hop" | "spin" | "link" | "warp" | "return" | "connection",
    to: number,
    needs: number,
    oneWay: number,
    landings?: Landing[],
];

interface ObjectRecord {
    kind: string;
    name?: string;
    x: number;
    y: number;
    facts: [string, string][];
    /** The destination as the author named it, and where that is if it is in the atlas. */
    toName?: string;
    landing?: Landing;
    /** 0 if its cell shows it. */
    symbol: number;
    sprite?: Box & { image: number };
    /** For a gate, item or the like: its index in the whole game. */
    thing?: number;
}

interface Spot {
    x: number;
    y: number;
}

/** As in report.json: see docs/commands.md. */
interface FindingRecord {
    code: string;
    severity: "error" | "warning" | "note";
    message: string;
    help?: string;
    file: string | null;
    line: number;
    x: number | null;
    y: number | null;
    cells: [x: number, y: number][];
    player?: Spot;
    target?: Spot;
    with?: string[];
    /** Only the page has `refusals`, which is by direction. */
    actors?: (Spot & { walker?: number; refusals?: number[] })[];
    witness?: Spot & { steps: (Spot & { walker?: number; move: string })[] };
    fix?: Spot & {
        kind: "connector" | "block" | "axis" | "home";
        message: string;
        walker?: number;
        movement?: string;
    };
}

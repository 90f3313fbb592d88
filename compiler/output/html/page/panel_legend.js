// The legend. Its samples are drawn by the code that draws the map.
/** @import { Frame, Texture } from "atlas/paint.js" */
import { atlas, maps } from "atlas/atlas.js";
import { byId, fill, newCanvas, section } from "atlas/dom.js";
import { drawBadge, FINDING_TEXTURES } from "atlas/draw_findings.js";
import { TEXTURES } from "atlas/draw_movement.js";
import { drawWarp } from "atlas/draw_objects.js";
import { addArrow, COLOURS, inPixels, strokeEdged } from "atlas/paint.js";
import { Shape } from "atlas/shape.js";
import { swatch } from "atlas/symbols.js";

/** In CSS pixels. */
const SIDE = 24;
const ONE_CELL = { x: 0, y: 0, width: 1, height: 1 };

/**
 * @param {string} label
 * @param {(frame: Frame) => void} draw Draws cell 0,0.
 */
function entry(label, draw) {
    const pixels = SIDE * 2;
    const ctx = newCanvas(pixels, pixels);
    ctx.scale(pixels, pixels);
    ctx.imageSmoothingEnabled = false;
    ctx.lineJoin = ctx.lineCap = "round";
    ctx.fillStyle = "#4d5b6e";
    ctx.fillRect(0, 0, 1, 1);
    draw({ ctx, map: maps[0], scale: SIDE, seen: ONE_CELL });
    ctx.canvas.className = "swatch smooth";
    return [ctx.canvas, label];
}

/** @param {Texture} look */
function textured(look) {
    return (/** @type {Frame} */ frame) => new Shape(ONE_CELL, () => true, look).draw(frame);
}

/** @param {Frame} frame */
function drawTerritoryColours(frame) {
    const { ctx } = frame;
    const count = TEXTURES.territories.length;
    TEXTURES.territories.forEach(({ flat }, i) => {
        ctx.fillStyle = flat;
        ctx.fillRect(i / count, 0, 1 / count, 1);
    });
}

function movementEntries() {
    const arrow = new Path2D();
    addArrow(arrow, { x: -0.5, y: 0 }, { x: 0.5, y: 0 }, 0.2);
    return [
        entry("the player can get here", textured(TEXTURES.reached)),
        entry("only with another ability", textured(TEXTURES.gated)),
        entry("the player cannot get here", textured(TEXTURES.unreached)),
        entry("one-way move", (frame) => strokeEdged(frame, arrow, COLOURS.oneWay, 2)),
        entry("a walker's territory, in any of these colours", drawTerritoryColours),
        entry("stuck: it can never get home", textured(TEXTURES.stuck[0])),
    ];
}

function findingEntries() {
    const severities = /** @type {const} */ (["error", "warning", "note"]);
    return severities.map((severity) =>
        entry(severity, (frame) => {
            textured(FINDING_TEXTURES[severity])(frame);
            inPixels(frame, { x: 0.5, y: 0.5 }, () => drawBadge(frame.ctx, severity));
        }),
    );
}

/** @param {number[]} symbols With repeats. */
function symbolEntries(symbols) {
    const used = new Set(symbols);
    return atlas.symbols.names.flatMap((name, symbol) =>
        symbol && used.has(symbol) ? [[swatch([[symbol]]), name]] : [],
    );
}

export function startLegend() {
    const stamps = maps.flatMap((map) => map.profiles.flatMap((profile) => profile.stamps));
    const objects = atlas.maps.flatMap((map) => map.objects).filter(({ sprite }) => !sprite);
    const warps = [
        entry("warp: click to follow", (frame) => drawWarp(frame, ONE_CELL, true)),
        entry("way out of the atlas", (frame) => drawWarp(frame, ONE_CELL, false)),
    ];
    const figures = symbolEntries([atlas.symbols.player, ...objects.map(({ symbol }) => symbol)]);
    fill(byId("panel-legend"), [
        section("Layers", symbolEntries(stamps.map(([symbol]) => symbol)), "legend"),
        section(
            "Objects",
            [...(atlas.maps.some((map) => map.art) ? warps : []), ...figures],
            "legend",
        ),
        section("Movement", movementEntries(), "legend"),
        section("Findings", findingEntries(), "legend"),
    ]);
}

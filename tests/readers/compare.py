"""Builds a game as JSON and compact files, and holds the three readers to `mapc walk`.

    compare.py [--game-boy] SOURCE [OPTION...]

Each reader is run with "npcs" or "ghost" and then the abilities. It answers lines of MAP X Y PRESSES
[surf], with - between the presses; and the scripts also answer MAP X Y route MAP. This prints what
differs, or else the size of the compact files.
"""
import json
import random
import re
import struct
import subprocess
import sys
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
READERS = HERE.parent.parent / "formats" / "readers"
PACK = "out/world.mappack"
Walk = tuple[str, int, int, str, bool]


def run(*command: object, lines: str = "") -> list[str]:
    done = subprocess.run(list(map(str, command)), input=lines, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed: {done.stdout[-500:]}{done.stderr[-2000:]}")
    return done.stdout.splitlines()


def ability_names() -> list[str]:
    data = Path(PACK).read_bytes()
    strings, abilities = (struct.unpack_from("<II", data, data.index(tag) + 4) for tag in (b"STRS", b"ABIL"))
    names = [struct.unpack_from("<I", data, at)[0] for at in range(abilities[0], sum(abilities), 8)]
    return [data[strings[0] + name:data.index(0, strings[0] + name)].decode() for name in names]


def make_walks(maps: dict[str, Any], able: bool) -> list[Walk]:
    """Every press from every cell; or, for the able player, from those where abilities or NPCs matter."""
    walks: list[Walk] = []
    dice = random.Random(1)
    for name, game_map in maps.items():
        types = game_map["cell_types"]
        presses = {move["press"] for kind in types for move in kind["moves"]}
        known = sorted({press for press in presses if len(press) == 1} | set("UDLR"))
        near_npcs = {(npc["x"] + i, npc["y"] + j) for npc in game_map["npcs"] for i in (-1, 0, 1) for j in (-1, 0, 1)}
        special = [any(move["kind"] != "step" or "needs" in move for move in kind["moves"]) for kind in types]
        for y, row in enumerate(game_map["cells"]):
            for x, index in enumerate(row):
                kind = types[index]
                links = (move["press"] for move in kind["moves"] if able and move["level"] == kind["level"])
                afloat = able and "water" in kind
                if not kind["moves"]:
                    walks += [] if able else [(name, x, y, "-".join(known), False)]
                elif not able or afloat or special[index] or (x, y) in near_npcs:
                    walks += [(name, x, y, press, afloat) for press in sorted({*known, *links})]
                if special[index] and dice.random() < 0.3:
                    turns = [press for _ in range(8) for press in [dice.choice(known)] * dice.randint(1, 3)]
                    walks.append((name, x, y, "-".join(turns), afloat))
    return walks


def text_of(walks: list[Walk]) -> str:
    return "".join(f"{name} {x} {y} {presses}{' surf' * afloat}\n" for name, x, y, presses, afloat in walks)


def expect_same(reader: str, questions: list[str], answers: list[str], expected: list[str]) -> None:
    wrong = [(asked, got, right) for asked, got, right in zip(questions, answers, expected) if got != right]
    if wrong or len(answers) != len(expected):
        sys.exit(f"{reader} gives {len(answers)} of {len(expected)} answers, {len(wrong)} wrong: {wrong[:5]}")


def mapc_options(abilities: list[str], able: bool) -> list[str]:
    """The readers take every removable NPC as gone."""
    return ["--with" if able else "--without", ",".join(abilities), "--gone", "all"]


def compare_walks(walks: list[Walk], names: list[str], abilities: list[str], able: bool) -> list[str]:
    text = text_of(walks)
    expected = run("mapc", "walk", PACK, *mapc_options(abilities, able), *["--npcs"] * able, lines=text)
    arguments = ["npcs", *abilities] if able else ["ghost"]
    for program, script in ("node", "walk.mjs"), ("lua5.1", "walk.lua"):
        expect_same(script, text.splitlines(), run(program, HERE / script, *arguments, lines=text), expected)

    numbers = {name: number for number, name in enumerate(names)}
    lines = "".join(f"{numbers[name]} {x} {y} {presses} {afloat:d}\n" for name, x, y, presses, afloat in walks)
    places = run("./walk", arguments[0], *range(1, len(arguments)), lines=lines)
    answers = [f"{names[int(number)]} {cell}" for number, cell in (place.split(" ", 1) for place in places)]
    expect_same("the compact reader", text.splitlines(), answers, expected)
    return expected


def compare_routes(maps: dict[str, Any], abilities: list[str]) -> None:
    """From the first warp of a few maps. A script's route must arrive, and be as short as mapc's."""
    dice = random.Random(2)
    starts = [(name, game_map["warps"][0]["x"], game_map["warps"][0]["y"]) for name, game_map in maps.items()
              if game_map["warps"] and game_map["warps"][0].get("to")]
    for name, x, y in dice.sample(starts, min(3, len(starts))):
        goal = dice.choice([to["map"] for warp in maps[name]["warps"] if (to := warp.get("to"))])
        found = subprocess.run(["mapc", "route", PACK, f"{name}:{x},{y}", goal, "--format", "json",
                                *mapc_options(abilities, True)], capture_output=True, text=True)
        shortest = json.loads(found.stdout)["moves"]
        for program, script in ("node", "walk.mjs"), ("lua5.1", "walk.lua"):
            route = run(program, HERE / script, "npcs", *abilities, lines=f"{name} {x} {y} route {goal}\n")[0]
            if shortest is None:
                expect_same(script, [goal], [route], ["none"])
                continue
            end = run("mapc", "walk", PACK, "--npcs", *mapc_options(abilities, True), lines=f"{name} {x} {y} {route}")
            expect_same(script, [route] * 2, [end[0].split()[0], str(route.count("-") < max(len(shortest), 1))],
                        [goal, "True"])


def compare_game_boy(walks: list[Walk], names: list[str], expected: list[str]) -> None:
    """Compiles the walks and their answers into a ROM, which counts those that it gets right."""
    run("sdcc", "-msm83", "-c", READERS / "mapc_compact.c")
    module = Path("mapc_compact.rel").read_text()
    size = sum(int(size, 16) for size in re.findall(r"^A _(?:CODE|INITIALIZER|CABS) size (\w+)", module, re.M))
    if size > 2048 or re.findall(r"^S (\w+) Ref", module, re.M) != ["_mc_npc_is_at"]:
        sys.exit(f"the reader takes {size} bytes, or calls a library")

    cases = random.Random(3).sample(list(zip(walks, expected)), 300)
    files = (",".join(map(str, Path(f"out/compact/{name}.bin").read_bytes())) for name in names)
    rows = (f'{{{names.index(name)}, {x}, {y}, "{presses}", {afloat:d}, {names.index(end.split()[0])}, '
            f'{", ".join(end.split()[1:])}}}' for (name, x, y, presses, afloat), end in cases)
    Path("cases.h").write_text(
        "".join(f"static const uint8_t map{number}[] = {{{data}}};\n" for number, data in enumerate(files))
        + f"static const uint8_t *const maps[] = {{{', '.join(f'map{n}' for n in range(len(names)))}}};\n"
        + f"static const Case cases[] = {{{', '.join(rows)}}};\n")
    run("sdcc", "-msm83", "-I.", "-x", "c", HERE / "programs" / "game_boy.sm83", "-c", "-o", "rom.rel")
    run("sdcc", "-msm83", "rom.rel", "mapc_compact.rel", "-o", "rom.ihx")
    commands = "break xram w 0xd002\nrun\ndump xram 0xd000 0xd001\nquit\n"
    printed = "\n".join(run("sz80", "-t", "LR35902", "rom.ihx", lines=commands))
    if not re.search(rf"0xd000 +{len(cases) % 256:02x} {len(cases) // 256:02x}", printed):
        sys.exit(f"the Game Boy got some of {len(cases)} walks wrong:\n{printed}")


def main(*arguments: str) -> None:
    game_boy = arguments[0] == "--game-boy"
    run("mapc", "build", *arguments[game_boy:], "--emit", "pack,json,compact", "--fail-on", "never", "-o", "out")
    names = Path("out/compact/index.txt").read_text().splitlines()
    maps = {name: json.loads(Path(f"out/json/{name}.json").read_text()) for name in names}
    run("cc", "-O1", "-DMC_RETURN_DEPTH=64", HERE / "programs" / "walk.c",
        READERS / "mapc_compact.c", "-o", "walk")
    abilities = ability_names()
    for able in False, True:
        walks = make_walks(maps, able)
        expected = compare_walks(walks, names, abilities, able)
    compare_routes(maps, abilities)
    if game_boy:
        compare_game_boy(walks, names, expected)
    print(sum(path.stat().st_size for path in Path("out/compact").iterdir()))


main(*sys.argv[1:])

"""The benchmarks. Each row measures mapc and its peer in one run, and yields lines of the table."""
import json
import operator
import re
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Callable, Iterator, Optional
from xml.etree import ElementTree

from measure import Command, Cost, Failed, best_of, measure, total

PICTURES_ONLY = ["--emit", "png", "--fail-on", "never"]
WATCH_IS_IDLE = "watching "
FINDINGS_ARE_FINE = (0, 1)
BOUNDS: dict[str, Callable[[float, float], bool]] = {
    "at least": operator.ge, "at most": operator.le, "under": operator.lt}


class Skipped(Exception):
    """The row needs something that is not here."""


@dataclass
class Line:
    work: str
    ours: str
    peer: str
    figure: float
    unit: str
    bound: str  # A key of BOUNDS.
    target: float

    @property
    def met(self) -> bool:
        return BOUNDS[self.bound](self.figure, self.target)


@dataclass
class Bench:
    mapc: Path
    scratch: Path
    corpus: Optional[Path]
    runs: int

    def real(self, relative: str) -> Path:
        if not self.corpus or not (self.corpus / relative).exists():
            raise Skipped(f"needs {relative} in $MAPC_CORPUS")
        return self.corpus / relative

    @property
    def tuxemon(self) -> Command:
        return [self.real("data/tuxemon/maps"), "--preset", "tuxemon"]

    @property
    def out(self) -> Path:
        return self.scratch / "out"

    def generate(self, name: str, *options: str) -> Path:
        """The folder of a generated town or world."""
        folder = self.scratch / name
        subprocess.run([sys.executable, Path(__file__).with_name("genmap.py"), folder / "town.tmx", *options],
                       check=True)
        return folder

    def grow(self, kind: str, count: int) -> Path:
        """The folder of a generated game with that many of one kind of thing."""
        folder = self.scratch / f"{kind}-{count}"
        subprocess.run([sys.executable, Path(__file__).with_name("grow.py"), kind, str(count), folder], check=True)
        return folder

    def build(self, *arguments: "str | Path") -> Cost:
        """Always into an empty folder, so that every file is written."""
        def once() -> Cost:
            shutil.rmtree(self.out, ignore_errors=True)
            return measure([self.mapc, "build", *arguments, "-o", self.out], statuses=FINDINGS_ARE_FINE)
        return best_of(self.runs, once)

    def check(self, *arguments: "str | Path") -> Cost:
        """Counts only if every map was decided."""
        command: Command = [self.mapc, "check", *arguments, "--format", "json"]
        cost = best_of(self.runs, lambda: measure(command, statuses=FINDINGS_ARE_FINE))
        undecided = [m["name"] for m in json.loads(cost.output)["maps"] if m["verdict"] == "undecided"]
        if undecided:
            raise Failed(f"undecided: {', '.join(undecided)}")
        return cost

    def rasterize(self, tmx: Path) -> Cost:
        """Draws what mapc draws: the map without its object layers."""
        hidden = [f"--hide-layer={layer.get('name')}" for layer in ElementTree.parse(tmx).iter("objectgroup")]
        (self.scratch / "peer").mkdir(exist_ok=True)
        return measure(["tmxrasterizer", "--no-smoothing", *hidden, tmx, self.scratch / "peer" / f"{tmx.stem}.png"])


def seconds(value: float) -> str:
    return f"{value:.2f} s" if value >= 1 else f"{value * 1000:.0f} ms"


def megabytes(value: float) -> str:
    return f"{value:.1f} MB"


def size_of_pictures(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.glob("*.png")) / 1e6


def pictures(bench: Bench) -> Iterator[Line]:
    """Tuxemon's pictures, against tmxrasterizer run on one map after another"""
    ours = bench.build(*bench.tuxemon, *PICTURES_ONLY)
    maps = sorted(bench.real("data/tuxemon/maps").glob("*.tmx"))
    peer = total([bench.rasterize(tmx) for tmx in maps])
    our_size, peer_size = size_of_pictures(bench.out / "png"), size_of_pictures(bench.scratch / "peer")
    yield Line(f"Tuxemon's {len(maps)} pictures: clock", seconds(ours.wall), f"tmxrasterizer {seconds(peer.wall)}",
               peer.wall / ours.wall, "× faster", "at least", 100)
    yield Line("The same: bytes", megabytes(our_size), f"tmxrasterizer {megabytes(peer_size)}",
               our_size / peer_size, "×", "at most", 0.4)


def red_check(bench: Bench) -> Iterator[Line]:
    """Checking all of Pokémon Red, against SPIN enumerating Pallet Town (compiling it is not counted)"""
    ours = bench.check(bench.real("data/pokered"))
    measure(["spin", "-a", bench.real("tools/pallet-town.pml")], cwd=bench.scratch)
    measure(["cc", "-O2", "-DSAFETY", "-DNOREDUCE", "-o", "pan", "pan.c"], cwd=bench.scratch)
    peer = measure(["./pan", "-m2000000", "-E", "-w23"], cwd=bench.scratch)
    yield Line("`check` on all of Pokémon Red: CPU", seconds(ours.cpu), f"SPIN on Pallet Town {seconds(peer.cpu)}",
               peer.cpu / ours.cpu, "× less", "at least", 200)


def big_picture(bench: Bench) -> Iterator[Line]:
    """One 512 × 512 map's picture, against tmxrasterizer"""
    tmx = bench.generate("town", "--size", "512") / "town.tmx"
    ours = bench.build(tmx, *PICTURES_ONLY)
    peer = best_of(bench.runs, lambda: bench.rasterize(tmx))
    yield Line("A 512 × 512 map's picture: clock", seconds(ours.wall), f"tmxrasterizer {seconds(peer.wall)}",
               peer.wall / ours.wall, "× faster", "at least", 3)
    yield Line("The same: memory", megabytes(ours.memory), f"tmxrasterizer {megabytes(peer.memory)}",
               ours.memory / peer.memory, "×", "under", 1)


def growth(work: str, small: Cost, large: Cost) -> Iterator[Line]:
    yield Line(f"{work}: CPU", seconds(large.cpu), f"a tenth {seconds(small.cpu)}",
               large.cpu / small.cpu, "×", "at most", 13)
    yield Line("The same: memory", megabytes(large.memory), f"a tenth {megabytes(small.memory)}",
               large.memory / small.memory, "×", "at most", 13)


def more_cells(bench: Bench) -> Iterator[Line]:
    """Ten times the cells and walkers, and the memory that a 1024 × 1024 map's build takes"""
    small = bench.generate("small", "--size", "324", "--npcs", "40")
    large = bench.generate("large", "--size", "1024", "--npcs", "400")
    yield from growth("`check` on 1024 × 1024 cells, 400 walkers", bench.check(small), bench.check(large))
    built = bench.build(large)
    yield from growth("`build` on 1024 × 1024 cells, 400 walkers", bench.build(small), built)
    yield Line("The same: memory in all", megabytes(built.memory), "", built.memory, " MB", "under", 2000)


def more_maps(bench: Bench) -> Iterator[Line]:
    """Ten times the maps"""
    small, large = bench.generate("small", "--world", "100"), bench.generate("large", "--world", "1000")
    yield from growth("`check` on 1,000 maps", bench.check(small), bench.check(large))
    yield from growth("`build` on 1,000 maps", bench.build(small), bench.build(large))


def crowds(bench: Bench) -> Iterator[Line]:
    """A hundred crowded markets, inns and castles, all of which must be decided"""
    folder = bench.scratch / "crowds"
    subprocess.run([sys.executable, Path(__file__).with_name("gencrowd.py"), folder], check=True)
    cost = bench.check(folder)
    yield Line("`check` on 100 crowded maps: CPU", seconds(cost.cpu), "", cost.cpu, " s", "under", 13)


def more_locks(bench: Bench) -> Iterator[Line]:
    """Ten times the soft-locks on one map, as text: JSON spells out every witness, and those lengthen too"""
    def check(count: int) -> Cost:
        command: Command = [bench.mapc, "check", bench.grow("locks", count)]
        cost = best_of(bench.runs, lambda: measure(command, statuses=FINDINGS_ARE_FINE))
        if f"{count} errors" not in cost.output:
            raise Failed(f"not all of {count} soft-locks were found")
        return cost

    yield from growth("`check` on 2,000 soft-locks", check(200), check(2000))
    hundred = check(100).cpu
    yield Line("`check` on 100 soft-locks: CPU", seconds(hundred), "", hundred, " s", "at most", 0.1)


def more_walkers(bench: Bench) -> Iterator[Line]:
    """Ten times the walkers in one field"""
    yield from growth("`check` on 2,000 walkers", bench.check(bench.grow("walkers", 200)),
                      bench.check(bench.grow("walkers", 2000)))


def more_warps(bench: Bench) -> Iterator[Line]:
    """Ten times the warps to misspelt maps, the warps to named objects, and the entries of a baseline"""
    for kind, work in (("bad-warps", "misspelt warps"), ("named-warps", "named warps")):
        yield from growth(f"`check` on 2,000 {work}", bench.check(bench.grow(kind, 200)),
                          bench.check(bench.grow(kind, 2000)))

    def with_baseline(count: int) -> Cost:
        game, known = bench.grow("locks", count), bench.scratch / f"known-{count}.json"
        measure([bench.mapc, "check", game, "--write-baseline", known])
        return bench.check(game, "--baseline", known)

    yield from growth("`check` with a baseline of 2,000 soft-locks", with_baseline(200), with_baseline(2000))


def largest_map(bench: Bench) -> Iterator[Line]:
    """One map of 4096 × 4096 cells, on one core and on two"""
    town = bench.generate("largest", "--size", "4096")
    one, two = (measure([bench.mapc, "check", town, "-j", jobs], statuses=FINDINGS_ARE_FINE) for jobs in "12")
    yield Line("`check` on 4096 × 4096 cells, two cores: clock", seconds(two.wall), f"one core {seconds(one.wall)}",
               one.wall / two.wall, "× faster", "at least", 1.6)
    yield Line("The same: memory", megabytes(two.memory), "", two.memory * 1e6 / 4096**2, " bytes a cell",
               "at most", 40)


def tuxemon(bench: Bench) -> Iterator[Line]:
    """The memory of Tuxemon's full build, and checking it against drawing it"""
    built = bench.build(*bench.tuxemon)
    yield Line("Tuxemon's full build: memory", f"{megabytes(built.memory)} in {seconds(built.wall)}", "",
               built.memory, " MB", "under", 300)
    checked, drawn = bench.check(*bench.tuxemon), bench.build(*bench.tuxemon, *PICTURES_ONLY)
    yield Line("`check` on Tuxemon: clock", seconds(checked.wall), f"its pictures {seconds(drawn.wall)}",
               checked.wall / drawn.wall, "×", "at most", 1)


def ff5_sample(bench: Bench) -> Path:
    """The image of the made-up game that the tests read."""
    image = bytearray(2 << 20)
    for row in bench.real("expected/ff5/sample-image.tsv").read_text().splitlines()[1:]:
        offset, digits = row.split()
        image[int(offset, 16):int(offset, 16) + len(digits) // 2] = bytes.fromhex(digits)
    path = bench.scratch / "ff5.sfc"
    path.write_bytes(image)
    return path


def per_cell(bench: Bench) -> Iterator[Line]:
    """What a cell of Pokémon Red and of each Final Fantasy costs to build, against one of Tuxemon"""
    def microseconds(source: Command) -> float:
        maps = json.loads(measure([bench.mapc, "dump", *source]).output)["maps"]
        return bench.build(*source).cpu * 1e6 / sum(int(m["width"] * m["height"]) for m in maps)

    peer = microseconds(bench.tuxemon)
    for game, source in (("Pokémon Red", bench.real("data/pokered")),
                         ("Final Fantasy IV", bench.real("data/ff4-field")),
                         ("a made-up Final Fantasy V", ff5_sample(bench))):
        ours = microseconds([source])
        yield Line(f"Full build of {game}: CPU a cell", f"{ours:.1f} µs", f"Tuxemon {peer:.1f} µs",
                   ours / peer, "×", "at most", 2)


def gen3(bench: Bench) -> Iterator[Line]:
    """Checking and building Emerald and FireRed for each cell, against Red's check and Tuxemon's build"""
    def cells(source: Command) -> int:
        maps = json.loads(measure([bench.mapc, "dump", *source]).output)["maps"]
        return sum(int(m["width"] * m["height"]) for m in maps)

    trees = {"Emerald": bench.real("data/pokeemerald"), "FireRed": bench.real("data/pokefirered")}
    red = bench.real("data/pokered")
    red_checked = bench.check(red).cpu * 1e6 / cells([red])
    tuxemon_build = bench.build(*bench.tuxemon).cpu * 1e6 / cells(bench.tuxemon)
    for game, tree in trees.items():
        check, build = (run(tree).cpu * 1e6 / cells([tree]) for run in (bench.check, bench.build))
        yield Line(f"`check` on Pokémon {game}: CPU a cell", f"{check:.1f} µs", f"Red {red_checked:.1f} µs",
                   check / red_checked, "×", "at most", 2)
        yield Line(f"Full build of Pokémon {game}: CPU a cell", f"{build:.1f} µs", f"Tuxemon {tuxemon_build:.1f} µs",
                   build / tuxemon_build, "×", "at most", 2)


def progress(bench: Bench) -> Iterator[Line]:
    """Proving that a game of 1,000 rooms can be won, against only reading it"""
    for verdict in ("safe", "dead-end", "unwinnable"):
        folder = bench.scratch / verdict
        subprocess.run([sys.executable, Path(__file__).with_name("genquest.py"), folder, "--rooms", "1000",
                        "--verdict", verdict], check=True)
        command: Command = [bench.mapc, "progress", folder, "--format", "json"]
        found = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)["verdict"]
        if found != verdict:
            raise Failed(f"a game that is {verdict} was called {found}")
        ours = best_of(bench.runs, partial(measure, command, statuses=FINDINGS_ARE_FINE))
        peer = best_of(bench.runs, partial(measure, [bench.mapc, "dump", folder]))
        yield Line(f"`progress` on 1,000 rooms, {verdict}: CPU", seconds(ours.cpu), f"`dump` {seconds(peer.cpu)}",
                   ours.cpu / peer.cpu, "×", "at most", 10)


def read_until(stream: IO[str], wanted: str) -> None:
    for line in stream:
        if wanted in line:
            return
        if WATCH_IS_IDLE in line:
            break
    raise Failed(f"mapc --watch did not print '{wanted}'")


def watch(bench: Bench) -> Iterator[Line]:
    """The wait from saving one Tuxemon map to seeing its new finding, against a full build"""
    full = bench.build(*bench.tuxemon)
    maps = shutil.copytree(bench.real("data/tuxemon"), bench.scratch / "game") / "maps"
    edited = maps / "taba_town.tmx"
    edited.chmod(0o644)
    text, waits = edited.read_text(), []
    time.sleep(0.05)  # A file that is younger than a clock tick would be built twice.
    with subprocess.Popen([bench.mapc, "build", maps, "--preset", "tuxemon", "-o", bench.out, "--watch"],
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as child:
        assert child.stdout
        try:
            for run in range(bench.runs):
                read_until(child.stdout, WATCH_IS_IDLE)
                broken, count = re.subn(r"(teleport (player,)?)\w+\.tmx", rf"\1nowhere_{run}.tmx", text, count=1)
                if not count:
                    raise Failed(f"{edited.name} has no teleport to break")
                time.sleep(0.1 * run / bench.runs + 0.1)
                edited.write_text(broken)
                start = time.perf_counter()
                read_until(child.stdout, f"nowhere_{run}")
                waits.append(time.perf_counter() - start)
        finally:
            child.kill()
    wait = sorted(waits)[len(waits) // 2]
    yield Line("`--watch`, from a save to its finding: median", seconds(wait), f"a full build {seconds(full.wall)}",
               wait / full.wall, "×", "at most", 0.2)


ROWS: dict[str, Callable[[Bench], Iterator[Line]]] = {
    row.__name__.replace("_", "-"): row
    for row in (pictures, red_check, big_picture, more_cells, more_maps, crowds, more_locks, more_walkers,
                more_warps, largest_map,
                tuxemon, per_cell, gen3, progress, watch)}

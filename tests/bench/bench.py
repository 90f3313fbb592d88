"""Measures mapc beside its peers, and prints a Markdown table. Status 1 if a target is missed."""
import argparse
import os
import platform
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import Failed
from rows import ROWS, Bench, Line, Skipped


def hardware() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text() if cpuinfo.exists() else "")
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    processor = model[1] if model else platform.machine()
    return f"{os.cpu_count()} cores of {processor}, {memory:.0f} GiB, {platform.system()}"


def print_line(line: Line) -> None:
    figure = f"{line.figure:.0f}" if line.figure >= 100 else f"{line.figure:.3g}"
    print(f"| {line.work} | {line.ours} | {line.peer} | {figure}{line.unit} "
          f"| {line.bound} {line.target}{line.unit} | {'yes' if line.met else '**no**'} |", flush=True)


def run_row(name: str, build: Path, runs: int) -> bool:
    corpus = os.environ.get("MAPC_CORPUS")
    met = True
    with tempfile.TemporaryDirectory(prefix="mapc-bench-") as scratch:
        bench = Bench(build / "bin" / "mapc", Path(scratch), Path(corpus).resolve() if corpus else None, runs)
        try:
            for line in ROWS[name](bench):
                print_line(line)
                met = met and line.met
        except Skipped as reason:
            print(f"| {name} | skipped: {reason} | | | | |")
        except Failed as reason:
            print(f"| {name} | failed | | | | **no** |")
            print(reason, file=sys.stderr)
            return False
    return met


def run_program(name: str, build: Path) -> bool:
    """A NAME_bench.c prints its own figures, and judges them by its status."""
    print(f"\n{name}:\n", flush=True)
    result = subprocess.run([build / "tests" / "bench" / f"bench_{name}"], stdout=subprocess.PIPE, text=True)
    print("".join(f"    {line}\n" for line in result.stdout.splitlines()), end="")
    return result.returncode == 0


def main() -> int:
    programs = sorted(file.name.removesuffix("_bench.c") for file in Path(__file__).parent.glob("*_bench.c"))
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help="the default is all")
    parser.add_argument("--list", action="store_true", help="name the rows")
    parser.add_argument("--runs", type=int, default=3, help="how often to time mapc; the best counts (default 3)")
    parser.add_argument("--build", type=Path, required=True, help="the build folder")
    args = parser.parse_args()
    if args.list:
        print(*(f"{name:12} {row.__doc__}" for name, row in ROWS.items()),
              *(f"{name:12} The program {name}_bench.c" for name in programs), sep="\n")
        return 0
    chosen = args.rows or [*ROWS, *programs]
    for name in chosen:
        if name not in ROWS and name not in programs:
            parser.error(f"no row is called '{name}'; choose from: {', '.join([*ROWS, *programs])}")

    print(f"On {hardware()}, with a load of {os.getloadavg()[0]:.1f} at the start. Best of {args.runs}.\n")
    print("| Work | mapc | Peer | Result | Target | Met |\n|---|---|---|---|---|---|", flush=True)
    results = [run_row(name, args.build.resolve(), args.runs) for name in chosen if name in ROWS]
    results += [run_program(name, args.build) for name in chosen if name not in ROWS]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())

"""`mapc walk PACK --npcs`, as docs/pack.md defines it. It takes the records' layouts from that
page's tables. Arguments: the page, the pack. Input: lines of MAP X Y MOVES."""
import re
import struct
import sys
import zlib
from pathlib import Path
from typing import Any, Optional

Record = dict[str, Any]
Place = tuple[int, int]
NONE = 0xFFFFFFFF
WATER, ICE, NPC, UNDERPASS, STEP_OUT, PASS, WADE = (1 << bit for bit in (3, 6, 14, 16, 17, 22, 27))
WARP, RETURN, CONNECTION, NO_DIRECTION = 3, 4, 5, 255
TYPES = {"u8": "B", "u16": "H", "u32": "I", "i32": "i", "string": "I", "range": "Q"}

PAGE, DATA = Path(sys.argv[1]).read_text(encoding="utf-8"), Path(sys.argv[2]).read_bytes()


def layout(name: str) -> tuple[list[str], struct.Struct]:
    text = re.split(f"### `?{name}`?\n", PAGE)[1].split("\n#")[0]
    fields = re.findall(r"^\| `(\w+)` \| ([\w ]+) \|", text, re.M)
    codes = (TYPES.get(kind) or kind.replace(" bytes", "s") for _, kind in fields)
    return [field for field, _ in fields], struct.Struct("<" + "".join(codes))


def records(name: str, data: bytes, count: Optional[int] = None) -> list[Record]:
    fields, shape = layout(name)
    return [dict(zip(fields, row)) for row in shape.iter_unpack(data[:count and count * shape.size])]


HEADER = records("Header", DATA, 1)[0]
assert HEADER["magic"] == b"MAPPACK\0" and HEADER["checksum"] == zlib.crc32(DATA[12:HEADER["size"]])
EXTRA = 4 if HEADER["version"] == 2 else 0
ROW_SIZE = layout("Section")[1].size + EXTRA
SECTIONS = [records("Section", DATA[layout("Header")[1].size + EXTRA + row * ROW_SIZE:], 1)[0]
            for row in range(HEADER["section_count"])]
BYTES = {entry["tag"].decode(): DATA[entry["offset"]:][:entry["size"]] for entry in SECTIONS}
TABLES = {tag: records(tag, data) for tag, data in BYTES.items() if tag not in ("STRS", "MASK")}
MAPS = TABLES["MAPS"]
for each in MAPS:
    for field, tag in ("cells", "CELL"), ("edges", "EDGE"), ("objects", "OBJS"):
        each[field] = TABLES[tag][each[field] & NONE:][:each[field] >> 32]
HELD = {0} | {number for number, ability in enumerate(TABLES["ABIL"], 1) if ability["flags"] & 1}


def string(offset: int) -> str:
    return BYTES["STRS"][offset:].split(b"\0")[0].decode()


def enter(here: Record, cell: int, level: int) -> int:
    return cell * 4 + int(here["cells"][cell]["levels"] >> 2 * level & 3)


def stride(here: Record, direction: int) -> int:
    dx, dy = ((0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, 1), (1, -1), (-1, 1))[direction % 8]
    return int(dy * here["width"] + dx)


def may_step(cell: Record, level: int, direction: int) -> bool:
    if direction < 4:
        return bool(cell["steps"] >> level * 4 + direction & 1)
    low, high = cell["diagonals"] >> direction - 4 & 1, cell["diagonals"] >> direction & 1
    return bool(level & 1 and low or level & 2 and high)


def leaves_map(edge: Record) -> bool:
    return bool(edge["flags"] & 16 or WARP <= edge["kind"] <= CONNECTION)


def may_take(here: Record, edge: Record) -> bool:
    cells = [edge["from"] // 4 + (i + 1) * stride(here, edge["dir"]) for i in range(edge["span"])]
    cells += [edge["via"] // 4] * (edge["flags"] & 1)
    blocked = edge["flags"] & 8 or any(here["cells"][cell]["flags"] & NPC for cell in cells)
    return edge["needs"] in HELD and not blocked


def press(here: Record, node: int, direction: int, first: bool = True) -> tuple[int, Optional[Record]]:
    """Where it ends, and the edge by which it leaves the map."""
    cell, level = divmod(node, 4)
    edges = [edge for edge in here["edges"] if (edge["from"], edge["dir"]) == (node, direction)]
    span = 1
    if edges:
        edge = next((edge for edge in edges if may_take(here, edge)), None)
        if not edge:
            return node, None
        if leaves_map(edge):
            return edge["via"], edge
        end, span = edge["via"], edge["span"]
    elif may_step(here["cells"][cell], level, direction):
        ahead = here["cells"][cell + stride(here, direction)]
        able = (ahead["needs"] in HELD or (level == 0 and ahead["flags"] & WATER)
                or (ahead["flags"] & WADE and here["cells"][cell]["flags"] & WATER))
        passes = ahead["flags"] & PASS << level or (level >= 2 and ahead["flags"] & UNDERPASS)
        if not able or (ahead["flags"] & NPC and not (first and passes)):
            return node, None
        end = enter(here, cell + stride(here, direction), level)
    else:
        return node, None
    slides = span and end // 4 == cell + span * stride(here, direction) and here["cells"][end // 4]["flags"] & ICE
    return press(here, end, direction, False) if slides else (end, None)


def leave(index: int, edge: Record, stack: list[Place]) -> Optional[Place]:
    to_map, node = edge["to_map"], edge["to"]
    if edge["kind"] == RETURN and stack:
        to_map, node = stack[-1] if edge["warp"] else stack.pop()
        warps = [item for item in MAPS[to_map]["objects"] if item["kind"] == 2]
        if edge["warp"] > len(warps):
            return None
        if edge["warp"]:
            warp = warps[edge["warp"] - 1]
            node = enter(MAPS[to_map], warp["y"] * MAPS[to_map]["width"] + warp["x"], 1)
    if to_map == NONE:
        return None
    if edge["flags"] & 2:
        stack.append((index, edge["via"]))
    if edge["kind"] != CONNECTION and MAPS[to_map]["cells"][node // 4]["flags"] & STEP_OUT:
        below, leaves = press(MAPS[to_map], node, 1)
        node = node if leaves else below
    return to_map, node


def walk(index: int, node: int, moves: str) -> Place:
    stack: list[Place] = []
    while moves:
        links = [edge for edge in MAPS[index]["edges"]
                 if edge["dir"] == NO_DIRECTION and edge["from"] == node and may_take(MAPS[index], edge)
                 and moves.startswith(string(edge["presses"]))]
        if links:
            link = max(links, key=lambda edge: len(string(edge["presses"])))
            node, edge = link["via"], link if leaves_map(link) else None
            moves = moves[len(string(link["presses"])):]
        else:
            (node, edge), moves = press(MAPS[index], node, "UDLRQCEZ".index(moves[0])), moves[1:]
        place = leave(index, edge, stack) if edge else (index, node)
        if not place:
            break
        index, node = place
    return index, node


def answer(name: str, x: str, y: str, moves: str) -> str:
    index = [string(each["name"]) for each in MAPS].index(name)
    index, node = walk(index, enter(MAPS[index], int(y) * MAPS[index]["width"] + int(x), 1), moves)
    row, column = divmod(node // 4, MAPS[index]["width"])
    return f"{string(MAPS[index]['name'])} {column} {row}"


for line in sys.stdin:
    print(answer(*line.split()))

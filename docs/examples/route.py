"""Prints the presses from one place to another, found by the shared library.

    python3 route.py out/world.mappack town:5,8 cave [ABILITY...]
"""
import ctypes as c
import sys
from pathlib import Path

NONE = 0xFFFFFFFF


class Section(c.Structure):
    _fields_ = [("records", c.c_void_p), ("count", c.c_uint32)]


class Pack(c.Structure):
    _fields_ = [("map_count", c.c_uint32), ("ability_count", c.c_uint32), ("sections", Section * 32)]


class Place(c.Structure):
    _fields_ = [("map", c.c_uint32), ("node", c.c_uint32)]


class Player(c.Structure):
    _fields_ = [("abilities", c.c_uint64), ("flags", c.c_uint32)]


class Query(c.Structure):
    _fields_ = [("player", Player), ("start", Place), ("to", Place),
                ("blocked", c.POINTER(Place)), ("returns", c.POINTER(Place)),
                ("blocked_count", c.c_uint32), ("return_count", c.c_uint32), ("flags", c.c_uint32)]


class Route(c.Structure):
    _fields_ = [("presses", c.c_char_p), ("places", c.POINTER(Place)),
                ("move_count", c.c_uint32), ("leaves", c.c_bool)]


lib = c.CDLL("libmappack.1.dylib" if sys.platform == "darwin" else "libmappack.so.1")
lib.mp_status_text.restype = c.c_char_p
lib.mp_find_map.restype = c.c_uint32
lib.mp_find_place.restype = Place
lib.mp_ability.restype = c.c_uint64
lib.mp_scratch_size.restype = c.c_size_t


def check(status: int) -> None:
    if status != 0:
        sys.exit(lib.mp_status_text(status).decode())


def find_place(pack: Pack, text: str) -> Place:
    """MAP:X,Y, or MAP for any cell of it."""
    name, _, cell = text.partition(":")
    if not cell:
        return Place(lib.mp_find_map(c.byref(pack), name.encode()), NONE)
    place: Place = lib.mp_find_place(c.byref(pack), name.encode(), *map(int, cell.split(",")))
    return place


def main(path: str, start: str, goal: str, *abilities: str) -> None:
    data = Path(path).read_bytes()  # The pack points into these bytes, so they must outlive it.
    pack = Pack()
    check(lib.mp_open(c.byref(pack), data, c.c_size_t(len(data))))

    query = Query(start=find_place(pack, start), to=find_place(pack, goal))
    for name in abilities:
        query.player.abilities |= lib.mp_ability(c.byref(pack), name.encode())
    scratch = c.create_string_buffer(lib.mp_scratch_size(c.byref(pack), c.c_uint32(NONE)))
    route = Route()
    check(lib.mp_route(c.byref(pack), c.byref(query), scratch, c.c_size_t(len(scratch)), c.byref(route)))
    print(route.presses.decode())


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])

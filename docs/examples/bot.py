"""The library's bot plays a tiny game of our own, whose NPCs wander, and says how often it arrives.

    python3 bot.py out/world.mappack town:5,8 cave
"""
import ctypes as c
import random
import sys
from pathlib import Path

from route import Pack, Place, Query, check, find_place, lib  # The example beside this one.

PRESS, WAIT, ARRIVED, GAVE_UP = range(4)
U32, WORDS = c.c_uint32, c.POINTER(c.c_uint32)


class Map(c.Structure):
    _fields_ = [("index", U32), ("width", U32), ("height", U32), ("before", c.c_void_p * 7),
                ("walkers", c.POINTER(U32 * 4)), ("after", c.c_void_p * 5), ("counts", U32 * 9)]


class View(c.Structure):
    _fields_ = [("at", Place), ("walkers", WORDS), ("npc_cells", WORDS),
                ("walker_count", U32), ("npc_count", U32), ("frame", U32)]


class Advice(c.Structure):
    _fields_ = [("presses", c.c_char_p), ("action", c.c_int), ("reason", c.c_int), ("rest", U32 * 5)]


def play(pack: Pack, query: Query) -> bool:
    memory, bot, advice = c.create_string_buffer(lib.mp_bot_size(c.byref(pack))), c.c_void_p(), Advice()
    check(lib.mp_bot_start(c.byref(pack), c.byref(query), memory, c.c_size_t(len(memory)), c.byref(bot)))
    journey, here, frame = (Place * 66)(query.start), Map(index=-1), 0  # An MpJourney begins with its place.
    while advice.action in (PRESS, WAIT):
        if journey[0].map != here.index:  # On a new map, every walker is at home.
            here = lib.mp_map(c.byref(pack), journey[0].map)
            cells = [here.walkers[i][2] for i in range(here.counts[4])]
        for i, cell in enumerate(cells):
            way = random.randrange(8)  # Half the time, it stays.
            if lib.mp_walker_moves(c.byref(here), here.walkers[i], cell, journey[0].node // 4) >> way & 1:
                ahead = lib.mp_cell_ahead(c.byref(here), cell, way)
                cells[i] = cell if ahead in cells else ahead
        seen = (U32 * (2 * len(cells)))(*(cell for cell in cells for _ in range(2)))
        frame += 16
        if lib.mp_bot_next(bot, c.byref(View(journey[0], seen, None, len(cells), 0, frame)), c.byref(advice)) == PRESS:
            after = type(journey)(*journey)
            lib.mp_walk(c.byref(pack), c.byref(query.player), advice.presses, after)
            journey = journey if after[0].map == here.index and after[0].node // 4 in cells else after
    return bool(advice.action == ARRIVED)


lib.mp_map.restype, lib.mp_bot_size.restype = Map, c.c_size_t
data, game = Path(sys.argv[1]).read_bytes(), Pack()
check(lib.mp_open(c.byref(game), data, c.c_size_t(len(data))))
trip = Query(start=find_place(game, sys.argv[2]), to=find_place(game, sys.argv[3]))
print(f"arrived in {sum(play(game, trip) for _ in range(50))} of 50 runs")

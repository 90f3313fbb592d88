/* The walkers' lives, and how every sprite looks. */
#include "engine_sprites.h"

enum {
    TICKS_PER_FRAME = 4,
    FRAMES_PER_WALK = 4,
    WALKER_STEP_PASSES = 16,
    WAIT_CHOICES = 128,
    LONG_WAIT = 256 /* A byte that is counted down before it is tested wraps round from 0. */
};

static void begin_wait(Engine *engine, uint32_t walker)
{
    if (engine->map.walkers[walker].flags & MP_WALKER_PATROLS)
        return; /* It walks on as soon as it can. */
    int wait = g_rand_int_range(engine->random, 0, WAIT_CHOICES);
    bool wraps = wait == 0 && (engine->map.walkers[walker].flags & MP_WALKER_LONG_WAIT);
    engine->walkers[walker].wait = wraps ? LONG_WAIT : wait;
}

void engine_place_sprites(Engine *engine)
{
    const MpMap *map = &engine->map;
    uint32_t cell = mp_node_cell(engine->journey.at.node);
    engine->player =
        (EngineSprite){.cell = cell, .from_cell = cell, .facing = engine->player.facing};
    engine->walkers = g_renew(EngineSprite, engine->walkers, map->walker_count);
    for (uint32_t i = 0; i < map->walker_count; i++) {
        const MpObject *npc = &map->objects[map->walkers[i].object];
        /* As in checks and routes, whoever the story can remove is gone. */
        uint32_t home = npc->flags & MP_OBJECT_REMOVABLE ? MP_NONE : map->walkers[i].home;
        MpDir facing = (MpDir)npc->facing;
        engine->walkers[i] = (EngineSprite){
            .cell = home, .from_cell = home, .facing = facing == MP_NO_DIR ? MP_DOWN : facing};
        begin_wait(engine, i);
    }
    engine_draw_sprites(engine);
}

void engine_animate(EngineSprite *sprite)
{
    sprite->tick = (sprite->tick + 1) % TICKS_PER_FRAME;
    if (sprite->tick == 0)
        sprite->frame = (sprite->frame + 1) % FRAMES_PER_WALK;
}

static uint32_t walker_on(const Engine *engine, uint32_t cell)
{
    for (uint32_t i = 0; i < engine->map.walker_count; i++)
        if (engine->walkers[i].cell == cell || engine->walkers[i].from_cell == cell)
            return i;
    return MP_NONE;
}

uint32_t engine_blocker(const Engine *engine, const MpMove *move)
{
    uint32_t walker = MP_NONE;
    for (uint32_t i = 0; i < move->needs_free && walker == MP_NONE; i++)
        walker = walker_on(engine, mp_move_cell(&engine->map, move, i));
    return walker;
}

/* Off the screen, or under a text box's tiles, a walker is not there. */
static bool is_frozen(const Engine *engine, uint32_t walker)
{
    const MpMap *map = &engine->map;
    uint32_t cell = engine->walkers[walker].from_cell;
    return cell == MP_NONE || (map->cells[cell].flags & MP_CELL_NPC_FROZEN) ||
           !mp_walker_is_awake(map, &map->walkers[walker], cell, engine->player.cell);
}

bool engine_order(Engine *engine, uint32_t walker, MpDir dir)
{
    const MpMap *map = &engine->map;
    EngineSprite *sprite = &engine->walkers[walker];
    if (sprite->walk_counter > 0 || is_frozen(engine, walker))
        return false;
    sprite->facing = dir;
    unsigned moves = mp_walker_moves(map, &map->walkers[walker], sprite->cell, engine->player.cell);
    const char *patrol = mp_patrol(map, &map->walkers[walker]);
    if (patrol)
        moves &= 1U << mp_dir_from_letter(patrol[sprite->patrol_step]);
    uint32_t ahead = mp_cell_ahead(map, sprite->cell, dir);
    if (!(moves >> dir & 1) || walker_on(engine, ahead) != MP_NONE) {
        begin_wait(engine, walker);
        return false;
    }
    if (patrol)
        sprite->patrol_step = mp_patrol_next(patrol, sprite->patrol_step);
    sprite->cell = ahead;
    sprite->walk_counter = WALKER_STEP_PASSES;
    return true;
}

static void try_a_step(Engine *engine, uint32_t walker)
{
    const char *patrol = mp_patrol(&engine->map, &engine->map.walkers[walker]);
    if (patrol) {
        engine_order(engine, walker,
                     mp_dir_from_letter(patrol[engine->walkers[walker].patrol_step]));
        return;
    }
    unsigned dirs = engine->map.objects[engine->map.walkers[walker].object].dirs;
    MpDir choices[4];
    int count = 0;
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++)
        if (dirs >> dir & 1)
            choices[count++] = dir;
    if (count > 0)
        engine_order(engine, walker, choices[g_rand_int_range(engine->random, 0, count)]);
}

void engine_move_walkers(Engine *engine, bool may_start)
{
    for (uint32_t i = 0; i < engine->map.walker_count; i++) {
        EngineSprite *sprite = &engine->walkers[i];
        if (sprite->walk_counter > 0) {
            engine_animate(sprite);
            if (--sprite->walk_counter == 0) {
                sprite->from_cell = sprite->cell;
                begin_wait(engine, i);
            }
        } else if (!engine->scripted && !is_frozen(engine, i)) {
            sprite->wait -= sprite->wait > 0;
            if (sprite->wait == 0 && may_start)
                try_a_step(engine, i);
        }
    }
}

static void draw(EngineSprite *sprite, bool hidden, bool in_grass)
{
    static const int rows[] = {[MP_DOWN] = 0, [MP_UP] = 1, [MP_LEFT] = 2, [MP_RIGHT] = 3};
    sprite->image = hidden ? ENGINE_HIDDEN : rows[sprite->facing] * FRAMES_PER_WALK + sprite->frame;
    sprite->in_grass = in_grass;
}

/* A sprite shows the tile that it is leaving until its step ends. */
void engine_draw_sprites(Engine *engine)
{
    const MpCell *cells = engine->map.cells;
    uint32_t under = cells[engine->player.from_cell].flags;
    draw(&engine->player, under & MP_CELL_TEXT_TILE, under & MP_CELL_GRASS);
    for (uint32_t i = 0; i < engine->map.walker_count; i++) {
        EngineSprite *sprite = &engine->walkers[i];
        bool hidden = is_frozen(engine, i);
        draw(sprite, hidden, !hidden && (cells[sprite->from_cell].flags & MP_CELL_NPC_GRASS));
    }
}

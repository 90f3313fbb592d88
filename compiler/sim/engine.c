/* The engine's loop, and the player's part in it. mappack decides where a press leads; this file
 * plays that move out a step and a pass at a time. */
#include "engine.h"

#include <string.h>

#include "engine_sprites.h"

/* Durations, in passes. */
enum {
    STEP_PASSES = 8,
    HOP_STEP_PASSES = 10, /* A hop is two of them. */
    BUMP_PASSES = 8,
    DOOR_PASSES = 8,
    WARP_PASSES = 30,
    STEP_OUT_PASSES = 9,
    READING_PASSES = 30
};

static void load_map(Engine *engine)
{
    engine->map = mp_map(engine->pack, engine->journey.at.map);
    g_hash_table_remove_all(engine->doors);
    engine_place_sprites(engine);
}

void engine_init(Engine *engine, const MpPack *pack, const MpPlayer *rules, const MpJourney *start,
                 uint32_t seed, uint32_t run)
{
    *engine = (Engine){
        .pack = pack,
        .rules = {rules->abilities, 0},
        .journey = *start,
        .player.facing = MP_DOWN,
        .last_step = start->at,
        .doors = g_hash_table_new(NULL, NULL),
        .played = g_hash_table_new(NULL, NULL),
        .random = g_rand_new_with_seed_array((const guint32[]){seed, run}, 2),
    };
    load_map(engine);
}

void engine_clear(Engine *engine)
{
    g_clear_pointer(&engine->walkers, g_free);
    g_clear_pointer(&engine->doors, g_hash_table_unref);
    g_clear_pointer(&engine->played, g_hash_table_unref);
    g_clear_pointer(&engine->random, g_rand_free);
}

static void pause_for(Engine *engine, EngineAction action, int passes)
{
    engine->action = action;
    engine->pause = passes;
}

/* The steps after a move's straight part: a link's presses, or those that a spinner forces. */
static const char *later_steps(const Engine *engine)
{
    const MpEdge *edge = engine->move.edge;
    return edge ? engine->map.strings + edge->presses : "";
}

static uint32_t step_count(const Engine *engine)
{
    const MpMove *move = &engine->move;
    bool crosses = move->edge &&
                   (move->edge->kind == MP_EDGE_CONNECTION ||
                    (!mp_move_leaves(move) && mp_node_cell(move->to) != mp_node_cell(move->from)));
    return MAX(move->span + (uint32_t)strlen(later_steps(engine)), (uint32_t)crosses);
}

/* How the player makes the move's next step. */
static EngineAction next_step_action(const Engine *engine)
{
    const MpMove *move = &engine->move;
    uint32_t under = engine->map.cells[engine->player.cell].flags;
    if (move->dir == MP_NO_DIR)
        return ENGINE_WALKING;
    if (engine->steps_made >= move->span)
        return *later_steps(engine) ? ENGINE_SPINNING : ENGINE_WALKING;
    if (move->edge && move->edge->kind == MP_EDGE_HOP &&
        engine->steps_made + move->edge->span >= move->span)
        return ENGINE_HOPPING;
    if (under & MP_CELL_PUSH)
        return ENGINE_SPINNING;
    return engine->steps_made > 0 && (under & MP_CELL_ICE) ? ENGINE_SLIDING : ENGINE_WALKING;
}

/* A sprite has four faces, and shows its side on a diagonal. */
static MpDir facing_for(MpDir dir)
{
    return mp_dx(dir) != 0 ? mp_dir_towards(mp_dx(dir), 0) : dir;
}

static void begin_step(Engine *engine)
{
    const MpMap *map = &engine->map;
    const MpMove *move = &engine->move;
    EngineSprite *player = &engine->player;
    MpDir dir = move->dir;
    if (engine->steps_made >= move->span && *later_steps(engine))
        dir = mp_press_dir(later_steps(engine)[engine->steps_made - move->span]);
    engine->action = next_step_action(engine);
    if (dir != MP_NO_DIR && engine->action != ENGINE_SPINNING)
        player->facing = facing_for(dir);

    uint32_t ahead = mp_cell_at(map, mp_cell_x(map, player->cell) + mp_dx(dir),
                                mp_cell_y(map, player->cell) + mp_dy(dir));
    if (++engine->steps_made == step_count(engine))
        player->cell = mp_node_cell(move->to);
    else if (ahead != MP_NONE && move->dir != MP_NO_DIR)
        player->cell = ahead;
    player->walk_counter = engine->action == ENGINE_HOPPING ? HOP_STEP_PASSES : STEP_PASSES;
}

static void play_cutscene(Engine *engine)
{
    MpDir dir = engine->move.dir > MP_RIGHT && engine->move.dir != MP_NO_DIR
                    ? engine->move.dir
                    : engine->player.facing;
    const MpObject *cutscene = mp_cutscene(&engine->map, engine->player.cell, dir);
    if (cutscene && (g_hash_table_add(engine->played, (void *)cutscene) ||
                     (cutscene->flags & MP_OBJECT_REPEATABLE)))
        engine->text_box = true;
}

/* Whether the warp just taken ended with a step down from a door. */
static bool stepped_out(const Engine *engine)
{
    uint32_t cell = engine->player.cell, width = engine->map.width;
    return cell >= width && (engine->map.cells[cell - width].flags & MP_CELL_STEP_OUT);
}

static void end_move(Engine *engine)
{
    const MpMove *move = &engine->move;
    engine->action = ENGINE_RESTING;
    engine->in_stride = true;
    engine->last_step = (MpPlace){engine->map.index, move->to};
    if (!mp_follow(engine->pack, &engine->rules, move, &engine->journey)) {
        engine->action = ENGINE_GONE;
    } else if (!mp_move_leaves(move)) {
        engine->player.cell = engine->player.from_cell = mp_node_cell(move->to);
        play_cutscene(engine);
    } else {
        const MpEdge *edge = move->edge;
        const MpObject *warp = edge->object == MP_NONE ? NULL : &engine->map.objects[edge->object];
        if (warp && warp->kind == MP_OBJECT_WARP && warp->facing != MP_NO_DIR)
            engine->player.facing = (MpDir)warp->facing;
        load_map(engine);
        if (edge->kind != MP_EDGE_CONNECTION)
            pause_for(engine, ENGINE_WARPING, WARP_PASSES + stepped_out(engine) * STEP_OUT_PASSES);
    }
}

/* Opens the doors that a move would pass. False if none was shut. */
static bool open_doors(Engine *engine, const MpMove *move)
{
    bool opened = false;
    for (uint32_t i = 0; i < move->needs_free; i++) {
        const MpCell *cell = &engine->map.cells[mp_move_cell(&engine->map, move, i)];
        if ((cell->flags & MP_CELL_DOOR) && g_hash_table_add(engine->doors, (void *)cell))
            opened = true;
    }
    return opened;
}

/* Ends a slide before the first walker on it. False if a walker refuses the move. */
static bool gets_past_walkers(const Engine *engine, MpMove *move)
{
    for (uint32_t i = 0; i < engine->map.walker_count; i++)
        if (!mp_stop_short(&engine->map, &engine->rules, engine->walkers[i].cell, move) ||
            !mp_stop_short(&engine->map, &engine->rules, engine->walkers[i].from_cell, move))
            return false;
    return true;
}

static void act_on_press(Engine *engine, bool in_stride)
{
    MpDir dir = facing_for(mp_press_dir(engine->held[0]));
    if (dir != MP_NO_DIR && dir != engine->player.facing) {
        engine->player.facing = dir;
        if (!in_stride)
            return; /* The turn takes this pass. */
    }
    MpMove move;
    const char *presses = g_steal_pointer(&engine->held);
    if (!mp_read_move(&engine->map, &engine->rules, engine->journey.at.node, presses, &move) ||
        !gets_past_walkers(engine, &move)) {
        pause_for(engine, ENGINE_BUMPING, BUMP_PASSES);
    } else if (open_doors(engine, &move)) {
        pause_for(engine, ENGINE_OPENING, DOOR_PASSES);
    } else {
        engine->move = move;
        engine->steps_made = 0;
        if (step_count(engine) > 0)
            begin_step(engine);
        else
            end_move(engine);
    }
}

static void advance_step(Engine *engine)
{
    /* A spinner turns the sprite, while its walk animation stands still. */
    static const MpDir spun[] = {
        [MP_DOWN] = MP_LEFT, [MP_LEFT] = MP_UP, [MP_UP] = MP_RIGHT, [MP_RIGHT] = MP_DOWN};
    EngineSprite *player = &engine->player;
    if (engine->action == ENGINE_SPINNING)
        player->facing = spun[player->facing];
    else if (engine->action != ENGINE_SLIDING)
        engine_animate(player);
    if (--player->walk_counter > 0)
        return;
    player->from_cell = player->cell;
    if (engine->steps_made < step_count(engine))
        begin_step(engine);
    else
        end_move(engine);
}

static void make_pass(Engine *engine)
{
    bool in_stride = engine->in_stride;
    engine->in_stride = false;
    if (engine->action == ENGINE_RESTING && engine->held)
        act_on_press(engine, in_stride);
    else if (engine->action == ENGINE_RESTING)
        engine->player.tick = engine->player.frame = 0;

    if (engine->player.walk_counter > 0)
        advance_step(engine);
    else if (engine->pause > 0 && --engine->pause == 0)
        engine->action = ENGINE_RESTING;

    if (engine->action != ENGINE_WARPING && !engine->text_box)
        engine_move_walkers(engine, engine->player.walk_counter == 0);
    engine_draw_sprites(engine);
}

void engine_frame(Engine *engine)
{
    if (++engine->frames % ENGINE_FRAMES_PER_PASS == 0 && !engine->text_box)
        make_pass(engine);
    if (engine->watcher.look)
        engine->watcher.look(engine->watcher.context, engine);
}

void engine_wait(Engine *engine, int frames)
{
    for (int i = 0; i < frames; i++)
        engine_frame(engine);
}

bool engine_is_idle(const Engine *engine)
{
    return engine->action == ENGINE_GONE || (engine->action == ENGINE_RESTING && !engine->held);
}

void engine_hold(Engine *engine, const char *presses)
{
    engine->held = presses;
}

void engine_press(Engine *engine, const char *presses)
{
    engine_hold(engine, presses);
    while (!engine_is_idle(engine) && !engine->text_box)
        engine_frame(engine);
}

void engine_read_text(Engine *engine)
{
    if (engine->text_box)
        engine_wait(engine, READING_PASSES * ENGINE_FRAMES_PER_PASS);
    engine->text_box = false;
}

/* From properties to rules, and from a cell's stacked rules to the cell. */
#include "tiled_rule.h"

#include <string.h>

#include "text.h"

enum {
    SIDE_TERMS = 0xF << TERM_GE_COLLIDE_UP,
    WALL_CONVENTIONS = ((1 << CONVENTION_SHAPES) - 1) & ~SIDE_TERMS
};

static int read_layer(const Terms *terms, Diags *diags)
{
    static const char *const names[] = {
        "obstacle",   "floor-1", "floor-2", "connector", "bridge",  "save-point", "transition-1",
        "transition", "wall",    "floor",   "layer-1",   "layer-2", "save",       NULL};
    static const uint8_t layers[] = {
        LAYER_OBSTACLE, LAYER_FLOOR_1,      LAYER_FLOOR_2,    LAYER_CONNECTOR, LAYER_BRIDGE,
        LAYER_SAVE,     LAYER_TRANSITION_1, LAYER_TRANSITION, LAYER_OBSTACLE,  LAYER_FLOOR_1,
        LAYER_FLOOR_1,  LAYER_FLOOR_2,      LAYER_SAVE};
    double number;
    if (!terms_have(terms, TERM_LAYER))
        return -1;
    if (!tiled_parse_number(terms->at[TERM_LAYER].value, &number)) {
        int index = terms_choice(terms, TERM_LAYER, names, diags);
        return index < 0 ? -1 : layers[index];
    }
    for (size_t i = 0; i < G_N_ELEMENTS(layers); i++)
        if (number == layers[i])
            return layers[i];
    terms_refuse(terms, TERM_LAYER, "one of 0, 1, 2, 3, 5, 11, 17, 19", NULL, diags);
    return -1;
}

uint8_t rule_ability(WorldMap *map, const char *name, Loc loc, Diags *diags)
{
    uint8_t needs = world_map_ability(map, name);
    if (!needs) {
        diag_error(diags, loc, "limit", "'%s' is past the ability count limit of %u", name,
                   MP_MAX_ABILITIES);
        diag_help(diags, "let several gates ask for the same ability");
    }
    return needs;
}

static int read_ability(const Terms *terms, WorldMap *map, Diags *diags)
{
    static const char *const known[] = {"none", "surf", "cut", NULL};
    if (!terms_have(terms, TERM_REQUIRES))
        return -1;
    const TiledProperty *property = &terms->at[TERM_REQUIRES];
    if (strchr(property->value, ',')) {
        terms_refuse(terms, TERM_REQUIRES, "one ability",
                     "name one, or give the pair a name of its own", diags);
        return -1;
    }
    int needs = text_lookup(property->value, known);
    return needs >= 0 ? needs : rule_ability(map, property->value, property->loc, diags);
}

static void read_convention(const Terms *terms, Term term, Rule *rule, Diags *diags)
{
    const TiledProperty *property = &terms->at[term];
    int truth = terms_truth(property->value);
    if (truth == 0) {
        rule->denies |= 1 << term;
    } else if (truth > 0 || term == TERM_BLOCKED) {
        rule->uses |= 1 << term;
    } else if (*property->value) {
        diag_warning(diags, property->loc, "unclear-property",
                     "'%s' is '%s', which is not true or false, so it makes no wall",
                     property->name, property->value);
        diag_help(diags, "make it true; or put 'properties: {%s: {layer: 0}}' in mapc.yaml",
                  property->name);
    }
}

static bool has_dir(uint8_t slot)
{
    return slot >= 1 + MP_UP && slot <= 1 + MP_RIGHT;
}

/* Whether it says anything of movement. */
static bool rule_speaks(const RuleSlots *slots)
{
    const uint8_t *at = slots->at;
    bool speaks =
        at[SLOT_LAYER] || has_dir(at[SLOT_LEDGE]) || has_dir(at[SLOT_PUSH]) || at[SLOT_NEEDS] > 1;
    for (int slot = SLOT_GRASS; slot <= SLOT_TREASURE; slot++)
        speaks |= at[slot] == RULE_TRUE;
    for (int side = MP_UP; side <= MP_RIGHT; side++)
        speaks |= at[SLOT_SIDES + side] == RULE_TRUE;
    return speaks;
}

Rule rule_from_terms(const Terms *terms, WorldMap *map, Diags *diags)
{
    Rule rule = {0};
    uint8_t *slots = rule.slots.at;
    for (Term term = 0; term <= TERM_GE_COLLIDE_RIGHT; term++)
        if (terms->at[term].value)
            read_convention(terms, term, &rule, diags);
    if (terms->near_wall && !rule.uses && !rule.denies && !terms_have(terms, TERM_LAYER)) {
        const TiledProperty *near = terms->near_wall;
        diag_warning(diags, near->loc, "unclear-property", "mapc makes no wall of '%s'",
                     near->name);
        diag_help(diags,
                  "if it is one, put 'properties: {%s: solid}' in mapc.yaml; if not, 'ignore'",
                  near->name);
    }
    slots[SLOT_LAYER] = 1 + read_layer(terms, diags);
    if (terms_bool(terms, TERM_WALKABLE, diags) == 0 && !slots[SLOT_LAYER])
        slots[SLOT_LAYER] = 1 + LAYER_OBSTACLE;
    for (int i = 0; i <= SLOT_TREASURE - SLOT_GRASS; i++)
        slots[SLOT_GRASS + i] = 1 + terms_bool(terms, TERM_GRASS + i, diags);
    for (int i = 0; i <= SLOT_PUSH - SLOT_LEDGE; i++) {
        int dir = terms_dir(terms, TERM_LEDGE + i, diags);
        slots[SLOT_LEDGE + i] = 1 + MIN(dir, MP_RIGHT + 1);
    }
    slots[SLOT_NEEDS] = 1 + read_ability(terms, map, diags);
    /* Whoever writes both on one thing means a wall only for those without the ability. */
    if (terms_have(terms, TERM_LAYER) && slots[SLOT_LAYER] == 1 + LAYER_OBSTACLE &&
        (slots[SLOT_WATER] == RULE_TRUE || slots[SLOT_NEEDS] > 1))
        slots[SLOT_LAYER] = 1 + LAYER_FLOOR_1;
    if (rule_speaks(&rule.slots))
        rule.uses |= 1 << CONVENTION_OURS;
    return rule;
}

static RuleSlots with_conventions(RuleSlots slots, unsigned uses)
{
    if (!slots.at[SLOT_LAYER] && (uses & WALL_CONVENTIONS))
        slots.at[SLOT_LAYER] = 1 + LAYER_OBSTACLE;
    for (int side = MP_UP; side <= MP_RIGHT; side++)
        if (uses & 1 << (TERM_GE_COLLIDE_UP + side))
            slots.at[SLOT_SIDES + side] = RULE_TRUE;
    return slots;
}

RuleSlots rule_combine(const Rule *layer, const Rule *own)
{
    RuleSlots slots = with_conventions(layer->slots, layer->uses & ~own->denies);
    rule_stack(&slots, with_conventions(own->slots, own->uses));
    return slots;
}

static void add_terrain(const uint8_t *at, WorldCell *cell)
{
    cell->needs = at[SLOT_NEEDS] > 1 ? at[SLOT_NEEDS] - 1 : 0;
    if (!cell->needs && at[SLOT_WATER] == RULE_TRUE)
        cell->needs = MP_SURF;
    cell->flags |= cell->needs == MP_SURF ? MP_CELL_WATER : 0;
    cell->flags |= cell->needs == MP_CUT ? MP_CELL_TREE : 0;
    cell->flags |= at[SLOT_GRASS] == RULE_TRUE ? MP_CELL_GRASS | MP_CELL_NPC_GRASS : 0;
    cell->flags |= at[SLOT_ICE] == RULE_TRUE ? MP_CELL_ICE : 0;
    cell->flags |= at[SLOT_DOOR] == RULE_TRUE ? MP_CELL_DOOR : 0;
    if (has_dir(at[SLOT_PUSH])) {
        cell->flags |= MP_CELL_PUSH;
        cell->dir = at[SLOT_PUSH] - 1;
    }
    /* The move that comes in through a side is the opposite of that side. */
    for (int side = MP_UP; side <= MP_RIGHT; side++)
        cell->walls |= at[SLOT_SIDES + side] ? world_wall_in(mp_opposite(side)) : 0;
}

WorldCell rule_to_cell(const RuleSlots *slots)
{
    const uint8_t *at = slots->at;
    WorldCell cell = {.flags = at[SLOT_TEXT_TILE] ? MP_CELL_TEXT_TILE | MP_CELL_NPC_FROZEN : 0};
    if (!at[SLOT_HAS_TILE] && !rule_speaks(slots)) {
        cell.flags |= MP_CELL_VOID;
    } else if (at[SLOT_TREASURE] == RULE_TRUE) {
        cell.flags |= MP_CELL_TREASURE;
    } else if (has_dir(at[SLOT_LEDGE])) {
        cell.flags |= MP_CELL_LEDGE;
        cell.dir = at[SLOT_LEDGE] - 1;
    } else {
        cell.layer = at[SLOT_LAYER] ? at[SLOT_LAYER] - 1 : LAYER_FLOOR_1;
        if (cell.layer != LAYER_OBSTACLE)
            add_terrain(at, &cell);
    }
    return cell;
}

/* Reads the text of a Value as a truth, a word or a number, and reports what is none of those. */
#include <math.h>
#include <string.h>

#include "map_reader.h"
#include "text.h"

static const char *const truth_words[] = {"true", "false", NULL};

static const char *const *words_of(PropertyId id)
{
    return property_specs[id].type == TYPE_BOOL ? truth_words : property_specs[id].words;
}

/* "wandr" and a layer of 7 are mistakes. "IDLE" is a word of the game's own. */
static bool is_games_own_word(const Value *value, PropertyId id)
{
    double number;
    if (value_is_from_rule(value))
        return true;
    if (!(property_specs[id].flags & PROPERTY_EVERYDAY) || value->is_object ||
        (id == PROPERTY_LAYER && tiled_parse_number(value->text, &number)))
        return false;
    const char *meant = words_of(id) ? text_closest(value->text, words_of(id)) : NULL;
    return !meant || *meant != g_ascii_tolower(*value->text);
}

static const char *name_of(const Value *value, PropertyId id)
{
    return value->name ? value->name : property_specs[id].name;
}

static void report_mistake(MapReader *reader, const Value *value, PropertyId id, const char *wanted,
                           const char *const *words)
{
    diag_error(reader->diags, value->loc, "bad-property", "'%s' is '%s', which is not %s",
               name_of(value, id), value->text, wanted);
    if (words && text_closest(value->text, words))
        diag_suggest(reader->diags, value->text, words);
    else
        diag_help(reader->diags,
                  "correct it; or if your game means something else by it, put "
                  "'properties: {%s: ignore}' in mapc.yaml",
                  name_of(value, id));
}

void value_refuse(MapReader *reader, const Value *value, PropertyId id, const char *wanted)
{
    if (!is_games_own_word(value, id)) {
        report_mistake(reader, value, id, wanted, property_specs[id].words);
        return;
    }
    Unread unread = {g_intern_string(name_of(value, id)), g_intern_string(value->text), value->loc,
                     id};
    g_array_append_val(reader->notes->unread, unread);
}

TextTruth value_truth(MapReader *reader, const Values *values, PropertyId id)
{
    if (!values_have(values, id))
        return TRUTH_UNCLEAR;
    TextTruth truth = truth_of(values->at[id].text);
    if (truth == TRUTH_UNCLEAR)
        value_refuse(reader, &values->at[id], id, "true or false");
    return truth;
}

int value_choice(MapReader *reader, const Values *values, PropertyId id, const char *const *words)
{
    if (!values_have(values, id))
        return -1;
    int index = word_index(values->at[id].text, words);
    if (index >= 0)
        return index;
    g_autofree char *list = g_strjoinv(", ", (char **)words);
    g_autofree char *wanted = g_strconcat("one of ", list, NULL);
    if (words == property_specs[id].words)
        value_refuse(reader, &values->at[id], id, wanted);
    else
        report_mistake(reader, &values->at[id], id, wanted, words);
    return -1;
}

ClassId value_class(MapReader *reader, const Values *values)
{
    if (!values_have(values, PROPERTY_IS))
        return CLASS_NONE;
    ClassId is = class_named(values->at[PROPERTY_IS].text);
    if (is == CLASS_NONE)
        value_refuse(reader, &values->at[PROPERTY_IS], PROPERTY_IS, "a class");
    return is;
}

int value_dir(MapReader *reader, const Values *values, PropertyId id)
{
    static const MpDir dirs[] = {MP_UP,   MP_DOWN, MP_LEFT,  MP_RIGHT, MP_UP,
                                 MP_DOWN, MP_LEFT, MP_RIGHT, MP_NO_DIR};
    int index = value_choice(reader, values, id, property_specs[id].words);
    return index < 0 ? -1 : (int)dirs[index];
}

bool value_int(MapReader *reader, const Values *values, PropertyId id, int least, int *number)
{
    const Value *value = &values->at[id];
    double read;
    if (!values_have(values, id))
        return false;
    /* What a rule takes from a game may be in pixels, which need not be whole. */
    if (tiled_parse_number(value->text, &read) && read >= least && read <= INT_MAX / 2 &&
        (read == floor(read) || value_is_from_rule(value))) {
        *number = (int)floor(read);
        return true;
    }
    value_refuse(reader, value, id,
                 least >= 0    ? "a whole number, 0 or more"
                 : least == -1 ? "a tile's id"
                               : "a whole number");
    return false;
}

void values_add_accepted(const Values *values, GArray **attributes)
{
    if (!values_have(values, PROPERTY_ACCEPT))
        return;
    g_autofree char *lower = g_ascii_strdown(values->at[PROPERTY_ACCEPT].text, -1);
    g_auto(GStrv) codes = g_strsplit_set(lower, ", \t\n", -1);
    for (char **code = codes; *code; code++)
        if (**code)
            world_add_attribute(attributes, "accept", *code, true);
}

static uint8_t layer_slot(MapReader *reader, const Values *values)
{
    static const uint8_t layers[] = {
        LAYER_OBSTACLE, LAYER_FLOOR_1,      LAYER_FLOOR_2,    LAYER_CONNECTOR, LAYER_BRIDGE,
        LAYER_SAVE,     LAYER_TRANSITION_1, LAYER_TRANSITION, LAYER_OBSTACLE,  LAYER_FLOOR_1,
        LAYER_FLOOR_1,  LAYER_FLOOR_2,      LAYER_SAVE}; /* In the order of the words. */
    const Value *value = &values->at[PROPERTY_LAYER];
    double number;
    if (!value->text || !tiled_parse_number(value->text, &number)) {
        int index =
            value_choice(reader, values, PROPERTY_LAYER, property_specs[PROPERTY_LAYER].words);
        return index < 0 ? 0 : 1 + layers[index];
    }
    for (size_t i = 0; i < G_N_ELEMENTS(layers); i++)
        if (number == layers[i])
            return 1 + layers[i];
    value_refuse(reader, value, PROPERTY_LAYER, "one of 0, 1, 2, 3, 5, 11, 17, 19");
    return 0;
}

static uint8_t needs_slot(MapReader *reader, const Values *values)
{
    static const char *const known[] = {"none", "surf", "cut", NULL};
    const Value *value = &values->at[PROPERTY_REQUIRES];
    if (!values_have(values, PROPERTY_REQUIRES))
        return 0;
    if (strchr(value->text, ',')) {
        diag_error(reader->diags, value->loc, "bad-property",
                   "'%s' is '%s', which is not one ability", name_of(value, PROPERTY_REQUIRES),
                   value->text);
        diag_help(reader->diags, "name one, or give the pair a name of its own");
        return 0;
    }
    int needs = text_lookup(value->text, known);
    return 1 + (needs >= 0 ? needs : tiled_ability(reader->import, value->text, value->loc));
}

static uint8_t dir_slot(MapReader *reader, const Values *values, PropertyId id)
{
    int dir = value_dir(reader, values, id);
    return dir == MP_NO_DIR ? SLOT_NO_DIR : 1 + dir;
}

/* The value that makes it a wall unless `layer` says otherwise, or NULL. */
static const Value *solidity(MapReader *reader, const Values *values, ClassId is)
{
    const Value *solid = &values->at[PROPERTY_SOLID];
    TextTruth truth = value_truth(reader, values, PROPERTY_SOLID);
    /* An NPC blocks by standing there. A wall under it would stay when it walked off. */
    if (is == CLASS_NPC)
        return NULL;
    if (is == CLASS_COLLISION && truth != TRUTH_FALSE)
        return &values->at[PROPERTY_IS];
    if (value_truth(reader, values, PROPERTY_WALKABLE) == TRUTH_FALSE)
        return &values->at[PROPERTY_WALKABLE];
    /* A door that is kept on the layer of walls is still a door. */
    bool is_something_else = is < CLASS_COLLISION && solid->rank == RANK_LAYER_NAME;
    return truth == TRUTH_TRUE && !is_something_else ? solid : NULL;
}

/* Whoever writes layer 0 and an ability on one thing means a wall only for those without it. */
static bool opens_to_ability(const Values *values, const CellSlots *slots)
{
    const Value *layer = &values->at[PROPERTY_LAYER];
    PropertyId ability = slots->at[SLOT_NEEDS] > 1 ? PROPERTY_REQUIRES : PROPERTY_WATER;
    return (slots->at[SLOT_NEEDS] > 1 || slots->at[SLOT_WATER] == SLOT_TRUE) &&
           !value_is_from_rule(layer) &&
           (layer->rank == RANK_OWN) == (values->at[ability].rank == RANK_OWN);
}

CellSlots values_to_slots(MapReader *reader, const Values *values, ClassId is)
{
    static const struct {
        PropertyId id;
        SlotId slot;
    } flags[] = {{PROPERTY_GRASS, SLOT_GRASS},
                 {PROPERTY_WATER, SLOT_WATER},
                 {PROPERTY_ICE, SLOT_ICE},
                 {PROPERTY_DOOR, SLOT_DOOR},
                 {PROPERTY_TREASURE, SLOT_TREASURE},
                 {PROPERTY_WALL_UP, SLOT_WALL_UP},
                 {PROPERTY_WALL_DOWN, SLOT_WALL_DOWN},
                 {PROPERTY_WALL_LEFT, SLOT_WALL_LEFT},
                 {PROPERTY_WALL_RIGHT, SLOT_WALL_RIGHT}};
    static const uint8_t truths[] = {[TRUTH_FALSE] = SLOT_FALSE, [TRUTH_TRUE] = SLOT_TRUE};
    CellSlots slots = {0};
    uint8_t *layer = &slots.at[SLOT_LAYER];
    *layer = layer_slot(reader, values);
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
        slots.at[flags[i].slot] = truths[value_truth(reader, values, flags[i].id)];
    slots.at[SLOT_LEDGE] = dir_slot(reader, values, PROPERTY_LEDGE);
    slots.at[SLOT_PUSH] = dir_slot(reader, values, PROPERTY_PUSH);
    slots.at[SLOT_NEEDS] = needs_slot(reader, values);
    if (is == CLASS_TREASURE)
        slots.at[SLOT_TREASURE] = SLOT_TRUE;

    if (*layer == SLOT_OBSTACLE && opens_to_ability(values, &slots))
        *layer = 1 + LAYER_FLOOR_1;
    const Value *solid = solidity(reader, values, is);
    if (solid &&
        (!*layer || (solid->rank == RANK_OWN && values->at[PROPERTY_LAYER].rank != RANK_OWN)))
        *layer = SLOT_OBSTACLE;
    if (*layer > SLOT_OBSTACLE) /* A floor that is laid over a thin wall removes it. */
        slots.at[SLOT_BARS] = 1;
    if (slots_speak(&slots))
        reader->notes->has_rules = true;
    return slots;
}

/* The words that games commonly use for our ideas. A guess is only ever offered as a comment. */
#include "guess.h"

#include <string.h>

#include "text.h"
#include "vocabulary.h"

enum {
    PROPERTY = 1 << SURVEY_PROPERTY,
    CLASS = 1 << SURVEY_CLASS,
    TILES = 1 << SURVEY_TILE_LAYER,
    OBJECTS = 1 << SURVEY_OBJECT_LAYER
};

typedef struct Guess {
    unsigned kinds;      /* Bit SurveyKind. */
    const char *pattern; /* For the name's letters, in lower case, less any "is" and plural. */
    const char *meaning;
} Guess;

#define WALLS "wall|obstacle|impassable|unwalkable|solid|block(ed|er|ing)?|collider?|barrier"
#define TO "(dest|destination|target|to|next|warp|goto|teleport)"

static const Guess guesses[] = {
    {PROPERTY | TILES | OBJECTS, WALLS, "{layer: obstacle}"},
    {TILES, "building|fence|tree|cliff", "{layer: obstacle}"},
    {PROPERTY, "(can)?walk(able)?|passable", "walkable"},
    {PROPERTY | TILES, "(deep)?water|lake|river|sea|ocean|swim(mable)?|surf(able)?", "water"},
    {PROPERTY | TILES, "(tall|long|high)grass", "grass"},
    {PROPERTY | TILES, "ice|icy|slippery", "ice"},
    {PROPERTY, TO "(map|level|room|scene)?|map(name|file)?", "to_map"},
    {PROPERTY, TO "(tile)?x", "to_x"},
    {PROPERTY, TO "(tile)?y", "to_y"},
    {PROPERTY, "(wander|roam)(ing)?|moves?random(ly)?|random(move|walk)", "{movement: wander}"},
    {CLASS, WALLS, "collision"},
    {CLASS, "player|hero|(player)?(spawn|start)(point)?", "start"},
    {CLASS | OBJECTS, "warp|portal|teleport(er)?|door|transition|entrance", "warp"},
    {CLASS | OBJECTS, "exit|goal|finish|doorway", "exit"},
    {CLASS | OBJECTS, "treasure|(treasure)?chest|loot", "treasure"},
    {CLASS | OBJECTS, "npc|character|person|people|villager|animal|enemy|enemies|monster", "npc"},
    {CLASS | OBJECTS, "sign(post)?", "sign"},
    {CLASS | OBJECTS, "trigger", "cutscene"},
};

static char *letters_of(const char *name)
{
    GString *letters = g_string_new(NULL);
    for (; *name; name++)
        if (!strchr(" _-.0123456789", *name))
            g_string_append_c(letters, g_ascii_tolower(*name));
    return g_string_free(letters, FALSE);
}

Familiarity guess_familiarity(const SurveyName *name)
{
    static const char *const engines[] = {"collides",   "ge_collide", "ge_collide_down",
                                          "collidable", "solid",      "collision",
                                          "collisions", "blocked",    NULL};
    PropertyId id = property_named(name->name);
    ObjectClass is = class_named(name->name);
    if (text_lookup(name->name, engines) >= 0)
        return NAME_CONVENTION;
    if (name->kind == SURVEY_PROPERTY && id < PROPERTY_COUNT)
        return property_specs[id].flags & PROPERTY_RULES_ONLY ? NAME_FOREIGN : NAME_OURS;
    bool is_ours =
        name->kind == SURVEY_CLASS && is != CLASS_NONE && !class_has(is, CLASS_RULES_ONLY);
    return is_ours ? NAME_OURS : NAME_FOREIGN;
}

const char *guess_meaning(const SurveyName *name)
{
    g_autofree char *letters = letters_of(name->name);
    for (size_t i = 0; i < G_N_ELEMENTS(guesses); i++) {
        g_autofree char *whole = g_strdup_printf("^(is)?(%s)s?$", guesses[i].pattern);
        if (guesses[i].kinds >> name->kind & 1 &&
            g_regex_match_simple(whole, letters, G_REGEX_RAW, 0))
            return guesses[i].meaning;
    }
    return NULL;
}

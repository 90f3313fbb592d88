/* Finds the properties that mean something, and reads their values. */
#include "tiled_terms.h"

#include <math.h>
#include <string.h>

#include "text.h"
#include "world.h"

const char *const term_names[] = {
    [TERM_COLLIDES] = "collides",
    [TERM_GE_COLLIDE] = "ge_collide",
    [TERM_COLLIDABLE] = "collidable",
    [TERM_SOLID] = "solid",
    [TERM_COLLISION] = "collision",
    [TERM_BLOCKED] = "blocked",
    [TERM_GE_COLLIDE_UP] = "ge_collide_up",
    [TERM_GE_COLLIDE_DOWN] = "ge_collide_down",
    [TERM_GE_COLLIDE_LEFT] = "ge_collide_left",
    [TERM_GE_COLLIDE_RIGHT] = "ge_collide_right",
    [TERM_GE_CHAR_LAYER] = "ge_charLayer",
    [TERM_LAYER] = "layer",
    [TERM_GRASS] = "grass",
    [TERM_WATER] = "water",
    [TERM_ICE] = "ice",
    [TERM_DOOR] = "door",
    [TERM_TREASURE] = "treasure",
    [TERM_LEDGE] = "ledge",
    [TERM_PUSH] = "push",
    [TERM_REQUIRES] = "requires",
    [TERM_RULES] = "rules",
    [TERM_NPC_RULES] = "npc_rules",
    [TERM_GROUP] = "group",
    [TERM_MUSIC] = "music",
    [TERM_GRASS_TILE] = "grass_tile",
    [TERM_MAP_TILESET_SIZE] = "map_tileset_size",
    [TERM_ACCEPT] = "accept",
    [TERM_TO_MAP] = "to_map",
    [TERM_TO_X] = "to_x",
    [TERM_TO_Y] = "to_y",
    [TERM_TO] = "to",
    [TERM_FACING] = "facing",
    [TERM_MOVEMENT] = "movement",
    [TERM_REMOVABLE] = "removable",
    [TERM_REPEATABLE] = "repeatable",
    [TERM_MOVES] = "moves",
    [TERM_WALKABLE] = "walkable",
    [TERM_IGNORE] = "ignore",
    [TERM_COUNT] = NULL,
};

G_STATIC_ASSERT((int)ROLE_START == MP_OBJECT_START && (int)ROLE_LINK == MP_OBJECT_LINK);

const char *const role_names[] = {"start",    "exit", "warp",      "treasure", "sign", "npc",
                                  "cutscene", "link", "collision", "ignore",   NULL};

static void check_aliases(const GArray *aliases, const char *what, const char *const *names,
                          const char *const *others, Diags *diags)
{
    for (guint i = 0; i < aliases->len; i++) {
        const Alias *alias = &g_array_index(aliases, Alias, i);
        if (text_lookup(alias->ours, others) < 0)
            setting_choose((Setting){alias->ours, alias->loc}, what, names, diags);
    }
}

void terms_check_aliases(const Settings *settings, Diags *diags)
{
    check_aliases(settings->properties, "property", term_names + TERM_LAYER, term_names, diags);
    check_aliases(settings->classes, "class", role_names, role_names, diags);
    check_aliases(settings->layers, "property or class", term_names, role_names, diags);
}

static void report_unmet(const GArray *aliases, const char *what, Diags *diags)
{
    for (guint i = 0; i < aliases->len; i++) {
        const Alias *alias = &g_array_index(aliases, Alias, i);
        if (alias->met || (i > 0 && alias[-1].theirs == alias->theirs) ||
            text_same(alias->ours, term_names[TERM_IGNORE]))
            continue;
        diag_warning(diags, alias->loc, "unused-name", "nothing that the maps hold %s '%s'", what,
                     alias->theirs);
        diag_help(diags, "spell it as Tiled shows it, or remove this line");
    }
}

void terms_report_unmet_aliases(const Settings *settings, Diags *diags)
{
    report_unmet(settings->properties, "has the property", diags);
    report_unmet(settings->classes, "has the class", diags);
    report_unmet(settings->layers, "is on a layer called", diags);
}

static bool meets(Alias *alias, const char *name)
{
    bool same = text_same(alias->theirs, name);
    if (same && !g_atomic_int_get(&alias->met))
        g_atomic_int_set(&alias->met, TRUE);
    return same;
}

int terms_truth(const char *value)
{
    double number;
    if (text_same(value, "true") || text_same(value, "false"))
        return text_same(value, "true");
    return tiled_parse_number(value, &number) ? number != 0 : -1;
}

static void gather_alias(const Alias *alias, const TiledProperty *property, Terms *terms)
{
    TiledProperty *slot = &terms->at[text_lookup(alias->ours, term_names)];
    if (!alias->value)
        *slot = *property;
    else if (*property->value && terms_truth(property->value) != 0)
        *slot = (TiledProperty){.name = alias->ours, .value = alias->value, .loc = alias->loc};
    else if (slot->value == alias->value) /* False overrides a true that was inherited. */
        slot->value = NULL;
}

/* Such as "collide" or "colision", and not "collectable". */
static bool is_near_wall(const TiledProperty *property)
{
    const char *name = property->name;
    return (g_ascii_strncasecmp(name, "colli", strlen("colli")) == 0 ||
            g_ascii_strncasecmp(name, "coli", strlen("coli")) == 0) &&
           g_ascii_strcasecmp(property->value, "true") == 0 && text_lookup(name, term_names) < 0 &&
           text_closest(name, term_names);
}

static void gather_property(const Settings *settings, const TiledProperty *property, Terms *terms)
{
    bool renamed = false;
    for (guint i = 0; i < settings->properties->len; i++) {
        Alias *alias = &g_array_index(settings->properties, Alias, i);
        if (meets(alias, property->name)) {
            gather_alias(alias, property, terms);
            renamed = true;
        }
    }
    char initial = g_ascii_tolower(property->name[0]);
    for (Term term = settings->no_conventions ? TERM_LAYER : 0; !renamed && term < TERM_WALKABLE;
         term++)
        if (term_names[term][0] == initial && text_same(term_names[term], property->name))
            terms->at[term] = *property;
    if (!renamed && !settings->no_conventions && is_near_wall(property))
        terms->near_wall = property;
}

static void gather_over(const Settings *settings, const TiledTraits *traits, Terms *terms)
{
    for (int origin = 0; origin < TILED_ORIGINS; origin++)
        for (size_t i = 0; i < traits->from[origin].count; i++)
            gather_property(settings, &traits->from[origin].items[i], terms);
}

void terms_gather(const Settings *settings, const TiledTraits *traits, Terms *terms)
{
    *terms = (Terms){0};
    gather_over(settings, traits, terms);
}

static bool names_layer(Alias *alias, const TiledLayer *layer)
{
    g_autofree char *name = g_strstrip(g_strdup(layer->name));
    return meets(alias, name);
}

void terms_gather_layer(const Settings *settings, const TiledLayer *layer, Terms *terms)
{
    bool ignored = false;
    *terms = (Terms){0};
    for (guint i = 0; i < settings->layers->len; i++) {
        Alias *alias = &g_array_index(settings->layers, Alias, i);
        int term = names_layer(alias, layer) ? text_lookup(alias->ours, term_names) : -1;
        const char *value = alias->value ? alias->value : "true";
        if (term >= 0)
            terms->at[term] =
                (TiledProperty){.name = alias->ours, .value = value, .loc = alias->loc};
        ignored |= term == TERM_IGNORE;
    }
    if (!ignored) {
        gather_over(settings, &layer->traits, terms);
        terms->at[TERM_IGNORE].value = NULL;
    }
}

bool terms_is_collision_layer(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return strstr(lower, "collision") != NULL;
}

Role role_of_class(const Settings *settings, const char *class_name)
{
    if (!*class_name)
        return ROLE_NONE;
    for (guint i = 0; i < settings->classes->len; i++) {
        Alias *alias = &g_array_index(settings->classes, Alias, i);
        if (meets(alias, class_name))
            return text_lookup(alias->ours, role_names);
    }
    if (!settings->no_conventions && text_same(class_name, "collisions"))
        return ROLE_COLLISION;
    int role = text_lookup(class_name, role_names);
    return role < 0 ? ROLE_NONE : role;
}

Role role_of_layer(const Settings *settings, const TiledLayer *layer)
{
    for (guint i = 0; i < settings->layers->len; i++) {
        Alias *alias = &g_array_index(settings->layers, Alias, i);
        int role = names_layer(alias, layer) ? text_lookup(alias->ours, role_names) : -1;
        if (role >= 0)
            return role;
    }
    return ROLE_NONE;
}

bool terms_have(const Terms *terms, Term term)
{
    return terms->at[term].value && *terms->at[term].value;
}

bool terms_unsaid(const Terms *terms, Term term)
{
    const TiledProperty *property = &terms->at[term];
    return !property->value ||
           (property->is_default && (!*property->value || strcmp(property->value, "false") == 0));
}

void terms_refuse(const Terms *terms, Term term, const char *wanted, const char *help, Diags *diags)
{
    const TiledProperty *property = &terms->at[term];
    diag_error(diags, property->loc, "bad-property", "'%s' is '%s', which is not %s",
               property->name, property->value, wanted);
    if (help)
        diag_help(diags, "%s", help);
    else
        diag_help(diags,
                  "correct it; or if your game means something else by it, put "
                  "'properties: {%s: ignore}' in mapc.yaml",
                  property->name);
}

int terms_bool(const Terms *terms, Term term, Diags *diags)
{
    if (!terms_have(terms, term))
        return -1;
    int truth = terms_truth(terms->at[term].value);
    if (truth < 0)
        terms_refuse(terms, term, "true or false", NULL, diags);
    return truth;
}

static bool same_letters(const char *a, const char *b)
{
    static const char gaps[] = " -_";
    for (;; a++, b++) {
        a += strspn(a, gaps);
        b += strspn(b, gaps);
        if (!*a || g_ascii_tolower(*a) != g_ascii_tolower(*b))
            return *a == *b;
    }
}

int terms_choice(const Terms *terms, Term term, const char *const *choices, Diags *diags)
{
    if (!terms_have(terms, term))
        return -1;
    const char *value = terms->at[term].value;
    for (int i = 0; choices[i]; i++)
        if (same_letters(value, choices[i]))
            return i;

    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    g_autofree char *wanted = g_strconcat("one of ", list, NULL);
    g_autofree char *help = text_closest(value, choices) ? text_suggest(value, choices) : NULL;
    terms_refuse(terms, term, wanted, help, diags);
    return -1;
}

int terms_dir(const Terms *terms, Term term, Diags *diags)
{
    static const char *const words[] = {"up", "down", "left", "right", "none", NULL};
    int index = terms_choice(terms, term, words, diags);
    return index > MP_RIGHT ? MP_NO_DIR : index;
}

static bool read_whole(const Terms *terms, Term term, int least, const char *wanted, int *number,
                       Diags *diags)
{
    double value;
    if (!terms_have(terms, term))
        return false;
    if (tiled_parse_number(terms->at[term].value, &value) && value == floor(value) &&
        value >= least && value <= INT_MAX / 2) {
        *number = (int)value;
        return true;
    }
    terms_refuse(terms, term, wanted, NULL, diags);
    return false;
}

bool terms_int(const Terms *terms, Term term, int *number, Diags *diags)
{
    return read_whole(terms, term, INT_MIN / 2, "a whole number", number, diags);
}

bool terms_tile_id(const Terms *terms, Term term, int *id, Diags *diags)
{
    return read_whole(terms, term, -1, "a tile's id", id, diags);
}

void terms_add_accepted(const Terms *terms, GArray **attributes)
{
    if (!terms_have(terms, TERM_ACCEPT))
        return;
    g_autofree char *lower = g_ascii_strdown(terms->at[TERM_ACCEPT].value, -1);
    g_auto(GStrv) codes = g_strsplit_set(lower, ", \t\n", -1);
    for (char **code = codes; *code; code++)
        if (**code)
            world_add_attribute(attributes, "accept", *code, true);
}

/* Scatters walls, ice, ledges and things over two small maps. Half of the games use only things
 * that seldom hurt, since those are where mapc skips the most states. */
#include "quest.h"

static bool chance(GRand *dice, int percent)
{
    return g_rand_int_range(dice, 0, 100) < percent;
}

static char *cell_at(Quest *quest, QuestSpot at)
{
    return &quest->cells[at.map][at.y][at.x];
}

/* A cell of plain floor, or of ice or water if that is `allowed`. */
static QuestSpot pick_spot(Quest *quest, GRand *dice, int map, const char *allowed)
{
    QuestSpot at = {(signed char)map, (signed char)g_rand_int_range(dice, 0, QUEST_WIDTH),
                    (signed char)g_rand_int_range(dice, 0, QUEST_HEIGHT)};
    if (!strchr(allowed, *cell_at(quest, at)))
        *cell_at(quest, at) = '.';
    return at;
}

static int pick_name(const Quest *quest, GRand *dice)
{
    return !quest->surf.count && chance(dice, 20) ? NAME_SURF
                                                  : g_rand_int_range(dice, 0, NAME_HELD);
}

static QuestCondition pick_condition(GRand *dice, int names, bool gentle)
{
    QuestCondition condition = {.count = chance(dice, 25) ? 2 : 1, .either = chance(dice, 50)};
    for (int i = 0; i < condition.count; i++) {
        condition.terms[i].name = g_rand_int_range(dice, 0, names);
        condition.terms[i].least = chance(dice, 15) ? 2 : 1;
        condition.terms[i].negated = !gentle && chance(dice, 25);
    }
    return condition;
}

static void pick_effects(const Quest *quest, GRand *dice, QuestThing *thing, bool gentle)
{
    int *choices[] = {&thing->sets, thing->repeats ? &thing->sets : &thing->gives, &thing->clears,
                      &thing->toggles};
    *choices[gentle ? chance(dice, 85) : g_rand_int_range(dice, 0, 4)] = pick_name(quest, dice);
    if (chance(dice, 15))
        thing->takes = pick_name(quest, dice);
}

static QuestThing *add_thing(Quest *quest, QuestClass class, QuestSpot at)
{
    QuestThing *thing = &quest->things[quest->thing_count++];
    *thing = (QuestThing){class,
                          at,
                          {.map = -1},
                          .takes = NO_NAME,
                          .gives = NO_NAME,
                          .clears = NO_NAME,
                          .sets = NO_NAME,
                          .toggles = NO_NAME};
    thing->repeats = class == Q_SWITCH || class == Q_PLATE || class == Q_HOLE;
    return thing;
}

static bool is_taken(const Quest *quest, QuestSpot at, bool by_any)
{
    for (int i = 0; i < quest->thing_count; i++) {
        const QuestThing *thing = &quest->things[i];
        bool shares = thing->class == Q_GATE || thing->class == Q_ITEM ||
                      thing->class == Q_SWITCH || thing->class == Q_GOAL;
        if ((by_any || !shares) && memcmp(&thing->at, &at, sizeof at) == 0)
            return true;
    }
    return false;
}

static void add_any_thing(Quest *quest, GRand *dice, bool gentle, bool boulders)
{
    static const QuestClass classes[] = {Q_ITEM,    Q_ITEM,    Q_ITEM,  Q_ITEM,   Q_GATE,
                                         Q_GATE,    Q_GATE,    Q_NPC,   Q_SWITCH, Q_CUTSCENE,
                                         Q_BOULDER, Q_BOULDER, Q_PLATE, Q_HOLE};
    QuestClass class = classes[g_rand_int_range(dice, 0, boulders ? 14 : gentle ? 9 : 10)];
    bool alone = class == Q_NPC || class >= Q_BOULDER;
    QuestSpot at = pick_spot(quest, dice, class >= Q_BOULDER ? 1 : chance(dice, 50),
                             class == Q_SWITCH || class == Q_ITEM ? ".*~#"
                             : alone                              ? "."
                                                                  : ".*");
    if (is_taken(quest, at, alone))
        return;
    QuestThing *thing = add_thing(quest, class, at);
    bool is_lock = class == Q_GATE && chance(dice, 40);
    if ((class == Q_GATE && !is_lock) || chance(dice, 20))
        thing->when = pick_condition(dice, boulders ? QUEST_NAMES : NAME_HELD, gentle);
    if (is_lock)
        thing->takes = pick_name(quest, dice);
    if ((class == Q_BOULDER || class == Q_HOLE) && chance(dice, 30))
        thing->present = pick_condition(dice, NAME_HELD, false);
    thing->holds = class == Q_PLATE && chance(dice, 50);
    if (class == Q_CUTSCENE) {
        thing->repeats = chance(dice, 50);
        thing->to = pick_spot(quest, dice, chance(dice, 50), ".*~");
    }
    if (class != Q_GATE && class != Q_BOULDER && !thing->holds &&
        (class != Q_CUTSCENE || chance(dice, 30)))
        pick_effects(quest, dice, thing, gentle);
}

Quest quest_generate(guint32 seed)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    Quest quest = {0};
    bool gentle = chance(dice, 50), boulders = chance(dice, 30), icy = chance(dice, 25);
    int walls = g_rand_int_range(dice, 5, 35);
    for (size_t i = 0; i < sizeof quest.cells; i++)
        ((char *)quest.cells)[i] = chance(dice, walls)       ? '#'
                                   : chance(dice, 6)         ? "^v()"[g_rand_int_range(dice, 0, 4)]
                                   : icy && chance(dice, 25) ? '*'
                                   : chance(dice, 6)         ? '~'
                                                             : '.';
    if (chance(dice, 20))
        quest.surf = pick_condition(dice, NAME_HELD, gentle);

    add_thing(&quest, Q_START, pick_spot(&quest, dice, 0, "."));
    QuestSpot doors[] = {pick_spot(&quest, dice, 0, "."), pick_spot(&quest, dice, 1, ".")};
    for (int map = 0; map < QUEST_MAPS; map++) {
        quest.resets[map] = !gentle && chance(dice, 20) ? pick_name(&quest, dice) : NO_NAME;
        if (!is_taken(&quest, doors[map], true) && (map == 0 || chance(dice, 80)))
            add_thing(&quest, Q_WARP, doors[map])->to = doors[1 - map];
    }
    QuestThing *goal = add_thing(&quest, Q_GOAL, pick_spot(&quest, dice, chance(dice, 50), ".*"));
    if (chance(dice, 70))
        goal->when = pick_condition(dice, NAME_HELD, gentle);
    for (int i = g_rand_int_range(dice, 5, QUEST_THINGS - 3); i > 0; i--)
        add_any_thing(&quest, dice, gentle, boulders);
    return quest;
}

/* ---- Writing ---- */

static const char *name_of(int name)
{
    return name == NAME_SURF ? "surf" : format("n%d", name);
}

static void write_condition(GString *out, const char *lead, QuestCondition condition)
{
    for (int i = 0; i < condition.count; i++)
        g_string_append_printf(out, "%s%s%d %s",
                               i == 0             ? lead
                               : condition.either ? " or "
                                                  : " and ",
                               condition.terms[i].negated ? "not " : "", condition.terms[i].least,
                               name_of(condition.terms[i].name));
}

static void write_thing(GString *out, const QuestThing *thing)
{
    static const char *const classes[] = {"start", "goal",     "warp",    "gate",  "item", "switch",
                                          "npc",   "cutscene", "boulder", "plate", "hole"};
    static const char *const verbs[] = {"takes", "gives", "clears", "sets", "toggles"};
    const int names[] = {thing->takes, thing->gives, thing->clears, thing->sets, thing->toggles};
    g_string_append(out, classes[thing->class]);
    write_condition(out, "; when ", thing->when);
    write_condition(out, "; present ", thing->present);
    for (size_t i = 0; i < G_N_ELEMENTS(verbs); i++)
        if (names[i] != NO_NAME)
            g_string_append_printf(out, "; %s %s", verbs[i], name_of(names[i]));
    if (thing->holds)
        g_string_append_printf(out, "; holds %s", name_of(NAME_HELD));
    if (thing->class == Q_CUTSCENE && thing->repeats)
        g_string_append(out, "; repeatable");
    if (thing->to.map >= 0)
        g_string_append_printf(out, "; to_map m%d; to_x %d; to_y %d", thing->to.map, thing->to.x,
                               thing->to.y);
}

static void write_map(const Quest *quest, int map, const char *folder)
{
    static const char letters[] = "abcefghijkmnopqs";
    char drawn[QUEST_HEIGHT][QUEST_WIDTH];
    memcpy(drawn, quest->cells[map], sizeof drawn);
    g_autoptr(GString) legend = g_string_new("[legend]\n");
    for (int i = 0; i < quest->thing_count; i++) {
        QuestSpot at = quest->things[i].at;
        if (at.map != map)
            continue;
        char ground = quest->cells[map][at.y][at.x], *glyph = &drawn[at.y][at.x];
        if (*glyph == ground)
            *glyph = letters[i];
        g_string_append_printf(legend, "%c = ", *glyph);
        write_thing(legend, &quest->things[i]);
        g_string_append_printf(legend, "; on %c\n", ground);
    }
    if (quest->resets[map] != NO_NAME)
        g_string_append_printf(legend, "map = resets %s\n", name_of(quest->resets[map]));
    for (int y = QUEST_HEIGHT; y-- > 0;)
        g_string_prepend(legend, format("%.*s\n", QUEST_WIDTH, drawn[y]));
    write_file(format("%s/m%d.txt", folder, map), legend->str);
}

void quest_write(const Quest *quest, const char *folder)
{
    for (int map = 0; map < QUEST_MAPS; map++)
        write_map(quest, map, folder);
    g_autoptr(GString) settings = g_string_new("derived:");
    write_condition(settings, "\n  surf: ", quest->surf);
    write_file(format("%s/mapc.yaml", folder), settings->str);
}

/* Plays every move from every state. */
#include "quest.h"

enum {
    MOST_STATES = 20000
};

typedef struct State {
    QuestSpot at;
    unsigned char counts[QUEST_NAMES];
    bool done[QUEST_THINGS]; /* Fired or paid; for a boulder or hole, there. */
    QuestSpot boulders[QUEST_THINGS];
} State;

typedef struct Game {
    const Quest *quest;
    const bool *working;    /* Or NULL. */
    bool met[QUEST_THINGS]; /* Fired, or would have. */
    bool stood[QUEST_MAPS];
    GPtrArray *states; /* GBytes, nearest first. */
    GArray *depths, *next;
    bool *wins; /* By state: a won one can be reached. */
} Game;

static const int dx[] = {0, 0, -1, 1}, dy[] = {-1, 1, 0, 0};

static bool same(QuestSpot a, QuestSpot b)
{
    return a.map == b.map && a.x == b.x && a.y == b.y;
}

static QuestSpot ahead_of(QuestSpot at, int dir)
{
    return (QuestSpot){at.map, (signed char)(at.x + dx[dir]), (signed char)(at.y + dy[dir])};
}

static char ground(const Quest *quest, QuestSpot at)
{
    bool inside = at.x >= 0 && at.y >= 0 && at.x < QUEST_WIDTH && at.y < QUEST_HEIGHT;
    return inside ? quest->cells[at.map][at.y][at.x] : '#';
}

/* The thing of that class that is there now, or -1. */
static int find(const Quest *quest, const State *state, QuestClass class, QuestSpot at)
{
    for (int i = 0; i < quest->thing_count; i++)
        if (quest->things[i].class == class &&
            same(class == Q_BOULDER ? state->boulders[i] : quest->things[i].at, at) &&
            ((class != Q_BOULDER && class != Q_HOLE) || state->done[i]))
            return i;
    return -1;
}

static bool holds(const Quest *quest, const State *state, QuestCondition condition);

static int count_of(const Quest *quest, const State *state, int name)
{
    if (name == NAME_SURF && quest->surf.count)
        return holds(quest, state, quest->surf);
    int count = state->counts[name];
    for (int i = 0; name == NAME_HELD && i < quest->thing_count; i++)
        count += quest->things[i].holds && find(quest, state, Q_BOULDER, quest->things[i].at) >= 0;
    return count;
}

static bool holds(const Quest *quest, const State *state, QuestCondition condition)
{
    int met = 0;
    for (int i = 0; i < condition.count; i++)
        met += (count_of(quest, state, condition.terms[i].name) >= condition.terms[i].least) !=
               condition.terms[i].negated;
    return met == condition.count || (condition.either && met > 0);
}

static bool is_trigger(const QuestThing *thing)
{
    return thing->class >= Q_ITEM &&
           (thing->to.map >= 0 || thing->takes != NO_NAME || thing->gives != NO_NAME ||
            thing->clears != NO_NAME || thing->sets != NO_NAME || thing->toggles != NO_NAME);
}

static bool fire(Game *game, State *state, int index)
{
    const QuestThing *thing = &game->quest->things[index];
    unsigned char *counts = state->counts;
    if (!is_trigger(thing) || (!thing->repeats && state->done[index]) ||
        !holds(game->quest, state, thing->when) ||
        (thing->takes != NO_NAME && !counts[thing->takes]))
        return false;
    game->met[index] = true;
    if (game->working && !game->working[index])
        return false;
    if (thing->takes != NO_NAME)
        counts[thing->takes]--;
    if (thing->gives != NO_NAME)
        counts[thing->gives]++;
    if (thing->clears != NO_NAME)
        counts[thing->clears] = 0;
    if (thing->sets != NO_NAME && !counts[thing->sets])
        counts[thing->sets] = 1;
    if (thing->toggles != NO_NAME)
        counts[thing->toggles] = !counts[thing->toggles];
    state->done[index] |= !thing->repeats;
    return true;
}

/* Gives the first cutscene that fires, or -1. */
static int fire_all(Game *game, State *state, QuestSpot at)
{
    int scene = -1;
    for (int i = 0; i < game->quest->thing_count; i++) {
        const QuestThing *thing = &game->quest->things[i];
        if (same(thing->at, at) && thing->class < Q_BOULDER && fire(game, state, i) &&
            thing->class == Q_CUTSCENE && scene < 0)
            scene = i;
    }
    return scene;
}

static void arrive(const Quest *quest, State *state, QuestSpot at)
{
    state->at = at;
    for (int i = 0; i < quest->thing_count; i++) {
        const QuestThing *thing = &quest->things[i];
        if (thing->class == Q_BOULDER || thing->class == Q_HOLE) {
            state->done[i] = thing->at.map == at.map && holds(quest, state, thing->present);
            state->boulders[i] = thing->at;
        }
    }
}

/* Pays the locks there, if the player may. */
static bool pass_gates(const Quest *quest, State *state, QuestSpot at, bool may_pay)
{
    for (int i = 0; i < quest->thing_count; i++) {
        const QuestThing *gate = &quest->things[i];
        if (gate->class != Q_GATE || !same(gate->at, at))
            continue;
        bool owed = gate->takes != NO_NAME && !state->done[i];
        if (!holds(quest, state, gate->when) || (owed && (!may_pay || !state->counts[gate->takes])))
            return false;
        if (owed) {
            state->counts[gate->takes]--;
            state->done[i] = true;
        }
    }
    return true;
}

static bool push(Game *game, State *state, int boulder, int dir)
{
    const Quest *quest = game->quest;
    QuestSpot to = ahead_of(state->boulders[boulder], dir);
    int hole = find(quest, state, Q_HOLE, to), plate = find(quest, state, Q_PLATE, to);
    bool fits = ground(quest, to) == '.' && find(quest, state, Q_BOULDER, to) < 0 &&
                find(quest, state, Q_NPC, to) < 0 && find(quest, state, Q_WARP, to) < 0 &&
                pass_gates(quest, state, to, false);
    if (!holds(quest, state, quest->things[boulder].when) || (hole < 0 && !fits))
        return false;
    state->boulders[boulder] = to;
    if (hole >= 0)
        state->done[boulder] = state->done[hole] = false;
    if (hole >= 0 || plate >= 0)
        fire(game, state, MAX(hole, plate));
    return true;
}

static bool step(Game *game, State *state, int dir)
{
    const Quest *quest = game->quest;
    QuestSpot to = ahead_of(state->at, dir);
    if (ground(quest, to) == "^v()"[dir]) {
        to = ahead_of(to, dir);
        if (find(quest, state, Q_WARP, to) >= 0)
            return false;
    }
    State paid = *state;
    if (!strchr(".*~", ground(quest, to)) || find(quest, state, Q_NPC, to) >= 0 ||
        find(quest, state, Q_BOULDER, to) >= 0 || find(quest, state, Q_HOLE, to) >= 0 ||
        (ground(quest, to) == '~' && !count_of(quest, state, NAME_SURF)) ||
        !pass_gates(quest, &paid, to, true))
        return false;
    *state = paid;
    state->at = to;
    int sender = fire_all(game, state, to);
    if (sender < 0)
        sender = find(quest, state, Q_WARP, to);
    if (sender >= 0) {
        if (quest->resets[to.map] != NO_NAME)
            state->counts[quest->resets[to.map]] = 0;
        arrive(quest, state, quest->things[sender].to);
    } else if (ground(quest, to) == '*') {
        step(game, state, dir);
    }
    return true;
}

static bool move(Game *game, State *state, int dir)
{
    QuestSpot ahead = ahead_of(state->at, dir);
    int boulder = find(game->quest, state, Q_BOULDER, ahead);
    if (boulder >= 0)
        return push(game, state, boulder, dir);
    if (ground(game->quest, ahead) != '#' && find(game->quest, state, Q_NPC, ahead) < 0)
        return step(game, state, dir);
    fire_all(game, state, ahead);
    return true;
}

static bool is_won(const Quest *quest, const State *state)
{
    int goal = find(quest, state, Q_GOAL, state->at);
    return goal >= 0 && holds(quest, state, quest->things[goal].when);
}

static int add_state(Game *game, GHashTable *numbers, const State *state, int depth)
{
    g_autoptr(GBytes) key = g_bytes_new(state, sizeof *state);
    int number = GPOINTER_TO_INT(g_hash_table_lookup(numbers, key));
    if (number)
        return number - 1;
    g_ptr_array_add(game->states, g_bytes_ref(key));
    g_array_append_val(game->depths, depth);
    g_hash_table_insert(numbers, key, GINT_TO_POINTER(game->states->len));
    game->stood[state->at.map] = true;
    return (int)game->states->len - 1;
}

static void find_wins(Game *game)
{
    game->wins = keep(g_new0(bool, game->states->len), g_free);
    for (bool changed = true; changed;) {
        changed = false;
        for (guint i = game->states->len; i-- > 0;) {
            bool wins = game->wins[i] ||
                        is_won(game->quest, g_bytes_get_data(game->states->pdata[i], NULL));
            for (guint dir = 0; dir < 4; dir++)
                wins |= game->wins[g_array_index(game->next, int, i * 4 + dir)];
            changed |= wins != game->wins[i];
            game->wins[i] = wins;
        }
    }
}

/* `wins` is NULL if there are too many states. */
static Game explore(const Quest *quest, const bool *working)
{
    Game game = {.quest = quest, .working = working};
    game.states = keep(g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref),
                       (GDestroyNotify)g_ptr_array_unref);
    game.depths = keep(g_array_new(FALSE, FALSE, sizeof(int)), (GDestroyNotify)g_array_unref);
    game.next = keep(g_array_new(FALSE, FALSE, sizeof(int)), (GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_bytes_hash, g_bytes_equal);
    State start = {0};
    arrive(quest, &start, quest->things[0].at);
    add_state(&game, numbers, &start, 0);
    for (guint i = 0; i < game.states->len; i++) {
        if (i == MOST_STATES)
            return game;
        for (int dir = 0; dir < 4; dir++) {
            State state = *(const State *)g_bytes_get_data(game.states->pdata[i], NULL);
            int next =
                !is_won(quest, &state) && move(&game, &state, dir)
                    ? add_state(&game, numbers, &state, g_array_index(game.depths, int, i) + 1)
                    : (int)i;
            g_array_append_val(game.next, next);
        }
    }
    find_wins(&game);
    return game;
}

static int compare_words(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

const char *quest_sorted(GPtrArray *words)
{
    GString *text = g_string_new(NULL);
    g_ptr_array_sort(words, compare_words);
    for (guint i = 0; i < words->len; i++)
        g_string_append_printf(text, "%s ", (const char *)words->pdata[i]);
    g_ptr_array_unref(words);
    return keep_text(text);
}

static void *place_of(const QuestThing *thing)
{
    return (void *)format("m%d:%d,%d", thing->at.map, thing->at.x, thing->at.y);
}

static const char *find_spheres(const Game *whole)
{
    const Quest *quest = whole->quest;
    const char *spheres = "";
    bool working[QUEST_THINGS] = {0}, listed[QUEST_MAPS] = {0}, won = false;
    for (bool more = true; more;) {
        Game round = explore(quest, working);
        if (!round.wins)
            return NULL;
        GPtrArray *words = g_ptr_array_new();
        for (int i = 0; i < quest->thing_count; i++) {
            if (!working[i] && round.met[i] && whole->met[i]) {
                working[i] = true;
                g_ptr_array_add(words, place_of(&quest->things[i]));
            }
        }
        more = words->len > 0;
        for (int map = 0; map < QUEST_MAPS; map++) {
            if (!listed[map] && round.stood[map] && whole->stood[map]) {
                listed[map] = true;
                g_ptr_array_add(words, (void *)format("m%d", map));
            }
        }
        if (!won && round.wins[0] && whole->wins[0]) {
            won = true;
            g_ptr_array_add(words, "goal");
        }
        const char *sphere = quest_sorted(words);
        spheres = *sphere ? format("%s%s| ", spheres, sphere) : spheres;
    }
    return spheres;
}

QuestAnswer quest_solve(const Quest *quest)
{
    Game whole = explore(quest, NULL);
    QuestAnswer answer = {.witness_length = -1,
                          .spheres = whole.wins ? find_spheres(&whole) : NULL};
    if (!answer.spheres)
        return answer;
    for (guint i = whole.states->len; whole.wins[0] && i-- > 0;)
        if (!whole.wins[i])
            answer.witness_length = g_array_index(whole.depths, int, i);
    answer.verdict = !whole.wins[0]               ? "unwinnable"
                     : answer.witness_length >= 0 ? "dead-end"
                                                  : "safe";
    GPtrArray *words = g_ptr_array_new();
    for (int i = 0; i < quest->thing_count; i++)
        if (is_trigger(&quest->things[i]) && !quest->things[i].repeats && !whole.met[i])
            g_ptr_array_add(words, place_of(&quest->things[i]));
    answer.unobtainable = quest_sorted(words);
    return answer;
}

const char *quest_replay(const Quest *quest, const char *moves)
{
    Game game = explore(quest, NULL);
    int at = 0;
    for (; *moves; moves++) {
        int next =
            g_array_index(game.next, int, at * 4 + (int)strcspn("UDLR", (char[]){*moves, 0}));
        if (next == at)
            return "refused";
        at = next;
    }
    return is_won(quest, g_bytes_get_data(game.states->pdata[at], NULL)) ? "won"
           : game.wins[at]                                               ? "open"
                                                                         : "lost";
}

/* Warns of misspelt properties. Only names that a game is unlikely to have chosen itself count. */
#include "tiled_slips.h"

#include <string.h>

#include "text.h"

static bool reads(Role role, Term term)
{
    if (term == TERM_MOVEMENT || term == TERM_REMOVABLE)
        return role == ROLE_NPC;
    if (term == TERM_REPEATABLE)
        return role == ROLE_CUTSCENE;
    return term == TERM_TO_MAP && (role == ROLE_WARP || role == ROLE_CUTSCENE);
}

static bool is_slip_for(const char *name, Term term)
{
    const char *const meant[] = {term_names[term], NULL};
    return abs((int)strlen(name) - (int)strlen(meant[0])) <= 1 && text_closest(name, meant) &&
           text_lookup(name, term_names) < 0;
}

void slips_in_object(const TiledObject *object, Role role, const Terms *terms, Diags *diags)
{
    const TiledProperties *own = &object->traits.from[TILED_FROM_SELF];
    for (Term term = TERM_TO_MAP; term <= TERM_REPEATABLE; term++) {
        for (size_t i = 0; reads(role, term) && terms_unsaid(terms, term) && i < own->count; i++) {
            if (!is_slip_for(own->items[i].name, term))
                continue;
            diag_warning(diags, own->items[i].loc, "unclear-property",
                         "mapc does not read this %s's '%s'", role_names[role], own->items[i].name);
            diag_help(diags, "did you mean '%s'?", term_names[term]);
        }
    }
    if (role == ROLE_NONE && terms_have(terms, TERM_TO_MAP)) {
        diag_warning(diags, object->loc, "unclear-property",
                     "this object has '%s', but it is no warp", terms->at[TERM_TO_MAP].name);
        diag_help(diags, "give it the class 'warp', or name its own under 'classes' in mapc.yaml");
    }
}

static bool is_same_object(const WorldObject *a, const WorldObject *b)
{
    return a->kind == b->kind && a->loc.line == b->loc.line && a->name == b->name;
}

void slips_in_walls(const WorldMap *map, Diags *diags)
{
    for (guint first = 0, end; first < map->objects->len; first = end) {
        const WorldObject *object = world_object(map, first);
        bool walled = object->kind == MP_OBJECT_WARP || object->kind == MP_OBJECT_EXIT;
        for (end = first; end < map->objects->len && is_same_object(object, world_object(map, end));
             end++)
            walled &=
                world_cell(map, world_object(map, end)->x, world_object(map, end)->y)->layer ==
                LAYER_OBSTACLE;
        if (walled) {
            diag_warning(diags, object->loc, "walled-warp",
                         "this %s is on an obstacle, at %d,%d, so nobody can take it",
                         role_names[object->kind], object->x, object->y);
            diag_help(diags,
                      "move it onto the floor, or give it the property 'layer' with the value 1");
        }
    }
}

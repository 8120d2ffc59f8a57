/* Lua declares little, so a holder's kind comes from where it is assigned. What belongs to one file
 * is qualified by the file's name, since many files may each have their own.
 *
 *     local GRAVITY = 350                          in player.lua, the constant player::GRAVITY
 *     WIDTH = 256, Ship = { hull = 3 }             globals, also when love.load assigns them
 *     return { speed = 3 }                         in config.lua, the global config
 *     function Ship.new() self.fuel = 5 end        the field Ship::fuel */
#include "weaver/targets/lua/numbers.h"

#include <string.h>

#include "schemas/param.h"
#include "weaver/language/model/numeral.h"
#include "weaver/language/model/words.h"
#include "weaver/targets/lua/mentions.h"
#include "weaver/targets/script/listing.h"

typedef struct {
    NumberListing listing;
    const LuaFile *file;
    LuaMentions mentions;
    size_t next_function;
    const Holder *function; /* The innermost that has a name. */
    bool is_in_function;
} LuaListing;

static void visit(LuaListing *walk, TSNode node, NumberPlace place);

/* NULL for a name that an aspect could not spell. */
static const char *in_module(const LuaListing *walk, const char *name) {
    const char *module = walk->mentions.module;
    if (!*module || module[param_name_length(module)]) return name;
    return name ? arena_printf(walk->listing.arena, "%s::%s", module, name) : module;
}

/* The class of which the present function makes objects, or NULL. */
static const char *class_made(const LuaListing *walk) {
    static const char *const makers[] = {"new", "create", "init", "initialize", "_init", NULL};
    const char *name = walk->function->name, *last = words_last_part(name);
    if (last == name || !words_have(makers, last)) return NULL;
    return arena_copy(walk->listing.arena, name, (size_t)(last - name) - strlen("::"));
}

/* Its name is NULL when the numbers belong to the function around it. */
static Holder holder_for(const LuaListing *walk, const LuaMention *target, TSNode value) {
    Arena *arena = walk->listing.arena;
    const char *name = lua_name_of(arena, walk->file->source, target->node);
    if (!name || strpbrk(target->key, "*?")) return (Holder){0};
    bool declares = tree_is(target->statement, "variable_declaration");
    bool is_once = ts_node_is_null(target->loop);
    const Holder *function = walk->function;
    if (!walk->is_in_function && is_once) {
        bool is_constant =
            declares && !target->local->varies && !tree_is(value, "table_constructor");
        bool is_module = name[0] == 'M' && (!name[1] || name[1] == ':');
        if (target->local) name = in_module(walk, !is_module ? name : name[1] ? name + 3 : NULL);
        return (Holder){is_constant ? HOLDER_CONSTANT : HOLDER_GLOBAL, name,
                        .is_static = target->local != NULL, .is_const = is_constant};
    }
    if (declares && !function) return (Holder){HOLDER_LOCAL, .name = in_module(walk, name)};
    if (declares)
        return (Holder){HOLDER_LOCAL, arena_printf(arena, "%s::%s", function->name, name),
                        .parent = function};
    if (!function || !is_once) return (Holder){0};
    bool is_plain = tree_is(value, "number") || tree_is(value, "table_constructor") ||
                    tree_is(tree_field(value, "operand"), "number");
    if (is_plain && !target->local && !strcmp(function->name, "love::load"))
        return (Holder){HOLDER_GLOBAL, .name = name};
    const char *made = strncmp(name, "self::", strlen("self::")) ? NULL : class_made(walk);
    if (!made) return (Holder){0};
    return (Holder){HOLDER_FIELD, .name = arena_printf(arena, "%s%s", made, name + strlen("self"))};
}

static void visit_held(LuaListing *walk, Holder holder, TSNode name, TSNode value) {
    NumberPlace place = {.holder = walk->function};
    if (holder.name && !tree_is(value, "function_definition"))
        place = (NumberPlace){listing_hold(&walk->listing, holder, name, value), .is_whole = true};
    visit(walk, value, place);
}

static void visit_assignment(LuaListing *walk, TSNode node) {
    Arena *arena = walk->listing.arena;
    TreeNodes places = lua_places_of(arena, node), values = lua_values_of(arena, node);
    for (size_t i = 0; i < values.count; i++) {
        const LuaMention *target =
            i < places.count ? lua_mention_of(&walk->mentions, places.items[i]) : NULL;
        visit_held(walk, target ? holder_for(walk, target, values.items[i]) : (Holder){0},
                   target ? target->node : node, values.items[i]);
    }
    visit(walk, tree_child(node, "variable_list"), (NumberPlace){.holder = walk->function});
}

static void visit_function(LuaListing *walk, TSNode node) {
    const Holder *outer = walk->function;
    bool was_in_function = walk->is_in_function;
    TSNode body = tree_field(node, "body"), name = tree_field(node, "name");
    size_t next = walk->next_function;
    if (next < walk->file->functions.count &&
        ts_node_eq(walk->file->functions.items[next]->node, node)) {
        Holder holder = {HOLDER_FUNCTION, .name = walk->file->functions.items[next]->host.name};
        walk->function =
            listing_hold(&walk->listing, holder, ts_node_is_null(name) ? node : name, body);
        walk->next_function++;
    }
    walk->is_in_function = true;
    visit(walk, body, (NumberPlace){.holder = walk->function});
    walk->function = outer;
    walk->is_in_function = was_in_function;
}

static void visit_table(LuaListing *walk, TSNode node, NumberPlace place) {
    Arena *arena = walk->listing.arena;
    const Source *source = walk->file->source;
    TreeNodes fields = tree_children(arena, node);
    for (size_t i = 0, listed = 0; i < fields.count; i++) {
        TSNode key = tree_field(fields.items[i], "name");
        CellTrail trail = {place.trail,
                           {lua_field_name(arena, source, fields.items[i]), PLACE_UNKNOWN}};
        ValueType type;
        Value index;
        if (ts_node_is_null(key))
            trail.step.place = (int64_t)++listed;
        else if (tree_is(key, "number") &&
                 numeral_read(tree_text(arena, source, key), LANGUAGE_LUA, &type, &index) &&
                 type == VALUE_INT)
            trail.step.place = index.i;
        else if (tree_is(key, "string"))
            trail.step.key = lua_key_part(arena, source, key);
        else if (!trail.step.key && (trail.step.key = lua_name_of(arena, source, key)))
            trail.step.key = words_last_part(trail.step.key);
        visit(walk, key, (NumberPlace){0});
        visit(walk, tree_field(fields.items[i], "value"),
              place.is_whole ? (NumberPlace){place.holder, &trail, true} : place);
    }
}

static void visit(LuaListing *walk, TSNode node, NumberPlace place) {
    if (ts_node_is_null(node) || listing_add(&walk->listing, place, node)) return;
    TreeNodes children = tree_children(walk->listing.arena, node);
    if (tree_is(node, "assignment_statement")) {
        visit_assignment(walk, node);
    } else if (tree_is(node, "function_declaration") || tree_is(node, "function_definition")) {
        visit_function(walk, node);
    } else if (tree_is(node, "table_constructor")) {
        visit_table(walk, node, place);
    } else if (tree_is(node, "return_statement") && !walk->is_in_function && children.count) {
        TreeNodes values = tree_children(walk->listing.arena, children.items[0]);
        Holder module = {HOLDER_GLOBAL, .name = in_module(walk, NULL)};
        for (size_t i = 0; i < values.count; i++)
            visit_held(walk, i || tree_is(values.items[i], "identifier") ? (Holder){0} : module,
                       node, values.items[i]);
    } else {
        /* A table keeps its holder through a call, as in `Ship = class { hull = 3 }`. */
        for (size_t i = 0; i < children.count; i++) {
            NumberPlace inner = place;
            inner.is_whole &=
                tree_is(node, "parenthesized_expression") ||
                tree_is(children.items[i], "arguments") ||
                (tree_is(node, "arguments") && tree_is(children.items[i], "table_constructor"));
            visit(walk, children.items[i], inner);
        }
    }
}

bool lua_numbers(const Source *source, Diagnostics *diagnostics, FileNumbers *out) {
    Arena *arena = diagnostics->arena;
    LuaFile file;
    if (!lua_file_read(source, source->path, diagnostics, &file)) return false;
    LuaListing walk = {listing_start(arena, source, LANGUAGE_LUA, file.root, out), &file,
                       .mentions = lua_mentions_find(arena, &file)};
    visit(&walk, file.root, (NumberPlace){0});
    listing_finish(&walk.listing);
    return true;
}

#include "weaver/targets/c/print/replay.h"

#include <string.h>

#include "weaver/language/manifest/joinpoint.h"

/* How a local matters. A bool that only leads to the use by being true may be true more often. */
enum { IF_FALSE = 1, IF_TRUE = 2, EXACTLY = IF_FALSE | IF_TRUE };

/* One replay in the making. It is cut again until a pass finds no more that it needs. */
typedef struct {
    Arena *arena;
    Replays *replays;
    const Lowered *lowered;
    Steps all;
    const Step *at;
    const Node *use;
    Replay out;
    unsigned *needs; /* For each local. */
    bool *related;   /* Likewise: it is made from something that the replay has. */
    size_t first_scope;
    bool grew, failed, is_past;
    int loops; /* Around the step in hand. */
} Slicer;

static Node *new_node(const Slicer *slicer, Node node) {
    return memcpy(ARENA_NEW(slicer->arena, Node), &node, sizeof node);
}

static const Node *test_of(const Slicer *slicer, Op op, const Node *a, const Node *b) {
    return new_node(slicer, (Node){op, TYPE_BOOL, .a = a, .b = b});
}

static void add_step(const Slicer *slicer, Block *out, Step step) {
    LIST_PUSH(slicer->arena, out, memcpy(ARENA_NEW(slicer->arena, Step), &step, sizeof step));
}

/* Adds steps behind a test, which may be NULL. */
static void add_when(const Slicer *slicer, Block *out, const Node *test, Block steps) {
    if (test) add_step(slicer, out, (Step){STEP_IF, .value = test, .body = steps});
    for (size_t i = 0; !test && i < steps.count; i++) LIST_PUSH(slicer->arena, out, steps.items[i]);
}

static bool is_input(const Node *node) {
    return node->op >= OP_ARGUMENT && node->op <= OP_DEREF && node->op != OP_THIS &&
           (host_is_number(node->host) || node->host->kind == HOST_POINTER) &&
           !(node->symbol && node->symbol->kind == SYMBOL_CONSTANT);
}

/* Fields are told apart by their names, and what has no name by its type. */
static bool may_be_same(const Node *a, const Node *b) {
    if (a->symbol && b->symbol) return !strcmp(a->symbol->name, b->symbol->name);
    if (a->op == OP_ARGUMENT || a->op == OP_RESULT)
        return a->op == b->op && a->value.i == b->value.i;
    if ((a->op != OP_ELEMENT && a->op != OP_DEREF) || (b->op != OP_ELEMENT && b->op != OP_DEREF))
        return false;
    return a->host->kind == b->host->kind && a->host->bits == b->host->bits &&
           (a->host->kind != HOST_POINTER || a->host->target->kind == b->host->target->kind);
}

static bool is_among(Nodes inputs, const Node *place) {
    for (size_t i = 0; i < inputs.count; i++)
        if (may_be_same(inputs.items[i], place)) return true;
    return false;
}

static void need(Slicer *slicer, const Local *local, unsigned how) {
    slicer->grew |= (slicer->needs[local->index] & how) != how;
    slicer->needs[local->index] |= how;
    slicer->failed |= local->host && local->host->kind != HOST_POINTER;
}

static bool has_param(const Slicer *slicer, const Variable *param) {
    for (size_t i = 0; i < slicer->out.steps.params.count; i++)
        if (slicer->out.steps.params.items[i] == param) return true;
    return false;
}

/* A push may widen a parameter's range, and the built one must hold. */
static const Node *in_built_range(const Slicer *slicer, const Node *node) {
    const Param *param = &node->variable->param;
    if (!param->has_range) return node;
    const Node *min = new_node(slicer, (Node){OP_CONSTANT, node->type, .value = param->min});
    const Node *max = new_node(slicer, (Node){OP_CONSTANT, node->type, .value = param->max});
    node = new_node(slicer, (Node){OP_MAX, node->type, .a = node, .b = min});
    return new_node(slicer, (Node){OP_MIN, node->type, .a = node, .b = max});
}

/* The node as the replay works it out. */
static const Node *take(Slicer *slicer, const Node *node) {
    if (!node) return NULL;
    slicer->failed |= node->op == OP_VAR || node->op == OP_SLOT || node->op == OP_OBJECT ||
                      (node->host && node->host->kind == HOST_DYNAMIC);
    if (node->op == OP_LOCAL) need(slicer, node->local, EXACTLY);
    if (is_input(node) && !is_among(slicer->out.inputs, node)) {
        LIST_PUSH(slicer->arena, &slicer->out.inputs, node);
        slicer->grew = true;
    }
    Node *copy = new_node(slicer, *node);
    copy->a = take(slicer, node->a);
    copy->b = take(slicer, node->b);
    if (node->op != OP_PARAM) return copy;
    if (!has_param(slicer, node->variable)) {
        LIST_PUSH(slicer->arena, &slicer->out.steps.params, node->variable);
        slicer->grew = true;
    }
    return in_built_range(slicer, copy);
}

/* Whether a value is made from one that the replay has. What is only looked up by it is not. */
static bool is_related(const Slicer *slicer, const Node *node) {
    if (!node) return false;
    if (node->op >= OP_ARGUMENT && node->op <= OP_DEREF)
        return is_input(node) && is_among(slicer->out.inputs, node);
    if (node->op == OP_PARAM) return has_param(slicer, node->variable);
    if (node->op == OP_LOCAL)
        return slicer->needs[node->local->index] || slicer->related[node->local->index];
    return is_related(slicer, node->a) || is_related(slicer, node->b);
}

static void relate_locals(Slicer *slicer) {
    for (size_t i = 0; i < slicer->all.count; i++) {
        const Step *step = slicer->all.items[i];
        if (step->kind != STEP_SET || step->target->op != OP_LOCAL) continue;
        bool *related = &slicer->related[step->target->local->index];
        if (!*related && is_related(slicer, step->value)) *related = slicer->grew = true;
    }
}

/* What is left of a test, of which the use needs the outcome `wanted`, without its unrelated parts.
 * NULL if it then always has that outcome. */
static const Node *relax(Slicer *slicer, const Node *test, bool wanted) {
    if (!is_related(slicer, test)) return NULL;
    if (test->op == OP_LOCAL) return need(slicer, test->local, wanted ? IF_TRUE : IF_FALSE), test;
    if (test->op != OP_NOT && test->op != OP_AND && test->op != OP_OR) return take(slicer, test);
    const Node *a = relax(slicer, test->a, wanted != (test->op == OP_NOT));
    if (test->op == OP_NOT) return a ? test_of(slicer, OP_NOT, a, NULL) : NULL;
    const Node *b = relax(slicer, test->b, wanted);
    if (a && b) return test_of(slicer, test->op, a, b);
    return wanted != (test->op == OP_AND) ? NULL : a ? a : b;
}

static bool holds_node(const Node *node, const Node *wanted) {
    return node && (node == wanted || holds_node(node->a, wanted) || holds_node(node->b, wanted));
}

static bool holds_step(Block block, const Step *wanted) {
    for (size_t i = 0; i < block.count; i++) {
        const Step *step = block.items[i];
        if (step == wanted || holds_step(step->body, wanted) || holds_step(step->otherwise, wanted))
            return true;
    }
    return false;
}

/* The question at the use, behind each && and || in `node` that holds the use back. */
static void add_probe(Slicer *slicer, const Node *node, Block *out) {
    Block inner = {0};
    if (holds_node(node, slicer->use) && node != slicer->use) {
        bool is_second = !holds_node(node->a, slicer->use), is_and = node->op == OP_AND;
        add_probe(slicer, is_second ? node->b : node->a, &inner);
        const Node *test =
            is_second && (is_and || node->op == OP_OR) ? relax(slicer, node->a, is_and) : NULL;
        add_when(slicer, out, test && !is_and ? test_of(slicer, OP_NOT, test, NULL) : test, inner);
        return;
    }
    const Node *address =
        new_node(slicer, (Node){OP_IDENTITY, TYPE_INT, .a = take(slicer, slicer->out.base)});
    const Node *has_index =
        test_of(slicer, OP_EQUAL, take(slicer, slicer->out.index), slicer->replays->index);
    add_step(slicer, &inner, (Step){STEP_EXIT, .slot = slicer->out.found});
    add_when(slicer, out,
             test_of(slicer, OP_AND, has_index,
                     test_of(slicer, OP_EQUAL, address, slicer->replays->base)),
             inner);
}

static Block slice(Slicer *slicer, Block block);

static bool only_exits(Block block) {
    for (size_t i = 0; i < block.count; i++)
        if (block.items[i]->kind != STEP_EXIT &&
            (block.items[i]->kind != STEP_IF || !only_exits(block.items[i]->body) ||
             !only_exits(block.items[i]->otherwise)))
            return false;
    return true;
}

static void slice_if(Slicer *slicer, const Step *step, Block *out) {
    bool in_body = holds_step(step->body, slicer->at);
    if (in_body || holds_step(step->otherwise, slicer->at)) {
        Block way = slice(slicer, in_body ? step->body : step->otherwise);
        Block other =
            slicer->loops ? slice(slicer, in_body ? step->otherwise : step->body) : (Block){0};
        const Node *test =
            other.count ? take(slicer, step->value) : relax(slicer, step->value, in_body);
        if (test && !in_body) test = test_of(slicer, OP_NOT, test, NULL);
        if (other.count)
            add_step(slicer, out, (Step){STEP_IF, .value = test, .body = way, .otherwise = other});
        else
            add_when(slicer, out, test, way);
        return;
    }
    Step kept = {STEP_IF, .body = slice(slicer, step->body),
                 .otherwise = slice(slicer, step->otherwise)};
    if (!kept.body.count && !kept.otherwise.count) return;
    /* An exit from a loop may be all that marks the end of the array. */
    bool is_exit = !slicer->loops && !kept.otherwise.count && only_exits(kept.body);
    /* This is how && and || go on, and it suits a relaxed first part as well. */
    const Local *tested = (step->value->op == OP_NOT ? step->value->a : step->value)->local;
    bool goes_on = tested && !tested->name && slicer->needs[tested->index];
    kept.value = is_exit   ? relax(slicer, step->value, false)
                 : goes_on ? step->value
                           : take(slicer, step->value);
    if (kept.value) add_step(slicer, out, kept);
}

/* Whether the steps of a loop are the same whichever came before them. */
static bool is_memoryless(const Slicer *slicer, Block body) {
    Steps steps = {0};
    advice_add_steps(slicer->arena, body, &steps);
    for (size_t i = 0; i < steps.count; i++) {
        const Step *step = steps.items[i];
        if (step->kind == STEP_EXIT && step->slot != slicer->out.found) return false;
        if (step->kind == STEP_SET && step->target->local->name) return false;
    }
    return true;
}

/* Where the counter is the index, one step of the loop will do. Otherwise the loop keeps its count
 * of steps, with which its body starts. */
static void slice_loop(Slicer *slicer, const Step *step, Block *out) {
    enum { COUNTING_STEPS = 2 };
    bool is_around = holds_step(step->body, slicer->at);
    bool counts = step->body.count >= COUNTING_STEPS && step->body.items[1]->body.count &&
                  step->body.items[1]->body.items[0]->fault == FAULT_STEPS;
    size_t skipped = counts ? COUNTING_STEPS : 0;
    slicer->loops++;
    Block body = slice(slicer, (Block){step->body.items + skipped, step->body.count - skipped, 0});
    slicer->loops--;
    if (!body.count || (!is_around && only_exits(body))) return;
    const Node *counter = take(slicer, step->target), *wanted = slicer->replays->index;
    const Node *from = take(slicer, step->value), *limit = take(slicer, step->limit);
    Block whole = {0};
    if (is_around && slicer->out.index->local == counter->local && is_memoryless(slicer, body)) {
        add_step(slicer, &whole, (Step){STEP_SET, .target = counter, .value = wanted});
        add_when(slicer, &whole, NULL, body);
        add_when(slicer, out,
                 test_of(slicer, OP_AND, test_of(slicer, OP_GREATER_EQUAL, wanted, from),
                         test_of(slicer, OP_LESS_EQUAL, wanted, limit)),
                 whole);
        return;
    }
    slicer->loops++;
    whole = slice(slicer, (Block){step->body.items, skipped, 0});
    slicer->loops--;
    add_when(slicer, &whole, NULL, body);
    add_step(slicer, out,
             (Step){STEP_LOOP, .target = counter, .value = from, .limit = limit, .body = whole});
}

static void slice_set(Slicer *slicer, const Step *step, Block *out) {
    unsigned needs = slicer->needs[step->target->local->index];
    const Node *value =
        needs == EXACTLY ? take(slicer, step->value) : relax(slicer, step->value, needs == IF_TRUE);
    if (!value)
        value = new_node(slicer, (Node){OP_CONSTANT, TYPE_BOOL, .value.i = needs == IF_TRUE});
    add_step(slicer, out, (Step){STEP_SET, step->line, step->target, .value = value});
}

static Block slice(Slicer *slicer, Block block) {
    Block out = {0};
    for (size_t i = 0; i < block.count && (slicer->loops || !slicer->is_past); i++) {
        const Step *step = block.items[i];
        if (step == slicer->at) {
            add_probe(slicer, step->value, &out);
            slicer->is_past = true;
            if (!slicer->loops) break;
        }
        bool is_needed = step->target && step->target->op == OP_LOCAL &&
                         slicer->needs[step->target->local->index];
        Step scope = {STEP_SCOPE, .slot = step->slot ? slicer->first_scope + step->slot : 0};
        switch (step->kind) {
        case STEP_IF: slice_if(slicer, step, &out); break;
        case STEP_LOOP: slice_loop(slicer, step, &out); break;
        case STEP_SET:
            if (is_needed) slice_set(slicer, step, &out);
            break;
        case STEP_LEAVE:
            add_step(slicer, &out, (Step){STEP_EXIT, .slot = slicer->first_scope});
            break;
        case STEP_EXIT: add_step(slicer, &out, (Step){STEP_EXIT, .slot = scope.slot}); break;
        case STEP_SCOPE:
            scope.body = slice(slicer, step->body);
            if (scope.body.count) add_step(slicer, &out, scope);
            break;
        default: slicer->failed |= is_needed;
        }
    }
    return out;
}

static bool writes_input(Arena *arena, Lowerings woven, Nodes inputs) {
    Steps steps = {0};
    for (size_t i = 0; i < woven.count; i++) advice_add_steps(arena, woven.items[i]->body, &steps);
    for (size_t i = 0; i < steps.count; i++) {
        const Step *step = steps.items[i];
        if (step->kind == STEP_SET && is_input(step->target) && is_among(inputs, step->target))
            return true;
        Nodes nodes = {0};
        advice_add_nodes(arena, step, &nodes);
        for (size_t j = 0; j < nodes.count; j++) {
            const Node *node = nodes.items[j];
            if (node->op == OP_ADDRESS && is_input(node->a) && is_among(inputs, node->a))
                return true;
        }
    }
    return false;
}

static void add_replay(Slicer slicer, Lowerings woven) {
    Replays *replays = slicer.replays;
    const Lowered *lowered = slicer.lowered;
    slicer.out.base = slicer.use->a;
    slicer.out.index =
        slicer.use->b ? slicer.use->b : new_node(&slicer, (Node){OP_CONSTANT, .type = TYPE_INT});
    slicer.out.steps.match = lowered->match;
    slicer.out.found = ++replays->scopes;
    slicer.first_scope = ++replays->scopes;
    for (size_t i = 0; i < slicer.all.count; i++)
        replays->scopes += slicer.all.items[i]->kind == STEP_SCOPE;
    slicer.needs = arena_alloc(slicer.arena, lowered->locals.count, sizeof *slicer.needs);
    slicer.related = arena_alloc(slicer.arena, lowered->locals.count, sizeof *slicer.related);
    Step scope = {STEP_SCOPE, .slot = slicer.first_scope};
    do {
        slicer.grew = slicer.is_past = false;
        scope.body = slice(&slicer, lowered->body);
        relate_locals(&slicer);
    } while (slicer.grew && !slicer.failed);
    if (slicer.failed || writes_input(slicer.arena, woven, slicer.out.inputs)) return;

    add_step(&slicer, &slicer.out.steps.body, scope);
    for (size_t i = 0; i < lowered->locals.count; i++)
        if (slicer.needs[i])
            LIST_PUSH(slicer.arena, &slicer.out.steps.locals, lowered->locals.items[i]);
    LIST_PUSH(slicer.arena, &replays->all, slicer.out);
}

/* An array that is passed as a pointer is a use of its first element. */
static bool is_use(const Node *node) {
    if (node->op == OP_TO_GAME)
        return joinpoint_is_unsized(node->a) && node->a->host->kind == HOST_ARRAY;
    return node->op == OP_ELEMENT && joinpoint_is_unsized(node->a);
}

void replays_find(Replays *replays, Lowerings woven) {
    for (size_t i = 0; i < woven.count; i++) {
        Slicer slicer = {replays->arena, replays, .lowered = woven.items[i]};
        Nodes nodes = {0};
        advice_add_steps(slicer.arena, slicer.lowered->body, &slicer.all);
        for (size_t j = 0; j < slicer.all.count; j++) {
            size_t first = nodes.count;
            advice_add_nodes(slicer.arena, slicer.at = slicer.all.items[j], &nodes);
            for (size_t k = first; k < nodes.count; k++) {
                if (!is_use(slicer.use = nodes.items[k])) continue;
                size_t earliest = 0;
                while (nodes.items[earliest] != slicer.use) earliest++;
                if (earliest == k) add_replay(slicer, woven);
            }
        }
    }
}

bool replays_read(const Replays *replays, const Node *place) {
    for (size_t i = 0; is_input(place) && i < replays->all.count; i++)
        if (is_among(replays->all.items[i].inputs, place)) return true;
    return false;
}

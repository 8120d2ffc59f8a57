// The maze's ghost.gs, written by hand.
#include "ghost.h"

typedef enum { UNSTARTED, PATROL, CHASE, FLEE, GOING_HOME, RESTING } State;

static const float PATROL_SECONDS = 4, CHASE_SECONDS = 2, FLEE_SECONDS = 3, REST_SECONDS = 2;

static struct Mind {
    State state;
    float seconds;
} minds[GHOSTS];

static void enter(Actor *a, State state) {
    minds[a - ghosts] = (struct Mind){state, 0};
    switch (state) {
    case PATROL:
        a->look = CALM;
        walk_to(a, random_tile(), 3);
        break;
    case CHASE: a->look = ANGRY; break;
    case FLEE: a->look = AFRAID; break;
    case GOING_HOME:
        a->look = FAINT;
        walk_to(a, a->home, 10);
        if (a->tile == a->home) enter(a, RESTING);
        break;
    default: break;
    }
}

static struct Mind *mind_of(Actor *a) {
    if (minds[a - ghosts].state == UNSTARTED) enter(a, PATROL);
    return &minds[a - ghosts];
}

void ghost_think(Actor *a, float dt) {
    struct Mind *mind = mind_of(a);
    mind->seconds += dt;
    switch (mind->state) {
    case PATROL:
        if (a->tile == a->goal)
            walk_to(a, random_tile(), 3);
        else if (mind->seconds >= PATROL_SECONDS)
            enter(a, CHASE);
        break;
    case CHASE:
        if (mind->seconds >= CHASE_SECONDS)
            enter(a, PATROL);
        else
            walk_to(a, hero.tile, 5);
        break;
    case FLEE:
        if (mind->seconds >= FLEE_SECONDS)
            enter(a, PATROL);
        else
            run_from(a, hero.tile, 2.5f);
        break;
    case GOING_HOME:
        if (a->tile == a->home) enter(a, RESTING);
        break;
    default:
        if (mind->seconds >= REST_SECONDS) enter(a, PATROL);
    }
}

void ghost_meet(Actor *a) {
    State state = mind_of(a)->state;
    if (state == FLEE) {
        score += 200;
        enter(a, GOING_HOME);
    } else if (state < FLEE) {
        hero_caught();
    }
}

void ghosts_frighten(void) {
    for (int i = 0; i < GHOSTS; i++)
        if (minds[i].state >= PATROL && minds[i].state <= FLEE) enter(&ghosts[i], FLEE);
}

void ghosts_alarm(void) {
    for (int i = 0; i < GHOSTS; i++)
        if (minds[i].state == PATROL) enter(&ghosts[i], CHASE);
}

void ghosts_forget(void) {
    for (int i = 0; i < GHOSTS; i++) minds[i].state = UNSTARTED;
}

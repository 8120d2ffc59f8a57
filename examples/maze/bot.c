// A bot makes for the nearest food, and keeps clear of the foes that it notices.
#include <limits.h>

#include "maze.h"

static int steps_to_food(int from) {
    int nearest = INT_MAX;
    for (int tile = 0; tile < TILES; tile++) {
        bool tempting = tiles[tile] == '.' || tiles[tile] == 'o' ||
                        (tile == chest.tile && chest.look != OPENED && bot_skill > 0.5f);
        if (tempting && steps_between(from, tile) < nearest) nearest = steps_between(from, tile);
    }
    return nearest;
}

static int dread(int tile, const Actor *foe) {
    int closeness = 4 - steps_between(tile, foe->next);
    return closeness > 0 && foe->look <= ANGRY ? 20 * closeness * closeness : 0;
}

int bot_choose(void) {
    bool alert = roll() < 0.6f + 0.4f * bot_skill;
    int best = hero.tile;
    float least = INT_MAX / 2.0f;
    for (int way = 0; way < 4; way++) {
        int next = hero.tile + ways[way];
        if (tiles[next] == '#') continue;
        float cost = steps_to_food(next) + roll();
        for (int i = 0; alert && i < GHOSTS; i++) cost += dread(next, &ghosts[i]);
        if (alert) cost += dread(next, &dragon);
        if (cost < least) best = next, least = cost;
    }
    return best;
}

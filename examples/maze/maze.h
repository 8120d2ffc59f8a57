// A maze and the things in it. They can be told where to walk, and say what they meet.
#ifndef MAZE_H
#define MAZE_H

#include "../cabinet/cabinet.h"

enum { COLUMNS = 23, ROWS = 13, TILES = COLUMNS * ROWS, GHOSTS = 3 };

typedef enum { CALM, ANGRY, AFRAID, ASLEEP, FAINT, OPENED } Look;

typedef struct {
    int tile, next; // each row * COLUMNS + column
    float progress; // toward the next
    int home;
    int goal;    // the tile that it walks to, or from
    int heading; // 1 toward the goal, -1 away from it, 0 nowhere
    float speed; // tiles a second
    Look look;
} Actor;

extern Actor hero, ghosts[GHOSTS], guard, dragon, chest;
extern char tiles[TILES + 1];
extern int lives, score;

// What actors can do.
void walk_to(Actor *a, int tile, float speed);
void run_from(Actor *a, int tile, float speed);
void stand(Actor *a);
int steps_between(int tile, int other);
int random_tile(void);
void place_actors(void);

// What happens. The maze itself does nothing about any of it.
void maze_start(void);
void maze_update(float dt);
void maze_cleared(void);
void ghost_update(Actor *a, float dt);
void guard_update(Actor *a, float dt);
void dragon_update(Actor *a, float dt);
void chest_update(Actor *a, float dt);
void ghost_meets_hero(Actor *a);
void hero_eats_dot(void);
void hero_eats_pill(void);
void hero_caught(void);

bool touches_hero(const Actor *a);
extern const int ways[4];
int bot_choose(void); // the tile to step to

#endif

#include "maze.h"

#include <math.h>
#include <string.h>

// Dots, pills (o), and where the hero, the ghosts, the sentry, the dragon and the chest start.
static const char map[TILES + 1] = "#######################"
                                   "#o........#.......#D C#"
                                   "#.###.###.#.#####.# # #"
                                   "#.................#   #"
                                   "#.###.#.### ###.#.## ##"
                                   "#.....#.#G G G#.#...S.#"
                                   "###.###.### ###.###.#.#"
                                   "#.....#.........#.....#"
                                   "#.###.#.###.###.#.###.#"
                                   "#..........H..........#"
                                   "#.###.###.###.###.###.#"
                                   "#o...................o#"
                                   "#######################";

const int ways[4] = {-COLUMNS, -1, COLUMNS, 1};

Actor hero, ghosts[GHOSTS], guard, dragon, chest;
char tiles[TILES + 1];
int lives, score;

static unsigned char steps[TILES][TILES];
static Stick wish;

static void measure_from(int start) {
    int queue[TILES], count = 0;
    memset(steps[start], 255, TILES);
    steps[start][queue[count++] = start] = 0;
    for (int i = 0; i < count; i++) {
        for (int way = 0; way < 4; way++) {
            int next = queue[i] + ways[way];
            if (map[next] == '#' || steps[start][next] != 255) continue;
            steps[start][queue[count++] = next] = steps[start][queue[i]] + 1;
        }
    }
}

int steps_between(int tile, int other) { return steps[tile][other]; }

int random_tile(void) {
    int tile;
    do tile = (int)(roll() * TILES);
    while (map[tile] != '.');
    return tile;
}

void walk_to(Actor *a, int tile, float speed) { a->goal = tile, a->heading = 1, a->speed = speed; }
void run_from(Actor *a, int tile, float speed) { walk_to(a, tile, speed), a->heading = -1; }
void stand(Actor *a) { a->heading = 0; }

static int choose_step(const Actor *a) {
    int best = a->tile;
    for (int way = 0; way < 4; way++) {
        int next = a->tile + ways[way];
        int gain = steps[a->goal][best] - steps[a->goal][next];
        if (map[next] != '#' && gain * a->heading > 0) best = next;
    }
    return best;
}

static int choose_heros_step(const Actor *a) {
    if (bot_plays) return bot_choose();
    if (wish.y && map[a->tile + wish.y * COLUMNS] != '#') return a->tile + wish.y * COLUMNS;
    return map[a->tile + wish.x] != '#' ? a->tile + wish.x : a->tile;
}

static void move(Actor *a, int (*choose)(const Actor *)) {
    if (a->next != a->tile && (a->progress += a->speed * TICK) >= 1) {
        a->progress -= 1;
        a->tile = a->next;
    }
    if (a->next == a->tile && (a->next = choose(a)) == a->tile) a->progress = 0;
    witness(a, sizeof *a);
}

static float column(const Actor *a) {
    return a->tile % COLUMNS + (a->next % COLUMNS - a->tile % COLUMNS) * a->progress;
}

static float row(const Actor *a) {
    int from = a->tile / COLUMNS, to = a->next / COLUMNS;
    return from + (to - from) * a->progress;
}

bool touches_hero(const Actor *a) {
    return fabsf(column(a) - column(&hero)) + fabsf(row(a) - row(&hero)) < 0.6f;
}

static const char *place(Actor *a, const char *from, char mark) {
    const char *at = strchr(from, mark);
    int tile = (int)(at - map);
    *a = (Actor){.tile = tile, .next = tile, .home = tile, .goal = tile};
    return at + 1;
}

void place_actors(void) {
    const char *from = map;
    for (int i = 0; i < GHOSTS; i++) from = place(&ghosts[i], from, 'G');
    place(&hero, map, 'H');
    place(&guard, map, 'S');
    place(&dragon, map, 'D');
}

void maze_start(void) {
    memcpy(tiles, map, sizeof map);
    place(&chest, map, 'C');
    place_actors();
}

void maze_update(float dt) { (void)dt; }
void maze_cleared(void) {}
void ghost_update(Actor *a, float dt) { (void)dt, move(a, choose_step); }
void guard_update(Actor *a, float dt) { (void)dt, move(a, choose_step); }
void dragon_update(Actor *a, float dt) { (void)dt, move(a, choose_step); }
void chest_update(Actor *a, float dt) { (void)dt, move(a, choose_step); }
void ghost_meets_hero(Actor *a) { (void)a; }
void hero_eats_dot(void) {}
void hero_eats_pill(void) {}
void hero_caught(void) {}

static void tick(Stick stick) {
    wish = stick;
    maze_update(TICK);
    move(&hero, choose_heros_step);
    char food = tiles[hero.tile];
    tiles[hero.tile] = ' ';
    if (food == 'o') hero_eats_pill();
    if (food == '.') hero_eats_dot();
    if (food == '.' && !strchr(tiles, '.')) {
        maze_cleared();
        return;
    }
    for (int i = 0; i < GHOSTS; i++) {
        ghost_update(&ghosts[i], TICK);
        if (touches_hero(&ghosts[i])) ghost_meets_hero(&ghosts[i]);
    }
    guard_update(&guard, TICK);
    dragon_update(&dragon, TICK);
    chest_update(&chest, TICK);
}

enum { TILE = 40, LEFT = 40, TOP = 110 };

static void draw_actor(const Actor *a, const char *letter, int colour) {
    const int colours[] = {colour, RED, BLUE, GREY, GREY, GOLD};
    float x = LEFT + column(a) * TILE, y = TOP + row(a) * TILE;
    draw_disc(x, y, a->look == FAINT ? 7 : 14, colours[a->look]);
    draw_text(x, y - 6, 12, WHITE, "%s", a->look == ASLEEP ? "z" : letter);
}

static void draw(void) {
    for (int tile = 0; tile < TILES; tile++) {
        int x = LEFT + tile % COLUMNS * TILE, y = TOP + tile / COLUMNS * TILE;
        if (tiles[tile] == '#') draw_box(x - 16, y - 16, 32, 32, 0x2a4490);
        if (tiles[tile] == '.') draw_disc(x, y, 4, WHITE);
        if (tiles[tile] == 'o') draw_disc(x, y, 8, GREEN);
    }
    draw_actor(&chest, "C", ORANGE);
    draw_actor(&dragon, "D", GREEN);
    draw_actor(&guard, "S", ORANGE);
    for (int i = 0; i < GHOSTS; i++) draw_actor(&ghosts[i], "G", 0xd98aff);
    draw_actor(&hero, "", GOLD);
    draw_text(SCREEN_WIDTH / 2.0f, 34, 22, WHITE, "Lives %d      Score %d", lives, score);
}

int main(int argc, char **argv) {
    for (int tile = 0; tile < TILES; tile++)
        if (map[tile] != '#') measure_from(tile);
    return cabinet_run(&(Cartridge){"maze", maze_start, tick, draw}, argc, argv);
}

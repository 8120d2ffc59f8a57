/* A bot defends a gate against a line of attackers, a tenth of a second at a time.
 *
 *     siege SEED ROUNDS [crash]
 *
 * It prints the mean and the standard deviation of its rounds' wins and seconds. With a third
 * argument it dies in a round that follows those. */
#define _XOPEN_SOURCE 700

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

enum { ATTACKERS = 10, GATE_HEALTH = 100 };

static int ticks;

double attacker_damage(void) { return 2; }
double attacker_health(void) { return 30; }
double repair_chance(void) { return 0.1; }
double fire_chance(void) { return 0.2; }
double siege_seconds(void) { return ticks / 10.0; }

int siege(int doomed) {
    double gate = GATE_HEALTH, aim = 0.5 + drand48() / 2;
    double damage = attacker_damage(), fire = fire_chance();
    if (doomed) raise(SIGKILL);
    ticks = 0;
    for (int i = 0; i < ATTACKERS; i++) {
        for (double health = attacker_health() * (0.5 + drand48()); health > 0; ticks++) {
            if (drand48() < fire * aim) health -= 10;
            if (drand48() < 0.06) gate -= damage * (0.5 + drand48());
            if (gate <= 0) return 0;
        }
        if (drand48() < repair_chance()) gate = fmin(gate + 25, GATE_HEALTH);
    }
    return 1;
}

int main(int argc, char **argv) {
    if (argc < 3) return 2;
    srand48(strtol(argv[1], NULL, 10) * 2654435761L);
    double rounds = strtod(argv[2], NULL), wins = 0, seconds = 0, squares = 0;
    for (int i = 0; i < rounds; i++) {
        wins += siege(0) / rounds;
        seconds += siege_seconds() / rounds;
        squares += siege_seconds() * siege_seconds() / rounds;
    }
    if (argc > 3) siege(1);
    printf("{\"win_rate\": [%f, %f], \"seconds\": [%f, %f]}\n", wins,
           sqrt(fabs(wins - wins * wins)), seconds, sqrt(fabs(squares - seconds * seconds)));
    return 0;
}

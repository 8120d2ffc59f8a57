/* A game that does as its standard input says, a line at a time, and answers each line. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void level_start(const char *label) { (void)label; }
static void level_end(int won) { (void)won; }
static void shout(const char *words) { (void)words; }
static void drift(double speed) { (void)speed; }
static void die(int x, int y) { (void)x, (void)y; }
static void tick(int frame) { (void)frame; }
static int hurt(int amount) { return amount; }
static long long loot(void) { return 0; }
static int boss_start_health(int stage, int level) { return stage + level; }

static long long obey(const char *verb, const char *rest) {
    char *after = NULL;
    int first = (int)strtol(rest, &after, 10);
    int second = (int)strtol(after, NULL, 10);
    if (!strcmp(verb, "hurt")) return hurt(first);
    if (!strcmp(verb, "loot")) return loot();
    if (!strcmp(verb, "boss")) return boss_start_health(first, second);
    if (!strcmp(verb, "begin")) level_start(rest);
    if (!strcmp(verb, "end")) level_end(first);
    if (!strcmp(verb, "shout")) shout(rest);
    if (!strcmp(verb, "drift")) drift(strtod(rest, NULL));
    if (!strcmp(verb, "die")) die(first, second);
    if (!strcmp(verb, "tick"))
        for (int frame = 0; frame < first; frame++) tick(frame);
    return 0;
}

int main(void) {
    char line[400];
    while (fgets(line, sizeof line, stdin)) {
        line[strcspn(line, "\n")] = '\0';
        char *space = strchr(line, ' ');
        if (space) *space = '\0';
        printf("%lld\n", obey(line, space ? space + 1 : ""));
        fflush(stdout);
    }
    return 0;
}

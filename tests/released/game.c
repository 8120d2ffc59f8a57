/* Plays the number of rounds given. Round N has N blows of 10, and every third is lost.
 * With a second argument it then crashes, two blows into one more round. */
#include <stdio.h>
#include <stdlib.h>

void begin(int number) { (void)number; }
int hurt(int amount, const char *cause) { return (void)cause, amount; }
void finish(int won) { (void)won; }

int main(int argc, char **argv) {
    int rounds = atoi(argv[1]);
    for (int round = 1; round <= rounds; round++) {
        begin(round);
        for (int blow = 0; blow < round; blow++) printf("%d\n", hurt(10, "rock"));
        finish(round % 3 != 0);
    }
    if (argc == 2) return 0;
    begin(rounds + 1);
    hurt(10, "comet");
    hurt(10, "comet");
    abort();
}

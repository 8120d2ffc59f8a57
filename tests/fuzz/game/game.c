/* Plays a level for each letter of its input, and dies in the middle of one at a `k`. */
#include <gamespect.h>
#include <signal.h>
#include <stdio.h>

int hurt(int amount) { return amount * 2; }

void level(int number, int letter) {
    for (int i = 0; i < 3; i++) hurt(i * number);
    gs_report("tick", NULL, 0);
    if (letter == 'k') raise(SIGKILL);
}

int main(void) {
    for (int number = 1, letter; (letter = getchar()) != EOF; number++) level(number, letter);
}

/* Each line of input is a round, with one blow of that size. It prints the hull that is lost. */
#include <stdio.h>

typedef struct Ship {
    int hull, armour;
    struct Ship *escort;
} Ship;

int secret, blows;

void begin(int number) { (void)number; }
void tick(Ship *ship, float dt) { (void)ship, (void)dt; }
int unwoven(int n) { return n; }

int hurt(Ship *ship, int amount) {
    blows++;
    ship->hull -= amount;
    return amount;
}

int main(void) {
    Ship ship = {1000000, 3, NULL};
    for (int round = 1, amount; scanf("%d", &amount) == 1; round++) {
        begin(round);
        tick(&ship, 1);
        blows = 0;
        int lost = hurt(&ship, unwoven(amount));
        printf("%d in %d\n", lost, blows);
        fflush(stdout);
    }
    return 0;
}

/* A game whose data is behind pointers, with canaries on both sides of what advice may touch. */
#include <stdio.h>

typedef struct Unit {
    int hp, slot, *gear;
    void (*cheer)(int);
} Unit;

extern int tolls[];
static void cheer(int times) { printf("cheer %d\n", times); }
int cells[6] = {-1, 0, 0, 0, 0, -1}, *bonus = cells + 1, gear[2][2], count = 2;
Unit squad[3] = {{10, 1, gear[0], cheer}, {20, 0, gear[1], cheer}, {-1, 0, NULL, NULL}};
Unit *units = squad, *roster[2] = {&squad[1], NULL}, **picked = roster;

void reward(int n) { (void)n; }
void drill(Unit *leader) { (void)leader; }

int main(void) {
    reward(2);
    reward(4);
    drill(squad);
    for (int i = 0; i < 6; i++) printf("%d ", cells[i]);
    printf("| %d %d %d | %d %d %d %d\n", squad[0].hp, squad[1].hp, squad[2].hp, gear[0][0],
           gear[0][1], gear[1][0], gear[1][1]);
    return 0;
}

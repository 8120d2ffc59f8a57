#pragma once

#include "examples/maze/maze.h"

void ghost_think(Actor *a, float dt);
void ghost_meet(Actor *a);
void ghosts_frighten(void);
void ghosts_alarm(void);
void ghosts_forget(void);

#ifndef CABINET_SCREEN_H
#define CABINET_SCREEN_H

#include "cabinet.h"

bool screen_open(const char *title);
// Returns false when the player has had enough.
bool screen_read(Stick *stick);
// Shows what was drawn, and returns the seconds since it last did.
float screen_show(void);
void screen_close(void);

#endif

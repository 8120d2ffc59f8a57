// Plays Doom through its own keyboard events and menus, as fast as it will go. DOOM_SCRIPT holds
// the steps, each a word and a number, and one is taken on each tic:
//
//   down KEY, up KEY  a key, by Doom's code for it
//   wait TICS         does nothing for a while
//   survive TICS      the same, but stops waiting when the player dies
//   ammo TYPE         gives the player one clip
//   exit 0            stands in for finding the map's exit
//   look 0            prints what is true now, for the test to compare with what was reported
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "d_event.h"
#include "d_loop.h"
#include "doomstat.h"
#include "g_game.h"
#include "i_system.h"
#include "p_local.h"

void __real_I_StartTic(void);
boolean P_GiveAmmo(player_t *player, ammotype_t ammo, int clips);

static int strongest(mobjtype_t type) {
    int health = 0;
    for (thinker_t *thinker = thinkercap.next; thinker != &thinkercap; thinker = thinker->next) {
        const mobj_t *thing = (mobj_t *)thinker;
        if (thinker->function.acv != (actionf_v)P_MobjThinker || thing->type != type) continue;
        if (thing->health > health) health = thing->health;
    }
    return health;
}

static void look(const player_t *player) {
    printf(
        "LOOK {\"demo\":%d,\"tics\":%d,\"x\":%d,\"y\":%d,\"health\":%d,\"kills\":%d,\"items\":%d,"
        "\"shells\":%d,\"imp\":%d}\n",
        demoplayback, leveltime, player->mo->x, player->mo->y, player->health, player->killcount,
        player->itemcount, player->ammo[am_shell], strongest(MT_TROOP));
}

void __wrap_I_StartTic(void) {
    static const char *script;
    static char step[16];
    static int number;
    if (!script) script = getenv("DOOM_SCRIPT");
    if (!script) {
        __real_I_StartTic();
        return;
    }
    singletics = nodrawers = true;
    if (strcmp(step, "wait") == 0 && --number > 0) return;
    if (strcmp(step, "survive") == 0 && --number > 0 && players[0].health > 0) return;

    int length;
    if (sscanf(script, "%15s %d%n", step, &number, &length) != 2) I_Error("The script ran out");
    script += length;
    if (strcmp(step, "down") == 0) D_PostEvent(&(event_t){ev_keydown, number, number, number});
    if (strcmp(step, "up") == 0) D_PostEvent(&(event_t){ev_keyup, number, 0, 0});
    if (strcmp(step, "ammo") == 0) P_GiveAmmo(&players[0], number, 1);
    if (strcmp(step, "exit") == 0) G_ExitLevel();
    if (strcmp(step, "look") == 0) look(&players[0]);
}

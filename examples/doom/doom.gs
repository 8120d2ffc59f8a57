// A playtest of Chocolate Doom. At its default values the game is unchanged.
//
// Heretic, Hexen and Strife share the source tree, and have functions of the same names, so every
// aspect is limited to Doom's folder.
game "doom";

// A round is one attempt at a map: from a new game, the map before, a death or a saved game, to the
// exit or a death. One that is left any other way has no outcome.
Aspect Rounds (Progress) in "src/doom/*" {
    var bool playing;      // a person is in a round
    var bool loading_demo;
    var bool title_demo;   // the map is one of the title screen's demos
    var int first_tic;     // of this attempt; a saved game starts part of the way in

    // The five lines of Doom's menu. "Hurt me plenty" is Normal. Each can be given its own values.
    difficulty Baby {}
    difficulty Easy {}
    difficulty Hard {}
    difficulty Nightmare {}

    // Doom sets `demoplayback` only after it has loaded a demo's first map.
    quiet DURING G_DoPlayDemo() {
        title_demo = !singledemo && !timingdemo;
        loading_demo = true;
        proceed();
        loading_demo = false;
    }

    // Every way into a map comes through here, before its monsters are made.
    quiet BEFORE P_SetupLevel(int episode, int map, /?, skill_t skill) {
        playing = !loading_demo && !demoplayback;
        first_tic = 0;
        if (playing) {
            title_demo = false;
            if (skill == sk_baby) session.difficulty = "Baby";
            if (skill == sk_easy) session.difficulty = "Easy";
            if (skill == sk_medium) session.difficulty = "Normal";
            if (skill == sk_hard) session.difficulty = "Hard";
            if (skill == sk_nightmare) session.difficulty = "Nightmare";
            if (gamemode == commercial) {
                round.begin((map < 10 ? "MAP0" : "MAP") + map);
            } else {
                round.begin("E" + episode + "M" + map);
            }
            round.record("from_save", 0);
        }
    }

    quiet AFTER P_UnArchivePlayers() {
        first_tic = leveltime;
        round.record("from_save", 1);
    }

    // Every way out of a map comes through one of these: the exit, a death, a new or saved game,
    // "End Game", and G_CheckDemoStatus, which Doom calls when it quits.
    quiet BEFORE G_DoCompleted(*) P_KillMobj G_DoNewGame G_DoLoadGame D_StartTitle G_CheckDemoStatus {
        if (playing) {
            round.seconds = (leveltime - first_tic) / TICRATE; // leaves out pauses and menus
            round.record("kills", players[consoleplayer].killcount);
            round.record("items", players[consoleplayer].itemcount);
            round.record("secrets", players[consoleplayer].secretcount);
            round.record("health", players[consoleplayer].health);
        }
    }

    // A win is as wide as the health left over.
    quiet BEFORE G_DoCompleted() {
        if (playing) round.end(true, min(players[consoleplayer].health / 100, 1));
        playing = false;
    }

    // A loss is as wide as the share of monsters left alive.
    quiet BEFORE P_KillMobj(mobj_t *source, mobj_t *target) {
        if (playing && target.player == &players[consoleplayer]) {
            report x = target.player.mo.x / FRACUNIT;
            report y = target.player.mo.y / FRACUNIT;
            report killer = source ? source.type : -1; // a mobjtype_t, or -1 for the map itself
            round.end(false, min(target.player.killcount / max(totalkills, 1), 1) - 1);
            playing = false;
        }
    }

    quiet BEFORE D_StartTitle() {
        round.abandon();
        playing = false;
    }
}

// The title screen's demos are recorded keys, which any change would throw off course. So each
// aspect below leaves them Doom's own values.

Aspect Combat (Health, Damage) in "src/doom/*" {
    /// Damage to the player, as a multiple of Doom's own.
    param float damage_taken = 1.0 range 0.125..8;
    /// Damage from the player to monsters, as a multiple of Doom's own.
    param float damage_dealt = 1.0 range 0.25..4;
    /// What stimpacks and medikits heal, as a multiple of Doom's own.
    param float healing = 1.0 range 0.25..4;

    // Doom deals 1,000 or more for a telefrag, which must always kill.
    quiet BEFORE P_DamageMobj(mobj_t *target, /?, mobj_t *source, int damage) {
        if (!title_demo && damage < 1000) {
            if (target.player) {
                damage = min(damage * damage_taken, 999);
            } else if (source && source.player) {
                damage = damage * damage_dealt;
            }
        }
        if (playing && target.player) {
            report health = target.player.health;
            report attacker = source ? source.type : -1;
        }
    }

    // A berserk pack gives 100, meaning full health.
    quiet BEFORE P_GiveBody(player_t *player, int num) {
        if (!title_demo && num < 100) num = num * healing;
        if (playing) report health = player.health;
    }
}

// This aspect and the next come after Rounds, so they see the values that the round began with.
Aspect Monsters (Enemies) in "src/doom/*" {
    /// A zombieman's health. A bullet takes 5 to 15.
    param int zombie_health = 20 range 1..200;
    /// A shotgun guy's health.
    param int shotgun_guy_health = 30 range 1..300;
    /// An imp's health.
    param int imp_health = 60 range 1..600;
    /// A demon's or spectre's health.
    param int demon_health = 150 range 10..1500;
    /// A cacodemon's health.
    param int cacodemon_health = 400 range 40..4000;
    /// A baron's health.
    param int baron_health = 1000 range 100..10000;
    /// An imp's fireball does one to eight times this.
    param int fireball_damage = 3 range 1..12;

    quiet BEFORE P_SetupLevel(*) {
        mobjinfo[MT_POSSESSED].spawnhealth = title_demo ? 20 : zombie_health;
        mobjinfo[MT_SHOTGUY].spawnhealth = title_demo ? 30 : shotgun_guy_health;
        mobjinfo[MT_TROOP].spawnhealth = title_demo ? 60 : imp_health;
        mobjinfo[MT_SERGEANT].spawnhealth = title_demo ? 150 : demon_health;
        mobjinfo[MT_SHADOWS].spawnhealth = title_demo ? 150 : demon_health;
        mobjinfo[MT_HEAD].spawnhealth = title_demo ? 400 : cacodemon_health;
        mobjinfo[MT_BRUISER].spawnhealth = title_demo ? 1000 : baron_health;
        mobjinfo[MT_TROOPSHOT].damage = title_demo ? 3 : fireball_damage;
    }
}

Aspect Ammunition (Rewards) in "src/doom/*" {
    /// Bullets in a clip. For each kind, a box holds five times as much and a weapon twice.
    param int clip_bullets = 10 range 1..50;
    /// Shells in a handful.
    param int clip_shells = 4 range 1..20;
    /// Charge in a cell.
    param int clip_cells = 20 range 1..100;
    /// Rockets in a single pickup.
    param int clip_rockets = 1 range 1..10;

    quiet BEFORE P_SetupLevel(*) {
        clipammo[am_clip] = title_demo ? 10 : clip_bullets;
        clipammo[am_shell] = title_demo ? 4 : clip_shells;
        clipammo[am_cell] = title_demo ? 20 : clip_cells;
        clipammo[am_misl] = title_demo ? 1 : clip_rockets;
    }
}

Aspect Goals (Progress) {
    /// Whatever their skill, players finish three attempts in five.
    goal win_rate = 0.6 per player, lowered by damage_taken;

    difficulty Baby { goal win_rate = 0.9; }
    difficulty Easy { goal win_rate = 0.8; }
    difficulty Hard { goal win_rate = 0.4; }
    difficulty Nightmare { goal win_rate = 0.2; }
}

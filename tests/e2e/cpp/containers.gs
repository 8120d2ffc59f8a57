Aspect Containers {
    param string slip = "sped";

    BEFORE change() {
        stats["speed"] = 2;
        stats.at("jump") += 2;
        stats_of()["jump"] *= 2;
        worn[Slot::Hand].damage++;
        waves["cave"][1] = 9;
        owned[1].damage = 6;
        show(stats["jump"] + " " + titles[7] + " " + worn.at(Slot::Hand).damage); // prints: 6 seven 11
        show(waves["cave"][1] + " " + owned[1].damage + " " + len(stats)); // prints: 9 6 2
        rack.at(1).damage = 20;
        rack.front().boost(2);
        spare->damage *= 2;
        show(rack.back().damage + " " + rack[0].damage + " " + spare.damage); // prints: 20 3 8

        held->damage = 5;
        held.boost(1);
        Weapon *plain = held;
        show(held.damage + " " + (*held).damage + " " + plain.damage); // prints: -1 6 6
        show(!held + " " + !dropped + " " + (dropped == null)); // prints: false true true
        show(find(true)->damage + " " + (find(false) != null)); // prints: 3 false
        ammo[1] += 1;
        racked[0] = racked[1];
        loot[40] = 3;
        show(ammo[1] + " " + racked[0].damage + " " + loot[40] + " " + len(ammo)); // prints: 7 8 3 2

        show(lanes[255] + " " + by_id[last_id]); // prints: 2 2
        keys.set(2, true);
        scores[1] += 1;
        show(keys[0] + " " + keys[1] + " " + keys[2] + " " + scores[1]); // prints: true false true 5

        hero.pace() = 4;
        nick() = nick() + "!";
        best() = bow;
        show(hero.pace() + " " + name + " " + axe.damage); // prints: 4 Wren! 3
    }

    BEFORE miss() {
        stats[slip] = 9; // fault: index
        stats.at(slip) = 9; // fault: index
        worn[Slot::Back].damage = 9; // fault: index
        waves[slip][0] = 9; // fault: index
        rack.at(2).damage = 9; // fault: index
        sold.back().damage = 9; // fault: index
        ammo[2] = 9; // fault: index
        ammo[-1] = 9; // fault: index
        loot[0] = 9; // fault: index
        lanes[256] = 9; // fault: index
        by_id[-1] = 9; // fault: index
        sold.pop_back(); // fault: index
        keys.set(4, true); // fault: index
        if (keys[4]) show("a fifth key"); // fault: index
        unscored[0] = 9; // fault: null
        dropped->damage = 9; // fault: null
        lost.value().damage = 9; // fault: null
        show("[" + titles[8] + "]"); // fault: index
        // prints: []
        show("" + stats[slip]); // fault: index
        // prints: 0
    }

    BEFORE look(Hero seen) {
        show(seen.pace() + " " + seen.bag[1]); // prints: 4 2
    }
    // prints: 2 1 1 2 6
}

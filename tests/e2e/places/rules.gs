Aspect Places {
    param int armour = 2;

    BEFORE set Worm.health(int value) called from shoot, poison* {
        report lost = this.health - value;
        if (value < this.health) value += armour;
    }
    DURING set score(int value) called from shoot { if (value < 3) proceed(); }
    BEFORE roll(int sides) called from spawn { sides /= 2; }
    AFTER roll(*) called from spawn { result += 100; }
    DURING abs(int n) called from spawn { n *= 2; return proceed() + 1; }
    BEFORE set(int n) { n += 1; }
}

using System;

class Worm
{
    public int health = 100;
}

static class Game
{
    static int score;

    static int roll(int sides) { return sides; }

    static int set(int n) { return n; }

    static void shoot(Worm worm)
    {
        worm.health -= 10;
        score++;
    }

    static void poison_all(Worm[] worms) { worms[0].health = worms[0].health - 5; }

    static void spawn(int n) { Console.WriteLine("{0} {1}", roll(12), Math.Abs(n)); }

    static void Main()
    {
        var worm = new Worm();
        for (int i = 0; i < 4; i++) shoot(worm);
        poison_all(new[] { worm });
        worm.health -= 1;
        spawn(-4);
        Console.WriteLine("{0} {1} {2} {3}", worm.health, score, roll(12), set(1));
    }
}

// A knight and an ogre trade blows, in three bouts.
using System;

class Knight
{
    public int Health { get; private set; } = 50;
    public void TakeDamage(string source, int points) => Health -= points;
}

static class Duel
{
    static Knight knight;

    static void StartBout(int bout)
    {
        knight = new Knight();
        Console.Write($"Bout {bout}: ");
    }

    static int OgreHealth(int bout) => 20 * bout;

    static bool Fight(int bout)
    {
        for (int ogre = OgreHealth(bout) - 10; ogre > 0 && knight.Health > 0; ogre -= 10)
            knight.TakeDamage("ogre", 11);
        return knight.Health > 0;
    }

    static void Main()
    {
        for (int bout = 1; bout <= 3; bout++)
        {
            StartBout(bout);
            bool won = Fight(bout);
            Console.WriteLine($"{(won ? "won" : "lost")} with {knight.Health}");
        }
    }
}

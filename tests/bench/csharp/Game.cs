// Times a call of each kind, and prints the least nanoseconds that it took in any round.
using System;
using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

static class Game
{
    const int Calls = 20000, Rounds = 300;

    [DllImport("./libempty.so")] static extern int empty(int amount, float angle);

    [MethodImpl(MethodImplOptions.NoInlining)] static int Plain(int amount, float angle) => amount;
    [MethodImpl(MethodImplOptions.NoInlining)] static int Native(int amount, float angle) => empty(amount, angle);
    [MethodImpl(MethodImplOptions.NoInlining)] static int Advised(int amount, float angle) => amount;

    static double Time(Func<int, float, int> call)
    {
        var watch = Stopwatch.StartNew();
        for (int i = 0; i < Calls; i++) call(i, 0.5f);
        return watch.Elapsed.TotalMilliseconds * 1e6 / Calls;
    }

    static void Main()
    {
        var calls = new Func<int, float, int>[] { Plain, Native, Advised };
        var least = new[] { 1e9, 1e9, 1e9 };
        for (int round = 0; round < Rounds; round++)
            for (int i = 0; i < calls.Length; i++) least[i] = Math.Min(least[i], Time(calls[i]));
        Console.WriteLine(string.Join(" ", least));
    }
}

using System.Collections.Generic;
using System.Threading.Tasks;

namespace Fleet.Ships
{
    partial class Ship
    {
        int fuel = 50;

        public void Refuel(ref int tank, int @base) { tank -= @base; fuel += @base; }

        public bool TryUnload(int hold, out int crates)
        {
            crates = hold < holds.Length ? holds[hold] : 0;
            return crates > 0;
        }

        public static int Sum(params int[] crates)
        {
            int sum = 0;
            foreach (int one in crates) sum += one;
            return sum;
        }

        public static T Heavier<T>(T a, T b, int tries) where T : Body { return tries > 1 ? b : a; }

        public IEnumerable<int> Salvo(int shots)
        {
            for (int i = 0; i < shots; i++) yield return i;
        }

        public async Task<int> Dock(int turns)
        {
            await Task.Yield();
            return turns;
        }

        public void Scuttle(int code) => Program.Show("scuttled " + code);
    }

    class Pool<T> where T : class
    {
        public readonly List<T> items = new List<T>();
        public int Add(T item, int copies)
        {
            while (copies-- > 0) items.Add(item);
            return items.Count;
        }
    }
}

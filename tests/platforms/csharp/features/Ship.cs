using System;
using System.Collections.Generic;

namespace Fleet.Ships
{
    public enum Rank : byte { Cadet, Captain }

    public struct Spot
    {
        public float x, y;
        public Spot(float x, float y) { this.x = x; this.y = y; }
        public void Slide(float by) { x += by; }
        public static Spot operator +(Spot a, Spot b) => new Spot(a.x + b.x, a.y + b.y);
    }

    public abstract class Body
    {
        protected int mass = 10;
        public virtual string Describe<T>(T thing) where T : IComparable => "body " + thing;
    }

    public partial class Ship : Body
    {
        int hull = 100;
        readonly int[] holds = { 1, 2, 3 };
        public List<Ship> escorts = new List<Ship>();
        public Spot spot;
        public Rank rank;
        public decimal Price = 1.5m;

        public Ship(int armour)
        {
            hull += armour;
        }

        public int Hull
        {
            get { return hull; }
            set
            {
                hull = value;
            }
        }
        public bool IsAfloat => hull > 0;
        public float Speed { get; set; } = 2;
        public int this[int hold] { get { return holds[hold]; } set { holds[hold] = value; } }

        public int Hit(int amount) => hull -= amount;
        public int Hit(float share, string by = "nobody") { return hull -= (int)(hull * share); }
        public override string Describe<T>(T thing) => "ship, " + base.Describe(thing);
    }
}

// The game's own numbers, as parameters: what tuning.c has woven code call.
partial struct GsRun
{
    static readonly bool[] noted = new bool[ParamCount];
    static readonly Generic.List<System.Action> kept = Shared("kept", new Generic.List<System.Action>());
    // The edition that was last written, and 1 while a thread is writing.
    static readonly long[] writing = Shared("writing", new long[2]);

    // A parameter's value, on its way to the type of the game's own number. With no agent, that
    // number stays.
    public struct Tuned
    {
        public bool Has;
        public long Whole;
        public double Real;

        [Inline] long Within(long own, long least, long most) => !Has ? own : Whole < least ? least : Whole > most ? most : Whole;
        [Inline] public sbyte Or(sbyte own) => (sbyte)Within(own, sbyte.MinValue, sbyte.MaxValue);
        [Inline] public byte Or(byte own) => (byte)Within(own, 0, byte.MaxValue);
        [Inline] public short Or(short own) => (short)Within(own, short.MinValue, short.MaxValue);
        [Inline] public ushort Or(ushort own) => (ushort)Within(own, 0, ushort.MaxValue);
        [Inline] public int Or(int own) => (int)Within(own, int.MinValue, int.MaxValue);
        [Inline] public uint Or(uint own) => (uint)Within(own, 0, uint.MaxValue);
        [Inline] public long Or(long own) => Has ? Whole : own;
        [Inline] public ulong Or(ulong own) => !Has || Whole == unchecked((long)own) ? own : Whole < 0 ? 0 : (ulong)Whole;
        [Inline] public float Or(float own) => Has ? (float)Real : own;
        [Inline] public double Or(double own) => Has ? Real : own;
        public decimal Or(decimal own) =>
            !Has || Real == (double)own ? own : (decimal)System.Math.Max(-7.9e28, System.Math.Min(Real, 7.9e28));
    }

    [Inline] bool Read(int param)
    {
        if (Edition() == 0) return false;
        if (!noted[param]) NoteRead(param);
        noted[param] = true;
        Refresh();
        return true;
    }

    [Inline] public static Tuned Int(int param, long cell = -1)
    {
        var run = Fresh();
        if (!run.Read(param)) return new Tuned();
        long value = cell < 0 ? run.ParamInt(param) : run.ParamInt(param, cell);
        return new Tuned { Has = true, Whole = value, Real = value };
    }

    [Inline] public static Tuned Float(int param, long cell = -1)
    {
        var run = Fresh();
        if (!run.Read(param)) return new Tuned();
        double value = cell < 0 ? run.ParamFloat(param) : run.ParamFloat(param, cell);
        double near = value < -9e18 ? -9e18 : value > 9e18 ? 9e18 : value;
        return new Tuned { Has = true, Whole = (long)(near < 0 ? near - 0.5 : near + 0.5), Real = value };
    }

    [Inline] public static T After<First, T>(First first, T value) => value;

    // Only a change is written, so what the game has made of a variable since is otherwise left.
    public static bool Keep<T>(System.Func<T> workOut, T first, System.Action<T> write)
    {
        T last = first;
        System.Action renew = () =>
        {
            try
            {
                T value = workOut();
                if (Equals(value, last)) return;
                last = value;
                write(value);
            }
            // The game may have emptied the table, or the new value may divide by zero.
            catch (System.Exception) { }
        };
        lock (kept) kept.Add(renew);
        renew();
        return true;
    }

    [Inline] public static bool Follow() => Edition() == writing[0] || RenewAll();

    // No lock is held while writing, since that may wait for another thread to set up a class.
    static bool RenewAll()
    {
        if (Interlocked.Exchange(ref writing[1], 1) != 0) return false;
        long edition = Edition();
        System.Action[] all;
        lock (kept) all = kept.ToArray();
        foreach (var renew in all) renew();
        Interlocked.Exchange(ref writing[0], edition);
        Interlocked.Exchange(ref writing[1], 0);
        return true;
    }
}

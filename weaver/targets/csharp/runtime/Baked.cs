// In place of Agent.cs, for a game that has no agent: the agent's rules for rounds, the session,
// vars and random(). What advice cannot read back, such as hits and faults, is not kept.
partial struct GsRun
{
    // The vars, and then these, are shared by every woven file of every assembly.
    const int Drawn = VarCount, Round = Drawn + 1, Open = Round + 1, Began = Open + 1, Seconds = Began + 1,
        HasSeconds = Seconds + 1, Row = HasSeconds + 1, NextRow = Row + 1, NumberCount = NextRow + 1;
    const int Playing = VarCount, NextPlaying = Playing + 1, TextCount = NextPlaying + 1;

    static readonly long[] numbers = Shared("numbers", FirstNumbers(), NumberCount);
    static readonly string[] texts = Shared("texts", FirstTexts(), TextCount);
    static readonly long loaded = Now();
    static readonly System.Array[][] rows = Rows();
    static readonly string[] difficulties = Difficulties();

    System.Array[] snapshot;

    static T[] Shared<T>(string what, T[] first, int count)
    {
        var domain = System.AppDomain.CurrentDomain;
        string key = "gamespect " + what + " " + Hash;
        System.Array.Resize(ref first, count);
        lock (domain)
        {
            if (domain.GetData(key) == null) domain.SetData(key, first);
            return (T[])domain.GetData(key);
        }
    }

    static long Now() => System.Diagnostics.Stopwatch.GetTimestamp();

    [Inline] public void Fault(int line, int kind) { }
    public void Transition(string pattern, long instance, string from, string to, double seconds) { }

    public void Refresh() => snapshot = rows[GetInt(Row)];
    public long ParamInt(int param, long cell = 0) => ((long[])snapshot[param])[cell];
    public double ParamFloat(int param, long cell = 0) => ((double[])snapshot[param])[cell];
    public string ParamText(int param, long cell = 0) => ((string[])snapshot[param])[cell];

    public long GetInt(int index) => Interlocked.Read(ref numbers[index]);
    public void SetInt(int index, long value) => Interlocked.Exchange(ref numbers[index], value);
    public void AddInt(int index, long amount) => Interlocked.Add(ref numbers[index], amount);
    public double GetFloat(int index) => FromBits(GetInt(index));
    public void SetFloat(int index, double value) => SetInt(index, Bits(value));
    public string GetText(int index) => texts[index];
    public void SetText(int index, string text) => texts[index] = text;
    public void AddFloat(int index, double amount)
    {
        long old;
        do old = GetInt(index);
        while (Interlocked.CompareExchange(ref numbers[index], Bits(FromBits(old) + amount), old) != old);
    }

    // SplitMix64, from 0.
    public double Random()
    {
        unchecked
        {
            ulong bits = (ulong)Interlocked.Increment(ref numbers[Drawn]) * 0x9e3779b97f4a7c15;
            bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
            bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
            return (long)((bits ^ bits >> 31) >> 11) / (double)(1L << 53);
        }
    }

    // A game that declares no rounds is one round, which is open from the start.
    bool IsOpen => GetInt(Open) == (HasRounds ? 1 : 0);
    public bool RoundActive() => HasRounds && IsOpen;
    public long RoundNumber() => GetInt(Round);

    public void RoundBegin(string label)
    {
        lock (numbers)
        {
            SetInt(Row, GetInt(NextRow));
            texts[Playing] = texts[NextPlaying];
            SetInt(Began, Now());
            SetInt(HasSeconds, 0);
            AddInt(Round, 1);
            SetInt(Open, 1);
        }
    }

    public void RoundClose(bool won = false, double margin = 0) => RoundCancel();
    public void RoundCancel()
    {
        lock (numbers)
        {
            SetFloat(Seconds, RoundSeconds());
            SetInt(Open, HasRounds ? 0 : 1);
        }
    }

    public double RoundSeconds()
    {
        lock (numbers)
        {
            if (!IsOpen || GetInt(HasSeconds) != 0) return GetFloat(Seconds);
            return (Now() - (HasRounds ? GetInt(Began) : loaded)) / (double)System.Diagnostics.Stopwatch.Frequency;
        }
    }

    public void RoundSetSeconds(double seconds)
    {
        lock (numbers)
        {
            if (!IsOpen || IsNaN(seconds) || double.IsInfinity(seconds)) return;
            SetFloat(Seconds, Max(0.0, seconds));
            SetInt(HasSeconds, 1);
        }
    }

    public string Player() => texts[Playing] ?? "player";
    public void SetPlayer(string name)
    {
        if (name == "") return;
        lock (numbers)
        {
            texts[NextPlaying] = name;
            if (!RoundActive()) texts[Playing] = name;
        }
    }

    public string Difficulty() => difficulties[GetInt(Row)];
    public bool SetDifficulty(string name)
    {
        int row = System.Array.FindIndex(difficulties, known => known.Equals(name, System.StringComparison.OrdinalIgnoreCase));
        if (row < 0) return false;
        lock (numbers)
        {
            SetInt(NextRow, row);
            if (!RoundActive()) SetInt(Row, row);
        }
        return true;
    }
}

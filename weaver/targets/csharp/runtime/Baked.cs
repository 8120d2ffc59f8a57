// In place of Agent.cs, for a game that has no agent: parameters, vars, a clock and a lock. What
// advice cannot read back, such as hits and faults, is not kept.
partial struct GsRun
{
    static readonly long[] numbers = Shared("numbers", FirstNumbers());
    static readonly string[] texts = Shared("texts", FirstTexts());
    static readonly long[] draws = Shared("draws", new long[1]);
    static readonly System.Diagnostics.Stopwatch clock = Shared("clock", System.Diagnostics.Stopwatch.StartNew());
    static readonly System.Array[][] rows = Rows();

    System.Array[] snapshot;

    [Inline] public void Fault(int line, int kind) { }
    public double Clock() => clock.Elapsed.TotalSeconds;
    public long Draw() => Interlocked.Increment(ref draws[0]);
    public bool SameName(string a, string b) => a.Equals(b, System.StringComparison.OrdinalIgnoreCase);
    public void Lock() => System.Threading.Monitor.Enter(numbers);
    public void Unlock() => System.Threading.Monitor.Exit(numbers);

    static long Edition() => Interlocked.Read(ref numbers[RowVar]) + 1;
    static void NoteRead(int param) { }

    public void Refresh() => snapshot = rows[GetInt(RowVar)];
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
}

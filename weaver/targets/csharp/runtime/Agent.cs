// One run of one piece of advice, and its way to the agent: see gamespect_abi.h.
//
// The weaver appends the files of this folder that it needs to each woven file, under a name of
// that file's own, so a project gains no file and no assembly needs another. They keep to C# 6,
// with no unsafe code and no reflection. No `using` may follow the game's text, so the weaver spells
// out System, Generic, IntPtr, Marshal, DllImport, Interlocked, Inline and Apart.
partial struct GsRun
{
    const string Agent = "gamespect";
    const int Abi = 1, Word = 8, TextSize = 256;

    // The gs_binding, and the two addresses that it starts with.
    static readonly IntPtr binding = Bind();
    static readonly IntPtr snapshots = binding == IntPtr.Zero ? binding : Marshal.ReadIntPtr(binding);
    static readonly IntPtr vars = binding == IntPtr.Zero ? binding : Marshal.ReadIntPtr(binding, IntPtr.Size);

    IntPtr snapshot;
    long ended;
    int site;

    // A copy that the game can find by name comes first. Failing that, loading a packed copy, or the
    // weaver's own, makes it known by that name.
    static void Find()
    {
        try { FindByName(); return; } catch (System.DllNotFoundException) { }
        try { FindPacked(); } catch (System.DllNotFoundException) { FindByPath(); }
    }

    // Mono looks for a library as it compiles the caller, and remembers a failure.
    [Apart] static IntPtr Register()
    {
        byte[] folder = System.Text.Encoding.UTF8.GetBytes(System.AppDomain.CurrentDomain.BaseDirectory + "\0");
        return gs_script_register(Abi, ToC(Aspects), ToC(Fragment), ToC(Game), folder);
    }

    static IntPtr Bind()
    {
        try
        {
            Find();
            return Register();
        }
        catch (System.TypeLoadException failure)
        {
            System.Console.Error.WriteLine("gamespect: " + File + " runs without its advice: cannot load " + failure.Message);
            return IntPtr.Zero;
        }
    }

    static byte[] ToC(string text)
    {
        var bytes = new byte[text.Length + 1];
        for (int i = 0; i < text.Length; i++) bytes[i] = unchecked((byte)text[i]);
        return bytes;
    }

    static string FromC(IntPtr text)
    {
        int length = 0;
        while (Marshal.ReadByte(text, length) != 0) length++;
        var bytes = new byte[length];
        Marshal.Copy(text, bytes, 0, length);
        return FromBytes(bytes);
    }

    [Inline] public bool Start(int number) { site = number; return binding != IntPtr.Zero; }
    public void Fault(int line, int kind) => gs_fault(binding, site, line, kind);
    public void Alert(int line, string text) => gs_advice_alert(binding, site, line, ToC(text));
    public void Transition(string pattern, long instance, string from, string to, double seconds) =>
        gs_transition(ToC(pattern), instance, ToC(from), ToC(to), seconds);

    // `first` starts a struct that holds a long for each of the hit's values.
    [Inline] public void Hit(ulong absent, ref long first, int count) => gs_script_hit(binding, site, absent, ref first, count);
    public void HitAny(ulong absent, ref long first) => gs_hit_any(binding, site, absent, ref first, ended);
    public void Release(long text) => Marshal.FreeHGlobal((IntPtr)text);
    public long Lend(string text)
    {
        IntPtr copy = Marshal.AllocHGlobal(text.Length + 1);
        Marshal.Copy(ToC(text), 0, copy, text.Length + 1);
        return (long)copy;
    }

    [Inline] public void Refresh() => snapshot = Marshal.ReadIntPtr(snapshots);
    [Inline] public long ParamInt(int param) => Marshal.ReadInt64(snapshot, param * Word);
    [Inline] public double ParamFloat(int param) => FromBits(ParamInt(param));
    public string ParamText(int param) => FromC((IntPtr)ParamInt(param));
    public long ParamInt(int param, long cell) => Marshal.ReadInt64((IntPtr)ParamInt(param), (int)cell * Word);
    public double ParamFloat(int param, long cell) => FromBits(ParamInt(param, cell));
    public string ParamText(int param, long cell) => FromC((IntPtr)ParamInt(param, cell));

    static IntPtr Var(int index) => Marshal.ReadIntPtr(vars, index * IntPtr.Size);
    public long GetInt(int index) => Marshal.ReadInt64(Var(index));
    public void SetInt(int index, long value) => Marshal.WriteInt64(Var(index), value);
    public void AddInt(int index, long amount) => gs_script_add_int(Var(index), amount);
    public double GetFloat(int index) => FromBits(GetInt(index));
    public void SetFloat(int index, double value) => SetInt(index, Bits(value));
    public void AddFloat(int index, double amount) => gs_script_add_float(Var(index), amount);
    public void SetText(int index, string text) => gs_var_set_text(binding, index, ToC(text));
    public string GetText(int index)
    {
        var bytes = new byte[TextSize];
        gs_var_text(binding, index, bytes);
        return FromBytes(bytes);
    }

    public double Random() => gs_random();
    public void BeginRound(string label) => gs_round_begin(ToC(label));
    public void Record(string name, bool value) => gs_round_record_bool(ToC(name), value ? 1 : 0);
    public void Record(string name, long value) => gs_round_record_int(ToC(name), value);
    public void Record(string name, long value, bool isUnsigned) =>
        gs_round_record_wide(ToC(name), value, isUnsigned ? 1 : 0);
    public void Record(string name, ulong value) => Record(name, unchecked((long)value), true);
    public void Record(string name, double value) => gs_round_record(ToC(name), value);
    public void Record(string name, string value) => gs_round_record_text(ToC(name), ToC(value));
    public void EndRound() => Ended(gs_round_close(-1, null));
    public void EndRound(bool won) => Ended(gs_round_close(won ? 1 : 0, null));
    public void EndRound(bool won, double margin) => Ended(gs_round_close(won ? 1 : 0, new[] { margin }));
    void Ended(long round) { if (ended == 0) ended = round; }
    public void CancelRound() => gs_round_cancel();
    public bool RoundActive() => gs_round_active() != 0;
    public long RoundNumber() => gs_round_number();
    public double RoundSeconds() => gs_round_seconds();
    public void SetRoundSeconds(double seconds) => gs_round_set_seconds(seconds);
    public string Player() => FromC(gs_player());
    public void SetPlayer(string name) => gs_set_player(ToC(name));
    public string Difficulty() => FromC(gs_difficulty());
    public bool SetDifficulty(string name) => gs_set_difficulty(ToC(name)) != 0;

    [DllImport(Agent, EntryPoint = "gs_round_number")] static extern long FindByName();
    [DllImport("gamespect-libs/libgamespect.so", EntryPoint = "gs_round_number")] static extern long FindPacked();
    [DllImport(AgentPath, EntryPoint = "gs_round_number")] static extern long FindByPath();
    [DllImport(Agent)] static extern IntPtr gs_script_register(int abi, byte[] aspects, byte[] fragment, byte[] game, byte[] folder);
    [DllImport(Agent)] static extern void gs_script_hit(IntPtr binding, int site, ulong absent, ref long values, int count);
    [DllImport(Agent)] static extern void gs_script_add_int(IntPtr place, long amount);
    [DllImport(Agent)] static extern void gs_script_add_float(IntPtr place, double amount);
    [DllImport(Agent)] static extern void gs_hit_any(IntPtr binding, int site, ulong absent, ref long values, long round);
    [DllImport(Agent)] static extern void gs_fault(IntPtr binding, int site, int line, int kind);
    [DllImport(Agent)] static extern void gs_advice_alert(IntPtr binding, int site, int line, byte[] text);
    [DllImport(Agent)] static extern void gs_var_text(IntPtr binding, int index, [System.Runtime.InteropServices.Out] byte[] text);
    [DllImport(Agent)] static extern void gs_var_set_text(IntPtr binding, int index, byte[] text);
    [DllImport(Agent)] static extern void gs_transition(byte[] pattern, long instance, byte[] from, byte[] to, double seconds);
    [DllImport(Agent)] static extern double gs_random();
    [DllImport(Agent)] static extern void gs_round_begin(byte[] label);
    [DllImport(Agent)] static extern void gs_round_record(byte[] name, double value);
    [DllImport(Agent)] static extern void gs_round_record_int(byte[] name, long value);
    [DllImport(Agent)] static extern void gs_round_record_wide(byte[] name, long value, int isUnsigned);
    [DllImport(Agent)] static extern void gs_round_record_bool(byte[] name, int value);
    [DllImport(Agent)] static extern void gs_round_record_text(byte[] name, byte[] value);
    [DllImport(Agent)] static extern long gs_round_close(int won, double[] margin);
    [DllImport(Agent)] static extern void gs_round_cancel();
    [DllImport(Agent)] static extern int gs_round_active();
    [DllImport(Agent)] static extern long gs_round_number();
    [DllImport(Agent)] static extern double gs_round_seconds();
    [DllImport(Agent)] static extern void gs_round_set_seconds(double seconds);
    [DllImport(Agent)] static extern IntPtr gs_player();
    [DllImport(Agent)] static extern IntPtr gs_difficulty();
    [DllImport(Agent)] static extern void gs_set_player(byte[] name);
    [DllImport(Agent)] static extern int gs_set_difficulty(byte[] name);
}

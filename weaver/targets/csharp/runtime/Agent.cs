// One run of one piece of advice, and its way to the agent: see gamespect_abi.h. The weaver adds
// a method for each direct service in services.def.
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

    // A number that changes with the parameters. It is 0 with no agent.
    [Inline] static long Edition() => binding == IntPtr.Zero ? 0 : (long)Marshal.ReadIntPtr(snapshots);
    static void NoteRead(int param) => gs_note_read(binding, param);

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

    public void RoundRecord(string name, bool value) => gs_round_record_bool(ToC(name), value ? 1 : 0);
    public void RoundRecord(string name, long value) => gs_round_record_int(ToC(name), value);
    public void RoundRecord(string name, long value, bool isUnsigned) =>
        gs_round_record_wide(ToC(name), value, isUnsigned ? 1 : 0);
    public void RoundRecord(string name, ulong value) => RoundRecord(name, unchecked((long)value), true);
    public void RoundRecord(string name, double value) => gs_round_record(ToC(name), value);
    public void RoundRecord(string name, string value) => gs_round_record_text(ToC(name), ToC(value));
    public void RoundClose() => Ended(gs_round_close(-1, null));
    public void RoundClose(bool won) => Ended(gs_round_close(won ? 1 : 0, null));
    public void RoundClose(bool won, double margin) => Ended(gs_round_close(won ? 1 : 0, new[] { margin }));
    void Ended(long round) { if (ended == 0) ended = round; }

    [DllImport(Agent, EntryPoint = "gs_round_number")] static extern long FindByName();
    [DllImport("gamespect-libs/libgamespect.so", EntryPoint = "gs_round_number")] static extern long FindPacked();
    [DllImport(AgentPath, EntryPoint = "gs_round_number")] static extern long FindByPath();
    [DllImport(Agent)] static extern IntPtr gs_script_register(int abi, byte[] aspects, byte[] fragment, byte[] game, byte[] folder);
    [DllImport(Agent)] static extern void gs_script_hit(IntPtr binding, int site, ulong absent, ref long values, int count);
    [DllImport(Agent)] static extern void gs_script_add_int(IntPtr place, long amount);
    [DllImport(Agent)] static extern void gs_script_add_float(IntPtr place, double amount);
    [DllImport(Agent)] static extern void gs_hit_any(IntPtr binding, int site, ulong absent, ref long values, long round);
    [DllImport(Agent)] static extern void gs_note_read(IntPtr binding, int param);
    [DllImport(Agent)] static extern void gs_fault(IntPtr binding, int site, int line, int kind);
    [DllImport(Agent)] static extern void gs_advice_alert(IntPtr binding, int site, int line, byte[] text);
    [DllImport(Agent)] static extern void gs_var_text(IntPtr binding, int index, [System.Runtime.InteropServices.Out] byte[] text);
    [DllImport(Agent)] static extern void gs_var_set_text(IntPtr binding, int index, byte[] text);
    [DllImport(Agent)] static extern void gs_round_record(byte[] name, double value);
    [DllImport(Agent)] static extern void gs_round_record_int(byte[] name, long value);
    [DllImport(Agent)] static extern void gs_round_record_wide(byte[] name, long value, int isUnsigned);
    [DllImport(Agent)] static extern void gs_round_record_bool(byte[] name, int value);
    [DllImport(Agent)] static extern void gs_round_record_text(byte[] name, byte[] value);
    [DllImport(Agent)] static extern long gs_round_close(int won, double[] margin);
}

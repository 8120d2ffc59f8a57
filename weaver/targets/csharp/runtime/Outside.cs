// For values whose types are declared outside the woven folder, as an engine's are. The weaver
// cannot see those types, so it leaves the compiler to choose among these overloads.
partial struct GsRun
{
    // An engine may have an object that it has destroyed equal null, as Unity does.
    public bool Exists<T>(T value) => value != null && (default(T) != null || !value.Equals(null));
    public bool IsSet<T>(T value) => typeof(T).IsPrimitive ? !value.Equals(default(T)) : Exists(value);
    public bool IsSet(bool value) => value;
    public bool IsSet(int value) => value != 0;
    public bool IsSet(float value) => value != 0;
    public double IfFloat(object value) => value is float || value is double || value is decimal ? Number(value) : 0;

    // `never` is null. It only carries the type of an expression that must not be evaluated.
    public T Zero<T>(T[] never) => default(T);

    public double Number(double value) => value;
    public double Number(bool value) => value ? 1 : 0;
    public double Number(object value)
    {
        if (value == null || value is string) throw new System.InvalidCastException();
        return System.Convert.ToDouble(value, System.Globalization.CultureInfo.InvariantCulture);
    }

    // The value as whichever of our types it is nearest to.
    public bool Plain(bool value) => value;
    public long Plain(long value) => value;
    public ulong Plain(ulong value) => value;
    public double Plain(double value) => value;
    public string Plain(string value) => FromGame(value);
    public double Plain(object value) => Number(value);
    public string Spell(bool value) => value ? "true" : "false";
    public string Spell(string value) => value;
    public string Spell(ulong value) => value.ToString(System.Globalization.CultureInfo.InvariantCulture);

    public string FromGame(object value) => FromGame((string)value);
    public long Count<T>(Generic.IReadOnlyCollection<T> items) => items.Count;
    public long Count(string text) => FromGame(text).Length;

    public float Store(int line, float[] never, double a) => (float)a;
    public double Store(int line, double[] never, double a) => a;
    public long Store(int line, long[] never, long a) => a;
    public ulong Store(int line, ulong[] never, long a) => (ulong)Fit(line, a, 0, long.MaxValue);
    public ulong Store(int line, ulong[] never, double a) =>
        a >= 9223372036854775808.0 ? unchecked((ulong)Fit(line, a - 18446744073709551616.0, long.MinValue, -1))
            : (ulong)Fit(line, a, 0, long.MaxValue);
    public ulong Store(int line, ulong[] never, long a, bool isUnsigned) =>
        isUnsigned ? unchecked((ulong)a) : Store(line, never, a);
    public long Store(int line, long[] never, long a, bool isUnsigned) => a;
    public T Store<T>(int line, T[] never, long a, bool isUnsigned) =>
        Store(line, never, isUnsigned ? unchecked((ulong)a) : (double)a);
    public int Store(int line, int[] never, double a) => (int)Fit(line, a, int.MinValue, int.MaxValue);
    public T Store<T>(int line, T[] never, double a)
    {
        if (typeof(T) == typeof(float) || typeof(T) == typeof(double))
            return (T)System.Convert.ChangeType(a, typeof(T));
        long whole = Fit(line, a, long.MinValue, long.MaxValue);
        return (T)(typeof(T).IsEnum ? System.Enum.ToObject(typeof(T), whole) : System.Convert.ChangeType(whole, typeof(T)));
    }

    public int FaultOf(System.Exception failure) =>
        failure is System.NullReferenceException ? NullFault
        : failure is System.OverflowException ? ClampFault
        : failure is System.IndexOutOfRangeException || failure is System.ArgumentOutOfRangeException ||
          failure is Generic.KeyNotFoundException ? IndexFault
        : TypeFault;
}

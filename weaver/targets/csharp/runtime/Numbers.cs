// Arithmetic that cannot throw, and gives the answers that woven C gives.
partial struct GsRun
{
    public const int DivideFault = 1, NullFault = 2, IndexFault = 3, NanFault = 4, ClampFault = 5,
        StepsFault = 6, DifficultyFault = 7, TypeFault = 8, StormFault = 9;

    [Inline] public long Bits(double a) => System.BitConverter.DoubleToInt64Bits(a);
    [Inline] public double FromBits(long bits) => System.BitConverter.Int64BitsToDouble(bits);
    [Inline] public bool IsNaN(double a) => a != a;

    public long Abs(long a) => a < 0 ? unchecked(-a) : a;
    public double Abs(double a) => FromBits(Bits(a) & long.MaxValue);
    public long Negate(long a) => unchecked(-a);
    public double Negate(double a) => FromBits(Bits(a) ^ long.MinValue);
    public long Min(long a, long b) => b < a ? b : a;
    public long Max(long a, long b) => b > a ? b : a;
    public double Min(double a, double b) => b < a ? b : a;
    public double Max(double a, double b) => b > a ? b : a;
    public double Floor(double a) => System.Math.Floor(a);
    public double Truncate(double a) => System.Math.Truncate(a);
    public double Sqrt(double a) => System.Math.Sqrt(a);
    public double Exp(double a) => System.Math.Exp(a);
    public double Log(double a) => System.Math.Log(a);

    // In these three cases C gives 1, and some versions of .NET a NaN.
    public double Pow(double a, double b) =>
        b == 0 || a == 1 || (a == -1 && double.IsInfinity(b)) ? 1 : System.Math.Pow(a, b);

    bool CanDivide(int line, bool notZero)
    {
        if (!notZero) Fault(line, DivideFault);
        return notZero;
    }

    // The lowest long over -1 throws, so that divisor never reaches the operator.
    public long Divide(int line, long a, long b) => !CanDivide(line, b != 0) ? 0 : b == -1 ? unchecked(-a) : a / b;
    public long Remainder(int line, long a, long b) => CanDivide(line, b != 0) && b != -1 ? a % b : 0;
    public double Divide(int line, double a, double b) => CanDivide(line, b != 0) ? a / b : 0;

    [Inline] public long Fit(int line, long a, long least, long most) =>
        a >= least && a <= most ? a : Clamped(line, a < least ? least : most);

    // To the nearest, with ties away from zero. It adds the double just below a half: a whole half
    // would carry that very double up to 1.
    public long Fit(int line, double a, long least, long most)
    {
        const double Limit = 9223372036854775808.0, AlmostHalf = 0.49999999999999994;
        if (a >= -Limit && a < Limit)
            return Fit(line, unchecked((long)(a < 0 ? a - AlmostHalf : a + AlmostHalf)), least, most);
        if (!IsNaN(a)) return Clamped(line, a < 0 ? least : most);
        Fault(line, NanFault);
        return 0;
    }

    public decimal FitDecimal(int line, double a) =>
        Abs(a) < 7.9e28 ? (decimal)a : Clamped(line, a < 0 ? -1 : 1) * decimal.MaxValue;

    long Clamped(int line, long end)
    {
        Fault(line, ClampFault);
        return end;
    }
}

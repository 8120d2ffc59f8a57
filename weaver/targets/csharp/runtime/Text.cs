// Advice's strings are UTF-8, as in every target, so each char of one holds a byte. Text that is all
// ASCII is the same either way, and passes to and from the game without a copy.
partial struct GsRun
{
    const int LongestText = 255, Precision = 14;

    static bool IsPlain(string text)
    {
        foreach (char c in text)
            if (c == 0 || c > 127) return false;
        return true;
    }

    // Up to the first NUL.
    static string FromBytes(byte[] bytes)
    {
        int length = System.Array.IndexOf(bytes, (byte)0);
        var chars = new char[length < 0 ? bytes.Length : length];
        for (int i = 0; i < chars.Length; i++) chars[i] = (char)bytes[i];
        return new string(chars);
    }

    static string Cut(string text) => text.Length > LongestText ? text.Substring(0, LongestText) : text;

    public string Join(string a, string b) => Cut(a + b);
    public string FromGame(string text) =>
        IsPlain(Cut(text)) ? Cut(text) : Cut(FromBytes(System.Text.Encoding.UTF8.GetBytes(text)));

    public string ToGame(string text)
    {
        if (IsPlain(text)) return text;
        var bytes = new byte[text.Length];
        for (int i = 0; i < bytes.Length; i++) bytes[i] = (byte)text[i];
        return System.Text.Encoding.UTF8.GetString(bytes);
    }

    public string Spell(long a) => a.ToString(System.Globalization.CultureInfo.InvariantCulture);

    // As C's "%.14g". The library's own formats round twice in some versions.
    public string Spell(double a)
    {
        if (IsNaN(a)) return "nan";
        if (Bits(a) < 0) return "-" + Spell(Negate(a));
        if (double.IsInfinity(a)) return "inf";
        if (a < 1e14 && a == Floor(a)) return Spell((long)a);
        int power;
        string digits = ExactDigits(Bits(a), out power).PadRight(Precision + 1, '0');
        long kept = long.Parse(digits.Substring(0, Precision), System.Globalization.CultureInfo.InvariantCulture);
        int pastHalf = string.CompareOrdinal(digits.Substring(Precision).TrimEnd('0'), "5");
        if (pastHalf > 0 || (pastHalf == 0 && kept % 2 == 1)) kept++;
        power += Spell(kept).Length - Precision;
        digits = Spell(kept).TrimEnd('0');
        if (power < -4 || power >= Precision)
            return WithPoint(digits, 1) + (power < 0 ? "e-" : "e+") + Spell(Abs((long)power)).PadLeft(2, '0');
        return power < 0 ? WithPoint(new string('0', -power) + digits, 1) : WithPoint(digits, power + 1);
    }

    static string WithPoint(string digits, int whole) =>
        digits.Length > whole ? digits.Insert(whole, ".") : digits.PadRight(whole, '0');

    // Every digit of a positive double, and the power of ten of the first. To halve a number is to
    // multiply it by five and move the point.
    static string ExactDigits(long bits, out int power)
    {
        const long One = 1L << 52;
        int twos = System.Math.Max((int)(bits >> 52), 1) - 1075;
        var digits = new Generic.List<char>();
        for (long rest = bits < One ? bits : bits % One + One; rest > 0; rest /= 10) digits.Add((char)('0' + rest % 10));
        for (int step = System.Math.Abs(twos); step > 0; step--)
        {
            int carry = 0;
            for (int i = 0; i < digits.Count; i++, carry /= 10)
            {
                carry += (digits[i] - '0') * (twos < 0 ? 5 : 2);
                digits[i] = (char)('0' + carry % 10);
            }
            if (carry > 0) digits.Add((char)('0' + carry));
        }
        power = digits.Count - 1 + System.Math.Min(twos, 0);
        digits.Reverse();
        return new string(digits.ToArray());
    }
}

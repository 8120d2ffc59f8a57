// The memos of `scale` and `carry`, which services.def describes. Each is its mark and what it keeps.
partial struct GsRun
{
    // Also the lock on them, and the owner of those that have none.
    static readonly System.Runtime.CompilerServices.ConditionalWeakTable<object, Generic.Dictionary<string, double[]>> memos =
        Shared("memos", new System.Runtime.CompilerServices.ConditionalWeakTable<object, Generic.Dictionary<string, double[]>>());

    // A struct arrives as a copy, which could never be known again.
    public double Recall(object owner, string key, double mark)
    {
        Generic.Dictionary<string, double[]> own;
        double[] memo;
        if (owner is System.ValueType) return double.NaN;
        lock (memos)
            return memos.TryGetValue(owner ?? memos, out own) && own.TryGetValue(key, out memo) && memo[0] == mark ? memo[1] : mark;
    }

    public void Remember(object owner, string key, double mark, double kept)
    {
        Generic.Dictionary<string, double[]> own;
        double[] memo;
        lock (memos)
        {
            if (!memos.TryGetValue(owner ?? memos, out own))
            {
                if (mark == kept) return;
                memos.Add(owner ?? memos, own = new Generic.Dictionary<string, double[]>());
            }
            if (!own.TryGetValue(key, out memo)) own[key] = memo = new double[2];
            memo[0] = mark;
            memo[1] = kept;
        }
    }
}

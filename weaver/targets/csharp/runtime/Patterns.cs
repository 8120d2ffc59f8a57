// Patterns' instances and messages, after the numbers of pattern_store.def. Every woven file of every
// assembly shares them, so they are made of the library's types alone. An instance is the number of
// its row of slots. A run of advice has one box, which is its own.
partial struct GsRun
{
    const int TheBox = -1;

    // Also the lock on all of these.
    static readonly Generic.List<long[]> slots = Shared("slots", new Generic.List<long[]> { null });
    static readonly Generic.Queue<long> spares = Shared("spares", new Generic.Queue<long>());
    static readonly Generic.Dictionary<long, long>[] byIdentity = Shared("by identity", Each<Generic.Dictionary<long, long>>());
    static readonly Generic.SortedDictionary<long, long>[] bySerial = Shared("by serial", Each<Generic.SortedDictionary<long, long>>());
    static readonly Generic.Dictionary<long, Generic.List<long[]>> waiting = Shared("waiting", new Generic.Dictionary<long, Generic.List<long[]>>());

    // An instance must not keep its object alive.
    static readonly System.Runtime.CompilerServices.ConditionalWeakTable<object, long[]> identities =
        Shared("identities", new System.Runtime.CompilerServices.ConditionalWeakTable<object, long[]>());
    static readonly Generic.Dictionary<long, System.WeakReference> objects = Shared("objects", new Generic.Dictionary<long, System.WeakReference>());

    const int Serials = 0, Identities = 1, SweepAt = 2, Delayed = 3, Collections = 4;
    static readonly long[] counts = Shared("counts", new long[5]);

    // A letter is a copy of the box, followed by the instance that it is for and that one's serial.
    long[] box;
    Generic.Queue<long[]> letters;

    static T[] Each<T>() where T : new()
    {
        var all = new T[PatternCount];
        for (int i = 0; i < all.Length; i++) all[i] = new T();
        return all;
    }

    [Inline] long[] SlotsOf(long row) => row == TheBox ? box : slots[(int)row];
    [Inline] public long SlotInt(long row, int slot) => SlotsOf(row)[slot];
    [Inline] public double SlotFloat(long row, int slot) => FromBits(SlotInt(row, slot));
    [Inline] public void PutInt(long row, int slot, long value) => SlotsOf(row)[slot] = value;
    [Inline] public void PutFloat(long row, int slot, double value) => PutInt(row, slot, Bits(value));

    public string SlotText(long row, int slot)
    {
        var bytes = new byte[LongestText];
        System.Buffer.BlockCopy(SlotsOf(row), slot * sizeof(long), bytes, 0, bytes.Length);
        return FromBytes(bytes);
    }

    public void PutText(long row, int slot, string text)
    {
        for (int i = 0; i <= text.Length; i++)
            System.Buffer.SetByte(SlotsOf(row), slot * sizeof(long) + i, i < text.Length ? (byte)text[i] : (byte)0);
    }

    // Negative, so that it is never taken for a number that a pattern uses as its object.
    public long Identity(object thing)
    {
        long[] known;
        if (thing == null) return 0;
        lock (slots)
        {
            if (identities.TryGetValue(thing, out known)) return known[0];
            if (objects.Count >= counts[SweepAt]) Sweep();
            long identity = long.MinValue + ++counts[Identities];
            identities.Add(thing, new[] { identity });
            objects[identity] = new System.WeakReference(thing);
            return identity;
        }
    }

    public object ObjectOf(long identity)
    {
        System.WeakReference found;
        lock (slots) return objects.TryGetValue(identity, out found) ? found.Target : null;
    }

    bool IsCollected(long identity) => objects.ContainsKey(identity) && !objects[identity].IsAlive;

    void Sweep()
    {
        foreach (long identity in new Generic.List<long>(objects.Keys))
        {
            if (!IsCollected(identity)) continue;
            objects.Remove(identity);
            foreach (var instances in byIdentity)
                if (instances.ContainsKey(identity)) EndInstance(instances[identity]);
        }
        counts[SweepAt] = objects.Count + System.Math.Min(objects.Count + 64, 4096);
    }

    // At a limit, it makes what room the collector has freed since the last time.
    void MakeRoom()
    {
        // Mono does not count a full collection among those of the youngest objects.
        long done = System.GC.CollectionCount(0) + System.GC.CollectionCount(System.GC.MaxGeneration);
        if (counts[Collections] == done) return;
        counts[Collections] = done;
        Sweep();
    }

    public long Instance(long pattern, long identity, long lookup, long width)
    {
        long row;
        lock (slots)
        {
            var instances = byIdentity[pattern];
            if (instances.TryGetValue(identity, out row) || lookup == LOOKUP_FIND) return row;
            if (instances.Count == PATTERN_MAX_INSTANCES) MakeRoom();
            if (instances.Count == PATTERN_MAX_INSTANCES) return 0;
            row = spares.Count > PATTERN_RESTING ? spares.Dequeue() : slots.Count;
            if (row == slots.Count) slots.Add(null);
            long[] own = slots[(int)row] = new long[width];
            own[SLOT_OBJECT] = identity;
            own[SLOT_PATTERN] = pattern;
            own[SLOT_SERIAL] = ++counts[Serials];
            return instances[identity] = bySerial[pattern][own[SLOT_SERIAL]] = row;
        }
    }

    public long Oldest(long pattern)
    {
        lock (slots)
            foreach (long row in bySerial[pattern].Values) return row;
        return 0;
    }

    public void EndInstance(long row)
    {
        lock (slots)
        {
            long[] own = SlotsOf(row);
            if (own[SLOT_STATE] < 0) return;
            byIdentity[own[SLOT_PATTERN]].Remove(own[SLOT_OBJECT]);
            bySerial[own[SLOT_PATTERN]].Remove(own[SLOT_SERIAL]);
            counts[Delayed] -= own[SLOT_DELAYED];
            waiting.Remove(row);
            spares.Enqueue(row);
            own[SLOT_OBJECT] = own[SLOT_SERIAL] = own[SLOT_DELAYED] = 0;
            own[SLOT_STATE] = STATE_ENDED;
        }
    }

    public long Box(long width)
    {
        box = new long[width];
        letters = new Generic.Queue<long[]>();
        return TheBox;
    }

    public void Drop(long row) { }

    bool PostOne(long row)
    {
        if (SlotInt(row, SLOT_STATE) < 0) return true;
        long[] letter = box;
        System.Array.Resize(ref letter, box.Length + 2);
        letter[box.Length] = row;
        letter[box.Length + 1] = SlotInt(row, SLOT_SERIAL);
        if (box[SLOT_DELAY] < 0)
        {
            if (letters.Count >= PATTERN_MAX_LETTERS) return false;
            letters.Enqueue(letter);
            return true;
        }
        if (!waiting.ContainsKey(row)) waiting[row] = new Generic.List<long[]>();
        var own = waiting[row];
        if (own.Count == PATTERN_MAX_WAITING || counts[Delayed] == PATTERN_MAX_LETTERS) return false;
        counts[Delayed]++;
        // Times are never negative, so their bits are in their order.
        long due = letter[SLOT_DELAY] = Bits(SlotFloat(row, SLOT_AGE) + SlotFloat(TheBox, SLOT_DELAY));
        own.Insert(own.FindLastIndex(other => other[SLOT_DELAY] <= due) + 1, letter);
        PutInt(row, SLOT_DELAYED, own.Count);
        return true;
    }

    public bool Post(long from, long pattern, long only)
    {
        lock (slots)
        {
            if (counts[Delayed] == PATTERN_MAX_LETTERS) MakeRoom();
            if (only != 0) return PostOne(only);
            foreach (long row in bySerial[pattern].Values)
                if (!IsCollected(SlotInt(row, SLOT_OBJECT)) && !PostOne(row)) return false;
            return true;
        }
    }

    public void Due(long to, long row, double time)
    {
        Generic.List<long[]> own;
        lock (slots)
        {
            if (!waiting.TryGetValue(row, out own)) return;
            for (; own.Count > 0 && FromBits(own[0][SLOT_DELAY]) <= time; own.RemoveAt(0)) letters.Enqueue(own[0]);
            counts[Delayed] -= SlotInt(row, SLOT_DELAYED) - own.Count;
            PutInt(row, SLOT_DELAYED, own.Count);
        }
    }

    public long Take(long from)
    {
        while (letters != null && letters.Count > 0)
        {
            long[] letter = letters.Dequeue();
            if (SlotInt(letter[box.Length], SLOT_SERIAL) != letter[box.Length + 1]) continue;
            System.Array.Copy(letter, box, box.Length);
            return letter[box.Length];
        }
        return 0;
    }
}

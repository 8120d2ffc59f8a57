// Keeps advice from running again while it is inside a call that it made to the game. A guard
// belongs to the advice and the thread, so every woven file of every assembly shares them.
partial struct GsRun
{
    [System.ThreadStatic] static bool[] guards;

    public static bool[] Guards => guards ?? FindGuards();

    static bool[] FindGuards()
    {
        var slot = System.Threading.Thread.GetNamedDataSlot("gamespect " + Hash);
        guards = (bool[])System.Threading.Thread.GetData(slot) ?? new bool[AdviceCount];
        System.Threading.Thread.SetData(slot, guards);
        return guards;
    }
}

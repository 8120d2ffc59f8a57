// What every woven file of every assembly has in common, which the first to ask for it makes.
partial struct GsRun
{
    static T Shared<T>(string what, T fresh)
    {
        var domain = System.AppDomain.CurrentDomain;
        string key = "gamespect " + what + " " + Hash;
        lock (domain)
        {
            if (domain.GetData(key) == null) domain.SetData(key, fresh);
            return (T)domain.GetData(key);
        }
    }
}

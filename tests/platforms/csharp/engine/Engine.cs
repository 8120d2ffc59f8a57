// A stand-in for the parts of Unity that Player.cs uses. It is compiled apart, so the weaver never
// sees it.
namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
    }

    public class Object
    {
        public bool destroyed;
        public string name = "hero";
        public override bool Equals(object other) => other == null ? destroyed : (object)this == other;
        public override int GetHashCode() => 0;
        public static void Destroy(Object doomed) { doomed.destroyed = true; }
    }

    public class Transform : Object
    {
        public Vector3 position { get; set; } = new Vector3(1, 2, 3);
        public Transform parent;
        public int childCount = 2;
    }

    public class MonoBehaviour : Object
    {
        public Transform transform { get; } = new Transform();
        public bool enabled { get; set; } = true;
    }

    public enum KeyCode { Space }
    public static class Input { public static bool GetKey(KeyCode key) => true; }
    public static class Time { public static float timeScale { get; set; } = 1; }
    public static class Mathf { public static float Max(float a, float b) => a > b ? a : b; }
    public static class Debug { public static void Log(object what) { System.Console.WriteLine(what); } }
}

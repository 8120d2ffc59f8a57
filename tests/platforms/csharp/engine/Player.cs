using System.Collections.Generic;
using UnityEngine;

public class Player : MonoBehaviour
{
    public Dictionary<string, int> ammo = new Dictionary<string, int> { { "bolt", 3 } };
    public Player rival;

    void Move(Vector3 step) { Debug.Log("moved " + step.y); }
    void Move(int tiles) { Debug.Log("moved " + tiles + " tiles"); }
    int Fire(string kind) { return 1; }

    static void Main()
    {
        var player = new Player { rival = new Player() };
        player.Move(new Vector3(0, 4, 0));
        player.Move(2);
        Debug.Log("fired " + player.Fire("bolt"));
        Debug.Log("fired " + player.Fire("rocket"));
    }
}

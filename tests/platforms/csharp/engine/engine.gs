// The comments give the game's whole output, in order.
Aspect Engine {
    BEFORE Move(Vector3 step) {
        step.y *= Mathf.Max(transform.position.y, 0.5);
        Time.timeScale = 0.25;
        Vector3 at = transform.position;
        at.x = 9;
        transform.position = at;
        report height = transform.position.y;
    } // moved 8
    BEFORE Move(int tiles) {
        if (Input.GetKey(KeyCode.Space) && enabled && transform.childCount == 2 && name == "hero")
            tiles = transform.position.x + UnityEngine.Time.timeScale * 4 + System.Math.Abs(-tiles);
        transform.childCount += 0.6;
        Destroy(rival);
        if (!rival && !transform.parent) Debug.Log("alone with " + transform.childCount); // alone with 3
        tiles += transform.parent.childCount;
    } // moved 12 tiles
    DURING Fire(string kind) { return ammo[kind] * 10; }
    AFTER Fire(*) {
        enabled = false;
        transform.childCount = 0;
        round.record("who", name);
        if (result > 1) Debug.Log(name + " " + enabled + " " + transform.childCount); // hero false 0
    } // fired 30
    // fired 1
}

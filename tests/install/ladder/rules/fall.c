int fall(int health, int height) { return health - height; }

// Pushed advice in games that make life hard for it, with the agent as users get it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Sandbox } from "../support/sandbox.js";

/** Gives what the game prints as it was built, and then with the edit. */
async function bothWays(context, { name = "game.c", source, built, edit, flags = [] }) {
  const aspect = (text) => `Aspect Rules { ${text} }`;
  const box = new Sandbox(context, {
    [name]: source,
    "rules.gs": aspect(built),
    "edit/rules.gs": aspect(edit),
  });
  const game = await box.weave("rules.gs", [name], {
    hot: true,
    flags: ["-O2", "-pthread", ...flags],
  });
  const before = await box.gamespect("play", "--", game);
  await box.gamespect("push", "edit");
  const after = await box.gamespect("play", "--", game);
  assert.equal(await box.sql("SELECT count(*) FROM alerts"), "0");
  return [before.trim(), after.trim()];
}

test("threads that come and go, each deep in recursion", async (context) => {
  const source = `#include <pthread.h>
    #include <stdio.h>
    long total;
    int depth(int n) { return n ? 1 + depth(n - 1) : 0; }
    void *work(void *unused) {
        for (int i = 0; i < 20; i++) __atomic_fetch_add(&total, depth(1000), __ATOMIC_RELAXED);
        return unused;
    }
    int main(void) {
        pthread_t threads[8];
        for (int wave = 0; wave < 3; wave++) {
            for (int i = 0; i < 8; i++) pthread_create(&threads[i], 0, work, 0);
            for (int i = 0; i < 8; i++) pthread_join(threads[i], 0);
        }
        printf("%ld", total);
    }`;
  const edit = "quiet DURING depth(int n) { return proceed() + 2; }";
  assert.deepEqual(
    await bothWays(context, { source, built: "quiet BEFORE depth(int n) {}", edit }),
    [String(3 * 8 * 20 * 1000), String(3 * 8 * 20 * (1000 + 2 * 1001))],
  );
});

const escapes = {
  "game.c": [
    "#include <setjmp.h>\njmp_buf out;",
    "longjmp(out, 1)",
    "if (!setjmp(out)) total += risky(i);",
  ],
  "game.cpp": ["", "throw n", "try { total += risky(i); } catch (int) {}"],
};

for (const [name, [head, leave, attempt]] of Object.entries(escapes))
  test(`${name}: proceed() is left by ${leave}, 50,000 times`, async (context) => {
    const source = `#include <stdio.h>
      ${head}
      long total, calls;
      int risky(int n) { calls++; if (n % 2) ${leave}; return 1; }
      int main(void) {
          for (volatile int i = 0; i < 100000; i++) { ${attempt} }
          printf("%ld of %ld", total, calls);
      }`;
    const [built, edit] = [
      "quiet BEFORE risky(int n) {}",
      "quiet DURING risky(int n) { return 3 * proceed(); }",
    ];
    assert.deepEqual(await bothWays(context, { name, source, built, edit, flags: ["-lstdc++"] }), [
      "50000 of 100000",
      "150000 of 100000",
    ]);
  });

const libraries = {
  "Lua 5.1": ["-I/usr/include/lua5.1", "-llua5.1"],
  "Lua 5.1, linked statically": ["-I/usr/include/lua5.1", "-rdynamic", "-l:liblua5.1.a", "-lm"],
  LuaJIT: ["-I/usr/include/luajit-2.1", "-lluajit-5.1"],
};

for (const [name, flags] of Object.entries(libraries))
  test(`a game with its own ${name}`, async (context) => {
    const source = `#include <lauxlib.h>
      #include <lualib.h>
      int hurt(int amount) { return amount; }
      static int call(lua_State *L) { lua_pushinteger(L, hurt(lua_tointeger(L, 1))); return 1; }
      int main(void) {
          lua_State *L = luaL_newstate();
          luaL_openlibs(L);
          lua_register(L, "hurt", call);
          return luaL_dostring(L, "io.write(_VERSION, ' ', hurt(7))");
      }`;
    const edit = "BEFORE hurt(int amount) { amount = amount << 2; }";
    assert.deepEqual(
      await bothWays(context, { source, built: "BEFORE hurt(int amount);", edit, flags }),
      ["Lua 5.1 7", "Lua 5.1 28"],
    );
  });

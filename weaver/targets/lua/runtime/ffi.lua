-- The agent for LuaJIT, through its FFI so that advice stays in compiled traces. module.c gives Lua
-- 5.4 the same functions. A type is a letter: b, i, f or s, or v for no result.
local unit, lua, ffi, folders = ...

local ipairs, pcall, tonumber, type = lua.ipairs, lua.pcall, lua.tonumber, lua.type
local find, format, gsub, sub = lua.string.find, lua.string.format, lua.string.gsub, lua.string.sub

if not lua.load then lua.error("the game's Lua has no load", 0) end
if not pcall(ffi.typeof, "gs_lua_binding") then
  ffi.cdef([[
    typedef union gs_lua_value {
      int64_t i; double f; const char *s; union gs_lua_value *cells;
    } gs_lua_value;
    typedef struct { gs_lua_value **params, **vars; } gs_lua_binding;
    gs_lua_binding *gs_script_register(int, const char *, const char *, const char *, const char *);
    void gs_script_hit(gs_lua_binding *, unsigned, uint64_t, gs_lua_value *, unsigned);
    void gs_hit_any(gs_lua_binding *, unsigned, uint64_t, gs_lua_value *, int64_t);
    void gs_script_add_int(gs_lua_value *, int64_t);
    void gs_script_add_float(gs_lua_value *, double);
    const char *gs_script_pushed(gs_lua_binding *, unsigned);
    void gs_var_text(gs_lua_binding *, unsigned, char *);
    void gs_var_set_text(gs_lua_binding *, unsigned, const char *);
    void gs_note_read(gs_lua_binding *, unsigned);
    void gs_fault(gs_lua_binding *, unsigned, unsigned, int);
    void gs_advice_alert(gs_lua_binding *, unsigned, unsigned, const char *);
    void gs_round_record(const char *, double);
    void gs_round_record_int(const char *, int64_t);
    void gs_round_record_bool(const char *, int);
    void gs_round_record_text(const char *, const char *);
    int64_t gs_round_close(int, const double *);
  ]])
  local types = { v = "void", b = "int", i = "int64_t", f = "double", s = "const char *" }
  for name, letters in lua.next, unit.services do
    local list = gsub(sub(letters, 2), ".", function(letter) return "," .. types[letter] end)
    ffi.cdef(format("%s gs_%s(%s);", types[sub(letters, 1, 1)], name, sub(list, 2)))
  end
end

local found, C
for _, folder in ipairs(folders) do
  if not found then found, C = pcall(ffi.load, folder .. "libgamespect.so") end
end
if not found then lua.error(C, 0) end
local binding = C.gs_script_register(unit.abi, unit.aspects, unit.fragment, unit.game, unit.folder)
if binding == nil then return nil end

local agent = {}
local conversions = { b = function(value) return value ~= 0 end, i = tonumber, s = ffi.string }
for name, letters in lua.next, unit.services do
  local call, convert = C["gs_" .. name], conversions[sub(letters, 1, 1)]
  agent[name] = convert and function(...) return convert(call(...)) end or call
end

function agent.note_read(param) C.gs_note_read(binding, param) end
function agent.fault(site, line, kind) C.gs_fault(binding, site, line, kind) end
function agent.alert(site, line, text) C.gs_advice_alert(binding, site, line, text) end

agent.pushed_text = ffi.string
function agent.pushed(join)
  local text = C.gs_script_pushed(binding, join)
  if text ~= nil then return text end
end

local records = { b = "_bool", i = "_int", f = "", s = "_text" }
function agent.round_record(name, value, letter)
  C["gs_round_record" .. records[letter]](name, value)
end

function agent.round_close(won, margin)
  if won == nil then won = -1 end
  return tonumber(C.gs_round_close(won, margin and ffi.new("double[1]", margin)))
end

local function read(value, letter)
  if letter == "f" then return value.f end
  if letter == "i" then return tonumber(value.i) end
  if letter == "b" then return value.i ~= 0 end
  return ffi.string(value.s)
end

local current, seen, params = binding.params, nil, nil

local function read_params()
  seen, params = current[0], {}
  for index, param in ipairs(unit.params) do
    local value, cells = seen[index - 1], {}
    for cell = 0, (param.cells or 0) - 1 do
      cells[cell] = read(value.cells[cell], param.type)
    end
    params[param.name] = param.cells and cells or read(value, param.type)
  end
end

read_params()
function agent.params()
  if current[0] ~= seen then read_params() end
  return params
end

local vars, text = binding.vars, ffi.new("char[256]")

function agent.get(var, letter)
  if letter ~= "s" then return read(vars[var], letter) end
  C.gs_var_text(binding, var, text)
  return ffi.string(text)
end

function agent.set(var, letter, value)
  if letter == "s" then return C.gs_var_set_text(binding, var, value) end
  vars[var][letter == "f" and "f" or "i"] = value
end

function agent.add(var, letter, amount)
  if letter == "f" then return C.gs_script_add_float(vars[var], amount) end
  C.gs_script_add_int(vars[var], amount)
end

-- A site's function is compiled for its own types, which leaves a trace nothing to decide. It takes
-- the values, and then the number of a round that the advice ended.
local stores = {
  b = "if type(v$) == 'boolean' then values[$].i = v$",
  i = "if v$ then values[$].i = v$",
  f = "if type(v$) == 'number' or type(v$) == 'boolean' then values[$].f = v$",
  s = "if v$ then values[$].s = v$",
}
local values = ffi.new("gs_lua_value[64]")

for index, letters in ipairs(unit.sites) do
  local names, body = "", ""
  for at = 0, #letters - 1 do
    local store = stores[sub(letters, at + 1, at + 1)] .. " else absent = absent + 2ULL ^ $ end "
    names, body = names .. "v" .. at .. ", ", body .. gsub(store, "%$", at)
  end
  local source = format([[
    local C, binding, values, type = ...
    local site, count, has_text = %d, %d, %s
    return function(%s round)
      local absent = 0 %s
      if round or has_text then C.gs_hit_any(binding, site, absent, values, round or 0) return end
      C.gs_script_hit(binding, site, absent, values, count)
    end]], index - 1, #letters, find(letters, "s") ~= nil, names, body)
  agent["hit" .. index - 1] = lua.load(source)(C, binding, values, type)
end

return agent

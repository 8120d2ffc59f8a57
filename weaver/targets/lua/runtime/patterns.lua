-- Patterns' instances and messages, after the numbers of pattern_store.def. An instance or a box is
-- a table of its slots, and 0 when there is none.
local run, shared, lua = ...

local next, type, with_metatable = lua.next, lua.type, lua.with_metatable
local insert, remove = lua.table.insert, lua.table.remove

local WEAK_VALUES = { __mode = "v" }

-- `canary` holds a table that nothing else does, so it is empty once the collector has run.
shared.patterns = shared.patterns or {
  serial = 0,
  delayed = 0,
  all = {},
  handles = with_metatable({}, { __mode = "k" }),
  canary = with_metatable({}, WEAK_VALUES),
}
local patterns, handles = shared.patterns, shared.patterns.handles

local zeros = { b = false, i = 0, f = 0.0, s = "" }
function run.slot(row, index, letter) return row[index] or zeros[letter] end
function run.set_slot(row, index, _, value) row[index] = value end

-- An instance must not keep its object alive, so it knows it by a weak handle.
function run.identity(object)
  local kind = type(object)
  if not object or object ~= object then return 0 end
  if kind == "number" or kind == "string" or kind == "boolean" then return object end
  handles[object] = handles[object] or with_metatable({ object }, WEAK_VALUES)
  return handles[object]
end

function run.object(identity)
  if type(identity) == "table" then return identity[1] end
  return identity ~= 0 and identity or nil
end

-- A pattern's instances are a ring, from the oldest to the newest, that passes through the pattern.
local function pattern_at(index)
  local pattern = patterns.all[index]
  if pattern then return pattern end
  pattern = { instances = {}, count = 0, sweep_at = 64 }
  pattern.newer, pattern.older, patterns.all[index] = pattern, pattern, pattern
  return pattern
end

function run.end_instance(instance)
  if instance[SLOT_STATE] == STATE_ENDED then return end
  local pattern = patterns.all[instance[SLOT_PATTERN]]
  instance.older.newer, instance.newer.older = instance.newer, instance.older
  pattern.instances[instance[SLOT_OBJECT]], pattern.count = nil, pattern.count - 1
  patterns.delayed = patterns.delayed - #(instance.waiting or "")
  instance[SLOT_OBJECT], instance[SLOT_STATE] = 0, STATE_ENDED
  instance[SLOT_DELAYED], instance.waiting = 0, nil
end

local function is_collected(instance)
  return type(instance[SLOT_OBJECT]) == "table" and not instance[SLOT_OBJECT][1]
end

local function sweep(pattern)
  for _, instance in next, pattern.instances do
    if is_collected(instance) then run.end_instance(instance) end
  end
  pattern.sweep_at = 2 * pattern.count + 64
end

-- At a limit, it makes what room the collector has freed since the last time.
local function make_room()
  if patterns.canary[1] then return end
  patterns.canary[1] = {}
  for _, pattern in next, patterns.all do sweep(pattern) end
end

function run.instance(index, identity, lookup)
  local pattern = pattern_at(index)
  local instance = pattern.instances[identity]
  if instance or lookup == LOOKUP_FIND then return instance or 0 end
  if pattern.count >= pattern.sweep_at then sweep(pattern) end
  if pattern.count == PATTERN_MAX_INSTANCES then make_room() end
  if pattern.count == PATTERN_MAX_INSTANCES then return 0 end
  patterns.serial, pattern.count = patterns.serial + 1, pattern.count + 1
  instance = { [SLOT_OBJECT] = identity, [SLOT_PATTERN] = index, [SLOT_SERIAL] = patterns.serial }
  instance.older, instance.newer = pattern.older, pattern
  pattern.older.newer, pattern.older, pattern.instances[identity] = instance, instance, instance
  return instance
end

function run.oldest(index)
  local pattern = pattern_at(index)
  return pattern.newer ~= pattern and pattern.newer or 0
end

function run.box(slots) return { slots = slots, queue = {}, first = 1, last = 0 } end
function run.drop() end

local function copy(to, from, slots)
  for index = 0, slots - 1 do
    to[index] = from[index]
  end
  return to
end

local function enqueue(box, letter)
  box.last = box.last + 1
  box.queue[box.last] = letter
end

local function post_one(box, instance)
  local letter = copy({ to = instance }, box, box.slots)
  if box[SLOT_DELAY] < 0 then
    if box.last - box.first + 1 >= PATTERN_MAX_LETTERS then return false end
    enqueue(box, letter)
    return true
  end
  local waiting = instance.waiting or {}
  if #waiting == PATTERN_MAX_WAITING then return false end
  if patterns.delayed == PATTERN_MAX_LETTERS then return false end
  patterns.delayed = patterns.delayed + 1
  letter[SLOT_DELAY] = (instance[SLOT_AGE] or 0.0) + box[SLOT_DELAY]
  local at = #waiting
  while at > 0 and waiting[at][SLOT_DELAY] > letter[SLOT_DELAY] do
    at = at - 1
  end
  insert(waiting, at + 1, letter)
  instance.waiting, instance[SLOT_DELAYED] = waiting, 1
  return true
end

function run.post(box, index, only)
  if patterns.delayed == PATTERN_MAX_LETTERS then make_room() end
  if only ~= 0 then return only[SLOT_STATE] == STATE_ENDED or post_one(box, only) end
  local pattern = pattern_at(index)
  local instance = pattern.newer
  while instance ~= pattern do
    if not is_collected(instance) and not post_one(box, instance) then return false end
    instance = instance.newer
  end
  return true
end

function run.due(box, instance, time)
  local waiting = instance.waiting
  while waiting and waiting[1] and waiting[1][SLOT_DELAY] <= time do
    enqueue(box, remove(waiting, 1))
    patterns.delayed = patterns.delayed - 1
  end
  instance[SLOT_DELAYED] = waiting and #waiting or 0
end

function run.take(box)
  while box.first <= box.last do
    local letter = box.queue[box.first]
    box.queue[box.first], box.first = nil, box.first + 1
    if letter.to[SLOT_STATE] ~= STATE_ENDED then
      copy(box, letter, box.slots)
      return letter.to
    end
  end
  return 0
end

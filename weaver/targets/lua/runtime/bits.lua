-- The operations on whole numbers for which the two Luas share no syntax. Where a host has taken
-- `load` away, they are worked out bit by bit.
local lua = ...

local load, bit, next, tonumber, floor = lua.load, lua.bit, lua.next, lua.tonumber, lua.math.floor
local bits = {}

if load and lua.math.type then
  for name, mark in next, { bit_and = "&", bit_or = "|", bit_xor = "~", shift_left = "<<" } do
    bits[name] = load("local a, b = ... return a " .. mark .. " b")
  end
  bits.shift_right = load("local a, b = ... return a < 0 and ~(~a >> b) or a >> b")
  bits.exact_quotient = load("local a, b = ... return a // b")
  return bits
end

-- `b` divides `a`. A float's quotient is near, and what it leaves over is exact.
function bits.exact_quotient(a, b)
  if not lua.math.type then return a / b + 0 end
  if b == 1 or b == -1 then return a * b end
  local near = floor(a / b + 0.5)
  return near + floor((a - near * b) / b + 0.5)
end

local wide_zero = bit and load and load("return 0LL")
if wide_zero then
  local zero = wide_zero()
  local own = { bit_and = bit.band, bit_or = bit.bor, bit_xor = bit.bxor, shift_left = bit.lshift }
  own.shift_right = bit.arshift
  for name, operation in next, own do
    bits[name] = function(a, b) return tonumber(operation(zero + a, b)) end
  end
  return bits
end

local function half(a) return bits.exact_quotient(a - a % 2, 2) end

-- `keeps` says for how many ones, of two bits, the result has a one.
local function bitwise(keeps)
  return function(a, b)
    local sum, weight = 0, 1
    while a ~= 0 and a ~= -1 or b ~= 0 and b ~= -1 do
      if keeps[a % 2 + b % 2] then sum = sum + weight end
      a, b, weight = half(a), half(b), weight * 2
    end
    return keeps[-a - b] and sum - weight or sum
  end
end
bits.bit_and, bits.bit_or = bitwise({ false, true }), bitwise({ true, true })
bits.bit_xor = bitwise({ true, false })

function bits.shift_left(a, count)
  for _ = 1, count do a = a * 2 end
  return a
end

function bits.shift_right(a, count)
  for _ = 1, count do a = half(a) end
  return a
end

return bits

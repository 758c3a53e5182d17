-- Reads the lines of the generator's --layout, and prints them with LuaJIT's own numbers.
local ffi = require("ffi")
require("lockstep")

for line in io.lines() do
    local name = line:match("^%S+")
    local struct, field = name:match("^(.*)%.(.*)$")
    print(name .. " " .. tostring(field and ffi.offsetof(struct, field) or ffi.sizeof(name)))
end

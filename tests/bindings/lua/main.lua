-- Runs the tests. It takes LuaUnit's flags, such as `-p PATTERN`.
local lu = require("luaunit")
local support = require("support")

-- LuaUnit looks for suites among the globals.
for name in ("coverage values remap solo match transport misuse"):gmatch("%S+") do
    local suite = require("test_" .. name)
    suite.tearDown = support.close_all
    _G["test_" .. name] = suite
end
-- Closing the state runs the finalisers, which must be safe at exit too.
os.exit(lu.LuaUnit.run() == 0, true)

-- Keep this file beside the lockstep folder. Plain LuaJIT does not look for ./lockstep/init.lua.
return require((...) .. ".init")

rockspec_format = "3.0"
package = "lockstep"
version = "dev-1"
-- Install it with `luarocks make` in this folder, which fetches nothing.
source = { url = "file://." }
description = {
    summary = "Peer-to-peer lockstep networking for games, for LuaJIT and LÖVE",
    detailed = "It needs LuaJIT, as it calls the lockstep C library through the FFI.",
}
dependencies = { "lua == 5.1" }
build = {
    type = "builtin",
    copy_directories = {},
    modules = {
        ["lockstep"] = "lockstep.lua",
        ["lockstep.init"] = "lockstep/init.lua",
        ["lockstep.browser"] = "lockstep/browser.lua",
        ["lockstep.check"] = "lockstep/check.lua",
        ["lockstep.events"] = "lockstep/events.lua",
        ["lockstep.handles"] = "lockstep/handles.lua",
        ["lockstep.library"] = "lockstep/library.lua",
        ["lockstep.memory"] = "lockstep/memory.lua",
        ["lockstep.names"] = "lockstep/names.lua",
        ["lockstep.options"] = "lockstep/options.lua",
        ["lockstep.raw"] = "lockstep/raw.lua",
        ["lockstep.read"] = "lockstep/read.lua",
        ["lockstep.remap"] = "lockstep/remap.lua",
        ["lockstep.session.content"] = "lockstep/session/content.lua",
        ["lockstep.session.core"] = "lockstep/session/core.lua",
        ["lockstep.session.files"] = "lockstep/session/files.lua",
        ["lockstep.session.ids"] = "lockstep/session/ids.lua",
        ["lockstep.session.lobby"] = "lockstep/session/lobby.lua",
        ["lockstep.session.queries"] = "lockstep/session/queries.lua",
        ["lockstep.session.state"] = "lockstep/session/state.lua",
        ["lockstep.session.turns"] = "lockstep/session/turns.lua",
        ["lockstep.transport"] = "lockstep/transport.lua",
    },
}

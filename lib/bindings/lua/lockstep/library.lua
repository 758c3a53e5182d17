-- Finds and loads the native library, and gives its FFI namespace.
local ffi = require("ffi")
local raw = require((...):match("^(.*%.)") .. "raw")

local FILES = { Windows = "lockstep.dll", OSX = "liblockstep.dylib" }
local FILE = FILES[ffi.os] or "liblockstep.so"
-- A system with no development files has the library only under its major version.
local INSTALLED = FILES[ffi.os] or FILE .. "." .. raw.version:match("^%d+")

---@return string[] paths In the order in which they are tried.
local function places()
    local chosen = os.getenv("LOCKSTEP_LIBRARY")
    if chosen and chosen ~= "" then
        return { chosen }
    end
    local folder = debug.getinfo(1, "S").source:match("^@(.*[/\\])") or ""
    local bundled = ("%snative/%s-%s/%s"):format(folder, ffi.os:lower(), ffi.arch, FILE)
    local filesystem = package.loaded["love.filesystem"]
    if not filesystem then
        return { bundled, INSTALLED }
    end
    -- LÖVE's paths start at the game, and a library cannot be loaded from inside an archive.
    local paths = { filesystem.getSourceBaseDirectory() .. "/" .. FILE, INSTALLED }
    local game = filesystem.getRealDirectory(bundled)
    if game then
        table.insert(paths, 1, game .. "/" .. bundled)
    elseif not filesystem.getRealDirectory(folder .. "library.lua") then
        table.insert(paths, 1, bundled)
    end
    return paths
end

---@param version string
---@return integer major, integer rest
local function rank(version)
    local major, minor, patch = version:match("^(%d+)%.(%d+)%.(%d+)")
    return tonumber(major), major and minor * 1e6 + patch
end

---@param library ffi.namespace*
---@param path string
local function check_version(library, path)
    local found = ffi.string(library.lstep_version())
    local major, rest = rank(found)
    local own_major, own_rest = rank(raw.version)
    if major ~= own_major or rest < own_rest then
        local text = "lockstep: %s is version %s, and this binding needs %s or a later %d.x"
        error(text:format(path, found, raw.version, own_major), 0)
    end
end

local failures = {}
for _, path in ipairs(places()) do
    local loaded, library = pcall(ffi.load, path)
    if loaded then
        check_version(library, path)
        return library
    end
    failures[#failures + 1] = library
end
local text = "lockstep: cannot load %s for %s %s. Put it beside the game, or name it in "
    .. "LOCKSTEP_LIBRARY.\n\t%s"
error(text:format(FILE, ffi.os, ffi.arch, table.concat(failures, "\n\t")), 0)

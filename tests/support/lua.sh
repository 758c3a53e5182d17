# What the Lua binding's tests, example and benchmark share.
# shellcheck shell=bash

LUA_ROOT=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
# shellcheck source=tests/support/packages.sh
source "$LUA_ROOT/tests/support/packages.sh"

# use_lua_binding BUILD lets LuaJIT and LÖVE find the checkout's binding, and BUILD's library.
use_lua_binding() {
    LOCKSTEP_LIBRARY=$(realpath "$1/lib/liblockstep.so")
    LUA_PATH="$LUA_ROOT/lib/bindings/lua/?.lua;$LUA_ROOT/lib/bindings/lua/?/init.lua;;"
    export LOCKSTEP_LIBRARY LUA_PATH
}

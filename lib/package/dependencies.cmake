# Finds the libraries that lockstep links: for our own build, and for users of lockstep::static.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(LOCKSTEP_SYSTEM REQUIRED IMPORTED_TARGET libenet libsodium libzstd)
# msgpack-c took that name at version 6.
pkg_search_module(LOCKSTEP_MSGPACK REQUIRED IMPORTED_TARGET msgpack-c msgpack)
# Debian 13's msgpack-c.pc says -Iinclude, and CMake refuses a relative path there.
list(FILTER LOCKSTEP_MSGPACK_INCLUDE_DIRS EXCLUDE REGEX "^include$")
set_property(TARGET PkgConfig::LOCKSTEP_MSGPACK
  PROPERTY INTERFACE_INCLUDE_DIRECTORIES ${LOCKSTEP_MSGPACK_INCLUDE_DIRS})
set(LOCKSTEP_DEPENDENCIES PkgConfig::LOCKSTEP_SYSTEM PkgConfig::LOCKSTEP_MSGPACK Threads::Threads)

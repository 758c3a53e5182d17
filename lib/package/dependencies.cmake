# Finds the libraries that lockstep links: for our own build, and for users of lockstep::static.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(LOCKSTEP_SYSTEM REQUIRED IMPORTED_TARGET libenet libsodium libzstd)
# msgpack-c took that name at version 6.
pkg_search_module(LOCKSTEP_MSGPACK REQUIRED IMPORTED_TARGET msgpack-c msgpack)
set(LOCKSTEP_DEPENDENCIES PkgConfig::LOCKSTEP_SYSTEM PkgConfig::LOCKSTEP_MSGPACK Threads::Threads)

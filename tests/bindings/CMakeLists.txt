add_executable(bindings-peer peer.c)
target_link_libraries(bindings-peer PRIVATE lockstep::lockstep)

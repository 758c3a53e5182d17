add_executable(bench-bindings remap.c)
target_link_libraries(bench-bindings PRIVATE lockstep::lockstep)

add_executable(lockstep-transport-example main.c)
target_link_libraries(lockstep-transport-example PRIVATE lockstep::lockstep)

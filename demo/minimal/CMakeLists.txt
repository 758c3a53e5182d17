add_executable(lockstep-minimal main.c)
target_link_libraries(lockstep-minimal PRIVATE lockstep::lockstep)

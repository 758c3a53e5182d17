file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(bench-service ${sources})
target_link_libraries(bench-service PRIVATE lockstep_service bench_support m)

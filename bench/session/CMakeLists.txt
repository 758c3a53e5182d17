file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(bench-session ${sources})
target_link_libraries(bench-session PRIVATE bench_baselines)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(bench-remap ${sources})
target_link_libraries(bench-remap PRIVATE bench_baselines)
target_compile_definitions(bench-remap PRIVATE
  BENCH_COMPILER="${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}")

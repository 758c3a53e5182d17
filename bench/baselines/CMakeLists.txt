include(CheckCCompilerFlag)

add_library(bench_baselines STATIC bare_pass.c khash_map.c maps.c)
target_link_libraries(bench_baselines PUBLIC bench_support)

# The baselines get every advantage that the compiler can give them on this CPU.
target_compile_options(bench_baselines PRIVATE -O3)
foreach(flag -march=native -mprefer-vector-width=512)
  string(MAKE_C_IDENTIFIER HAS${flag} supported)
  check_c_compiler_flag(${flag} ${supported})
  if(${supported})
    target_compile_options(bench_baselines PRIVATE ${flag})
  endif()
endforeach()

if(absl_FOUND)
  target_sources(bench_baselines PRIVATE absl_map.cpp)
  target_compile_definitions(bench_baselines PRIVATE BENCH_HAS_ABSL)
  target_link_libraries(bench_baselines PRIVATE absl::flat_hash_map)
endif()

include(previous.cmake)

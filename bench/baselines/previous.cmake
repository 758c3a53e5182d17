# The remap of an earlier commit, from git's history. Without that history it is left out.
set(previous_commit be3b418)
set(previous ${CMAKE_CURRENT_BINARY_DIR}/${previous_commit})

find_package(Git QUIET)
if(GIT_FOUND AND NOT EXISTS ${previous})
  execute_process(
    COMMAND ${GIT_EXECUTABLE} archive -o ${previous}.tar ${previous_commit} include lib/base lib/ids
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} RESULT_VARIABLE failed ERROR_QUIET)
  if(NOT failed)
    file(ARCHIVE_EXTRACT INPUT ${previous}.tar DESTINATION ${previous})
  endif()
endif()
if(NOT EXISTS ${previous})
  message(STATUS "No commit ${previous_commit} in git's history: the benchmarks leave it out")
  target_sources(bench_baselines PRIVATE previous.c)
  return()
endif()

file(GLOB sources ${previous}/lib/ids/*.c)
list(FILTER sources EXCLUDE REGEX "/(kinds|ledger|registry)\\.c$")
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -w)
# With the library's own flags, and other names for what both versions define.
add_library(bench_previous OBJECT previous.c ${sources} ${previous}/lib/base/memory.c)
set_target_properties(bench_previous PROPERTIES
  POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_include_directories(bench_previous SYSTEM PRIVATE ${previous}/include ${previous}/lib)
target_include_directories(bench_previous PRIVATE ${PROJECT_SOURCE_DIR}/bench)
target_compile_definitions(bench_previous PRIVATE BENCH_HAS_PREVIOUS)
foreach(name
    alloc_zeroed copy free grow realloc shift
    kernel_avx2 kernel_avx512 kernel_neon kernel_scalar kernels ranges_sort
    remap_apply remap_apply_strided remap_create remap_destroy remap_fill remap_new remap_range
    remap_use sift_scalar sift_strided swap_each table_index table_translate table_translate_run)
  target_compile_definitions(bench_previous PRIVATE lstep_${name}=previous_${name})
endforeach()

target_link_libraries(bench_baselines PRIVATE bench_previous)

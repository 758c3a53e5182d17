add_executable(bench-line main.c shaper.c ../network/report.c)
target_include_directories(bench-line PRIVATE ${PROJECT_SOURCE_DIR}/bench)
target_link_libraries(bench-line PRIVATE lockstep_static lockstep_inner)

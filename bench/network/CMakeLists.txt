file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(bench-network ${sources} ${PROJECT_SOURCE_DIR}/tests/net/support/virtual.c)
target_include_directories(bench-network PRIVATE ${PROJECT_SOURCE_DIR}/tests)
# Not the library's clock: time here is virtual.
target_link_libraries(bench-network PRIVATE lockstep_logic lockstep_ciphers lockstep_enet)

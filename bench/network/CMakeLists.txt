file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(bench-network ${sources} ${PROJECT_SOURCE_DIR}/tests/net/support/virtual.c)
target_include_directories(bench-network PRIVATE ${PROJECT_SOURCE_DIR}/tests)
# Not the library's clock: time here is virtual.
target_link_libraries(bench-network PRIVATE lockstep_logic lockstep_ciphers lockstep_enet)

# The gateway has both the virtual sockets and the real ones, so each set gets names of its own.
set(calls socket_open socket_close socket_send socket_receive socket_send_batch
  socket_receive_batch socket_set_hop_limit waiter_open waiter_close waiter_wake waiter_wait)
list(TRANSFORM calls REPLACE "(.+)" "lstep_\\1=virtual_\\1" OUTPUT_VARIABLE virtual_names)
list(TRANSFORM calls REPLACE "(.+)" "lstep_\\1=real_\\1" OUTPUT_VARIABLE real_names)
get_target_property(real_sources lockstep_sockets SOURCES)
list(TRANSFORM real_sources PREPEND ${PROJECT_SOURCE_DIR}/lib/)
target_sources(bench-network PRIVATE ${real_sources})
set_source_files_properties(${real_sources} PROPERTIES COMPILE_DEFINITIONS "${real_names}")
set_source_files_properties(${PROJECT_SOURCE_DIR}/tests/net/support/virtual.c
  PROPERTIES COMPILE_DEFINITIONS "${virtual_names}")

lockstep_suite(net SOURCES test_bulk.c test_bulk_limits.c test_discovery.c test_forgery.c
  test_lanes.c test_links.c
  test_outlet.c support/clocks.c support/damage.c support/node.c support/raw_peer.c support/scene.c support/virtual.c)

lockstep_suite(net-sockets SOURCES test_batch.c test_sockets.c support/node.c)
set_tests_properties(net-sockets PROPERTIES LABELS "unit;threads")

lockstep_suite(net-match SOURCES test_match.c support/damage.c)

include_directories(${PROJECT_SOURCE_DIR}/tests)
add_executable(net-burst burst.c)
target_link_libraries(net-burst PRIVATE lockstep_checked)
add_test(NAME net-burst COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/burst $<TARGET_FILE:net-burst>)
set_tests_properties(net-burst PROPERTIES LABELS unit TIMEOUT 300 SKIP_RETURN_CODE 77)

add_executable(net-echo echo.c)
target_link_libraries(net-echo PRIVATE lockstep_checked)
foreach(script interop lan)
  # The system's Python, since that is where its packages are.
  add_test(NAME net-${script}
    COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/${script}.py $<TARGET_FILE:net-echo>)
  set_tests_properties(net-${script} PROPERTIES LABELS unit TIMEOUT 300 SKIP_RETURN_CODE 77)
endforeach()

if(LOCKSTEP_DEMOS)
  add_test(NAME net-transport-example COMMAND lockstep-transport-example)
  set_tests_properties(net-transport-example PROPERTIES LABELS e2e TIMEOUT 300
    PASS_REGULAR_EXPRESSION "played over LSTEP_PATH_TRANSPORT to account 00")
endif()

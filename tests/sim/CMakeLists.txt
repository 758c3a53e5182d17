# The harness and fakes, without the library.
file(GLOB harness_sources CONFIGURE_DEPENDS harness/*.c fakes/*.c network/*.c game/*.c checker/*.c)
# With the private ENet's port, even the system's ENet has no socket or clock.
add_library(lockstep_sim_harness OBJECT ${harness_sources}
  ${PROJECT_SOURCE_DIR}/lib/net/private_enet/port.c)
target_include_directories(lockstep_sim_harness PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(lockstep_sim_harness PUBLIC lockstep_inner)

# Link this in place of the library: lockstep_suite(NAME SOURCES ... LINK lockstep_sim).
add_library(lockstep_sim STATIC)
target_link_libraries(lockstep_sim PUBLIC lockstep_sim_harness lockstep_checked_logic
  lockstep_checked_sockets lockstep_service)

file(GLOB runner_sources CONFIGURE_DEPENDS runner/*.c)
add_library(lockstep_sim_runner OBJECT ${runner_sources})
target_link_libraries(lockstep_sim_runner PUBLIC lockstep_sim_harness)
add_executable(lockstep-sim)
target_link_libraries(lockstep-sim PRIVATE lockstep_sim_runner lockstep_sim)
lockstep_suite(sim SOURCES test_harness.c test_lines.c LINK lockstep_sim)

add_library(lockstep_rules OBJECT test_rules.c)
target_link_libraries(lockstep_rules PUBLIC lockstep_scenario)
lockstep_suite(sim-rules LINK lockstep_rules lockstep_scenario)

set(ci_seeds 1-2000)
add_test(NAME sim-seeds COMMAND lockstep-sim --jobs 2 ${ci_seeds})
add_test(NAME sim-more-seeds COMMAND lockstep-sim 2001-2150)
add_test(NAME sim-many-seeds COMMAND lockstep-sim --jobs 2 1-100000)
set_tests_properties(sim-seeds PROPERTIES LABELS e2e TIMEOUT 300 PROCESSORS 2)
set_tests_properties(sim-more-seeds PROPERTIES LABELS unit TIMEOUT 300)
set_tests_properties(sim-many-seeds PROPERTIES LABELS long TIMEOUT 7200 PROCESSORS 2)

# Builds lockstep-sim with planted/NAME.sed applied to a copy of some of the library, and
# requires the seeds to catch that bug. With a third argument, that scenario of test_rules.c must.
function(plant_bug name files)
  list(TRANSFORM files PREPEND ${PROJECT_SOURCE_DIR}/lib/)
  set(original ${CMAKE_CURRENT_BINARY_DIR}/${name}.original)
  set(script ${CMAKE_CURRENT_SOURCE_DIR}/planted/${name}.sed)
  set(copy ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
  add_custom_command(OUTPUT ${copy} DEPENDS ${files} ${script}
    COMMAND cat ${files} > ${original}
    COMMAND sed -f ${script} ${original} > ${copy} VERBATIM)
  # The copy defines every symbol of the original, which therefore stays in the archive.
  add_executable(planted-${name} ${copy})
  if(ARGV2)
    target_link_libraries(planted-${name} PRIVATE lockstep_rules lockstep_scenario ${LOCKSTEP_RUNNER})
    set(catcher rules/${ARGV2})
  else()
    target_link_libraries(planted-${name} PRIVATE lockstep_sim_runner lockstep_sim)
    set(catcher ${ci_seeds})
  endif()
  set_target_properties(planted-${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  add_test(NAME sim-planted-${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/planted/check
    ${original} ${copy} $<TARGET_FILE:planted-${name}> ${catcher})
  set_tests_properties(sim-planted-${name} PROPERTIES LABELS e2e TIMEOUT 300)
endfunction()

plant_bug(no_quorum_check match/voters.c)
plant_bug(no_duplicate_check protocol/coordinator/side_queues.c)
plant_bug(id_counter_reset match/apply.c)
plant_bug(worst_log_chosen protocol/election/candidate.c)
plant_bug(no_wait_for_voters protocol/election/candidate.c)
plant_bug(no_second_copy protocol/core.c)
plant_bug(commands_die_with_epoch match/apply.c)
plant_bug(fixed_timeouts protocol/link/round_trips.c)
plant_bug(one_token_on_two_links "protocol/replication/source.c;protocol/replication/following.c")
plant_bug(unsealed_commands_dropped protocol/coordinator/handover.c a_hand_over_passes_*)
plant_bug(old_epoch_commits protocol/coordinator/commit.c an_older_epochs_entry_*)
plant_bug(seals_after_freeze protocol/coordinator/turn_clock.c a_coordinator_that_wakes_*)

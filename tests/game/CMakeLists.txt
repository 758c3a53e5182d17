if(NOT TARGET game_rules)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
lockstep_suite(game-rules
  SOURCES ${sources} ${PROJECT_SOURCE_DIR}/demo/game/match/plain_text.c
  LINK game_rules m)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
foreach(name solo network window lan invites)
  add_test(NAME game-${name}
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
  set_tests_properties(game-${name} PROPERTIES LABELS e2e TIMEOUT 600 SKIP_RETURN_CODE 77
    ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support)
  if(TARGET lockstep-game)
    set_property(TEST game-${name} APPEND PROPERTY
      ENVIRONMENT LOCKSTEP_GAME=$<TARGET_FILE:lockstep-game>)
  endif()
endforeach()

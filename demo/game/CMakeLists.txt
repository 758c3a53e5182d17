# The rules need no SDL, so they are built and tested everywhere.
file(GLOB rules_sources CONFIGURE_DEPENDS rules/*.c)
add_library(game_rules STATIC ${rules_sources})
target_include_directories(game_rules PUBLIC .)
target_link_libraries(game_rules PUBLIC lockstep::lockstep)
lockstep_forbid_floats(game_rules)

if(TARGET demo_paint)
  file(GLOB sources CONFIGURE_DEPENDS *.c match/*.c paint/*.c screens/*.c)
  lockstep_add_game(lockstep-game game_rules ${sources})
endif()

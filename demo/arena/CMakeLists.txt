# The rules need no SDL, so they are built and tested everywhere.
file(GLOB rules_sources CONFIGURE_DEPENDS rules/*.c)
add_library(arena_rules STATIC ${rules_sources})
target_include_directories(arena_rules PUBLIC .)
target_link_libraries(arena_rules PUBLIC lockstep::lockstep)
lockstep_forbid_floats(arena_rules)

if(TARGET demo_paint)
  file(GLOB sources CONFIGURE_DEPENDS *.c screens/*.c)
  lockstep_add_game(lockstep-arena arena_rules ${sources})
endif()

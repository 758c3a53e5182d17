set(link lockstep_sim)
list(APPEND sources ${PROJECT_SOURCE_DIR}/tests/protocol/rogue.c)

file(GLOB sources CONFIGURE_DEPENDS *.c)
lockstep_suite(base SOURCES ${sources})

file(GLOB sources CONFIGURE_DEPENDS *.c)
lockstep_suite(wire SOURCES ${sources} LINK lockstep_check lockstep_static lockstep_inner)

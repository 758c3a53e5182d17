file(GLOB sources CONFIGURE_DEPENDS *.c)
lockstep_suite(record SOURCES ${sources})
target_compile_definitions(test-record PRIVATE SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")

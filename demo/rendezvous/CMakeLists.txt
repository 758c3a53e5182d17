# The service is built on the library's inner layers, so it takes the static one.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(lockstep-rendezvous ${sources})
target_link_libraries(lockstep-rendezvous PRIVATE lockstep_service demo_common lockstep_static)

# With no floating-point registers to use, a float in a game's rules does not compile.
function(lockstep_forbid_floats target)
  if(CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|aarch64")
    target_compile_options(${target} PRIVATE -mgeneral-regs-only)
  endif()
endfunction()

include(paint/paint.cmake)
lockstep_add_folders()

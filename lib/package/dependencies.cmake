# Gives each entry of dependencies/ from the system or from source, as the options ask, and sets:
#   dependency_targets    what our code needs to compile and link
#   system_dependencies   the names of the system's libraries that we link
#   system_targets        their targets, and the operating system's own libraries
#   link_flags            the same, for lockstep.pc
#   bundled_dependencies  the names of the others
#   bundled_objects       their objects, which become part of our libraries
include(CheckCSourceCompiles)
include(${CMAKE_CURRENT_LIST_DIR}/find.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/fetch.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/bundle.cmake)

if(WIN32)
  set(os_libraries ws2_32 iphlpapi winmm bcrypt advapi32)
elseif(APPLE)
  set(os_libraries "")
else()
  set(os_libraries -pthread ${CMAKE_DL_LIBS})
endif()

# A program is the one test of version and architecture that every way of finding a library allows.
function(lockstep_is_usable name target out)
  set(CMAKE_REQUIRED_QUIET ON)
  set(CMAKE_REQUIRED_LIBRARIES ${target} ${os_libraries})
  unset(lockstep_compiles CACHE)
  list(JOIN ${name}_HEADERS ">\n#include <" headers)
  check_c_source_compiles(
    "#include <${headers}>\nint main(void) { ${${name}_CHECK} }" lockstep_compiles)
  set(${out} ${lockstep_compiles} PARENT_SCOPE)
  unset(lockstep_compiles CACHE)
endfunction()

set(dependency_targets)
set(system_dependencies)
set(system_targets)
set(link_flags)
set(bundled_dependencies)
set(bundled_objects)
lockstep_read_dependencies()
foreach(name IN LISTS dependencies)
  string(MAKE_C_IDENTIFIER ${name} upper)
  string(TOUPPER ${upper} upper)
  set(LOCKSTEP_USE_${upper} "" CACHE STRING "Overrides LOCKSTEP_DEPENDENCIES for ${name}")
  set(choice "${LOCKSTEP_USE_${upper}}")
  if(choice STREQUAL "")
    set(choice "${LOCKSTEP_DEPENDENCIES}")
  endif()
  string(TOUPPER "${choice}" mode)
  if(NOT mode MATCHES "^(AUTO|SYSTEM|BUNDLED)$")
    message(FATAL_ERROR "LOCKSTEP_DEPENDENCIES and LOCKSTEP_USE_${upper} take AUTO, SYSTEM or "
      "BUNDLED, not '${choice}'.")
  endif()

  set(origin "")
  if(NOT mode STREQUAL "BUNDLED")
    lockstep_find(${name} origin lockstep_is_usable)
  endif()
  if(origin)
    list(APPEND dependency_targets lockstep::system_${name})
    if(${name}_LIBRARIES)
      list(APPEND system_dependencies ${name})
      list(APPEND system_targets lockstep::system_${name})
      get_property(flags TARGET lockstep::system_${name} PROPERTY LOCKSTEP_LINK_FLAGS)
      list(APPEND link_flags ${flags})
    endif()
  elseif(mode STREQUAL "SYSTEM")
    message(FATAL_ERROR "No ${name} ${${name}_MINIMUM} or later was found for this compiler. "
      "Install it (on Debian: ${${name}_DEBIAN}), add its prefix to CMAKE_PREFIX_PATH, or have it "
      "built from source with -DLOCKSTEP_USE_${upper}=BUNDLED.")
  else()
    lockstep_fetch(${name} source)
    cmake_language(CALL lockstep_build_${upper} ${source})
    set(origin "bundled, from ${source}")
    # First, lest another dependency's include folder hold an older copy of these headers.
    list(PREPEND dependency_targets lockstep_${name}_headers)
    list(APPEND bundled_dependencies ${name})
    if(TARGET lockstep_${name}_objects)
      list(APPEND bundled_objects $<TARGET_OBJECTS:lockstep_${name}_objects>)
    endif()
    list(TRANSFORM ${name}_NOTICES PREPEND ${source}/ OUTPUT_VARIABLE notices)
    set_property(TARGET lockstep_${name}_headers PROPERTY LOCKSTEP_NOTICES ${notices})
  endif()
  message(STATUS "lockstep: ${name}: ${origin}")
endforeach()
list(APPEND system_targets ${os_libraries})

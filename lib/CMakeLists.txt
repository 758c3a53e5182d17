include(package/dependencies.cmake)
# Compiled in from its header, so there is nothing to link.
pkg_check_modules(LOCKSTEP_XXHASH REQUIRED libxxhash>=0.8.0)

# What code needs to use the library's inner headers.
add_library(lockstep_inner INTERFACE)
target_include_directories(lockstep_inner INTERFACE
  ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR} ${LOCKSTEP_XXHASH_INCLUDE_DIRS})
target_link_libraries(lockstep_inner INTERFACE ${LOCKSTEP_DEPENDENCIES})

# Three parts, so that tests can link a network or a clock of their own in place of ours.
file(GLOB logic_sources CONFIGURE_DEPENDS */*.c)
file(GLOB net_sources CONFIGURE_DEPENDS net/*.c)
set(clock_sources ${CMAKE_CURRENT_SOURCE_DIR}/session/clock.c)
list(REMOVE_ITEM logic_sources ${net_sources} ${clock_sources})
set(objects)
foreach(part logic net clock)
  add_library(lockstep_${part} OBJECT ${${part}_sources})
  set_target_properties(lockstep_${part} PROPERTIES
    POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
  target_link_libraries(lockstep_${part} PUBLIC lockstep_inner)
  list(APPEND objects $<TARGET_OBJECTS:lockstep_${part}>)
endforeach()

add_library(lockstep SHARED ${objects})
add_library(lockstep_static STATIC ${objects})
foreach(library lockstep lockstep_static)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME lockstep)
  target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${library} PRIVATE ${LOCKSTEP_DEPENDENCIES})
endforeach()
set_target_properties(lockstep PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
set_target_properties(lockstep_static PROPERTIES EXPORT_NAME static)
add_library(lockstep::lockstep ALIAS lockstep)
add_library(lockstep::static ALIAS lockstep_static)

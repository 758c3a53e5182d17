# find_package(lockstep) gives lockstep::lockstep, the shared library. With COMPONENTS static it
# also gives lockstep::static, which needs the development files of lockstep's own dependencies.
include(${CMAKE_CURRENT_LIST_DIR}/lockstep-shared.cmake)
foreach(lockstep_component IN LISTS lockstep_FIND_COMPONENTS)
  if(lockstep_component STREQUAL "static")
    include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
    include(${CMAKE_CURRENT_LIST_DIR}/lockstep-static.cmake)
    set(lockstep_static_FOUND TRUE)
  elseif(lockstep_FIND_REQUIRED_${lockstep_component})
    set(lockstep_FOUND FALSE)
    set(lockstep_NOT_FOUND_MESSAGE "The only component is static, not ${lockstep_component}.")
  endif()
endforeach()

# Installation and the .deb. Every installed path is relative, so the prefix may change afterwards.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(generated ${PROJECT_BINARY_DIR}/generated)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/lockstep TYPE INCLUDE)
# A dependency from outside the system's folders must still be found once we are installed.
set_target_properties(lockstep PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS lockstep EXPORT lockstep-shared INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS lockstep_static EXPORT lockstep-static
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

if(LOCKSTEP_DEMOS)
  file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set(tools lockstep-peer lockstep-logtool)
  set_target_properties(${tools} PROPERTIES INSTALL_RPATH $ORIGIN/${bin_to_lib})
  install(TARGETS ${tools})
endif()

set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/lockstep)
write_basic_package_version_file(${generated}/lockstep-config-version.cmake
  COMPATIBILITY SameMajorVersion)
install(EXPORT lockstep-shared NAMESPACE lockstep:: DESTINATION ${cmake_folder})
install(EXPORT lockstep-static NAMESPACE lockstep:: DESTINATION ${cmake_folder})
install(FILES ${CMAKE_CURRENT_LIST_DIR}/lockstep-config.cmake
  ${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake ${generated}/lockstep-config-version.cmake
  DESTINATION ${cmake_folder})

# Libs.private, as Requires.private would make users of the shared library install those packages.
set(private_libraries ${LOCKSTEP_SYSTEM_LDFLAGS} ${LOCKSTEP_MSGPACK_LDFLAGS})
list(JOIN private_libraries " " private_libraries)
file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
string(REGEX REPLACE "/$" "" pc_to_prefix ${pc_to_prefix})
file(RELATIVE_PATH prefix_to_lib ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH prefix_to_include ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${CMAKE_CURRENT_LIST_DIR}/lockstep.pc.in ${generated}/lockstep.pc @ONLY)
install(FILES ${generated}/lockstep.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# CPack's settings are global to a build, so they are the top project's to make.
if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The lockstep project" CACHE STRING "The maintainer named in the .deb")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "The shared and static libraries, headers and tools.")
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY >=)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "libenet-dev, libsodium-dev, libzstd-dev, libmsgpack-c-dev | libmsgpack-dev")
  include(CPack)
endif()

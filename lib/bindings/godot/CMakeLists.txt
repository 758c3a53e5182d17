# Builds the Godot extension as the folder addons/lockstep. docs/godot.md shows how.
cmake_minimum_required(VERSION 3.21)
project(lockstep_godot LANGUAGES C)

find_program(GODOT NAMES godot godot4 REQUIRED DOC "Godot 4.4 or later, for this machine")
set(LOCKSTEP_LIBRARY "" CACHE FILEPATH "The self-contained static library, or the shared one")
option(LOCKSTEP_WERROR "Treat warnings as errors" OFF)
set(LOCKSTEP_SANITIZE "" CACHE STRING "Sanitizers, such as undefined")
if(NOT EXISTS "${LOCKSTEP_LIBRARY}")
  message(FATAL_ERROR "Set LOCKSTEP_LIBRARY to the path of a built lockstep library.")
endif()

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
include(../../package/compiler.cmake)

set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
add_custom_command(OUTPUT ${generated}/gdextension_interface.h VERBATIM
  COMMAND ${GODOT} --headless --quiet --dump-gdextension-interface
  WORKING_DIRECTORY ${generated} DEPENDS ${GODOT})

# As arrays of bytes, since MSVC limits the length of a string.
file(GLOB pages CONFIGURE_DEPENDS doc_classes/*.xml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
set(arrays "")
set(names "")
foreach(page IN LISTS pages)
  cmake_path(GET page STEM name)
  file(READ ${page} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
  string(APPEND arrays "static const unsigned char ${name}_xml[] = {${bytes}0};\n")
  string(APPEND names "${name}_xml,")
endforeach()
file(CONFIGURE OUTPUT ${generated}/class_reference.h
  CONTENT "${arrays}static const unsigned char *const class_reference[] = {${names}};\n")

file(GLOB sources CONFIGURE_DEPENDS src/*.c)
add_library(extension MODULE ${sources} ${generated}/gdextension_interface.h)
target_include_directories(extension PRIVATE ../../../include)
target_include_directories(extension SYSTEM PRIVATE ${generated})
target_link_libraries(extension PRIVATE ${LOCKSTEP_LIBRARY})

if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64|ARM64")
  set(cpu arm64)
else()
  set(cpu x86_64)
endif()
# Godot has its own ENet, Mbed TLS and Zstandard, so only the entry point may be exported.
if(WIN32)
  set(file_suffix .windows.${cpu}.dll)
  target_compile_definitions(extension PRIVATE LSTEP_STATIC)
  target_link_libraries(extension PRIVATE ws2_32 iphlpapi winmm bcrypt advapi32)
elseif(APPLE)
  set(file_suffix .macos.dylib)
  target_link_options(extension PRIVATE LINKER:-exported_symbol,_lockstep_godot_init)
else()
  set(file_suffix .linux.${cpu}.so)
  target_compile_definitions(extension PRIVATE _GNU_SOURCE) # For dladdr().
  file(CONFIGURE OUTPUT ${generated}/exports.map
    CONTENT "{ global: lockstep_godot_init; local: *; };\n")
  target_link_options(extension PRIVATE
    "LINKER:--version-script=${generated}/exports.map" LINKER:--no-undefined)
  target_link_libraries(extension PRIVATE -pthread ${CMAKE_DL_LIBS})
endif()

set(addon ${PROJECT_BINARY_DIR}/addons/lockstep)
# The generator expression keeps Visual Studio from adding a folder for the configuration.
set_target_properties(extension PROPERTIES C_VISIBILITY_PRESET hidden PREFIX ""
  OUTPUT_NAME lockstep SUFFIX ${file_suffix} LIBRARY_OUTPUT_DIRECTORY $<1:${addon}/bin>)
configure_file(lockstep.gdextension ${addon}/lockstep.gdextension COPYONLY)

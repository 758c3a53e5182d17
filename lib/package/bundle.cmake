# Compiles a dependency into our libraries, under names that no copy in a game can clash with.
# The preprocessor does the renaming, as it is the only tool for that which every compiler has.

# Sets OUT to the identifiers in the files that match the pattern and are not macros.
function(lockstep_list_names pattern out)
  set(names)
  set(macros)
  foreach(file IN LISTS ARGN)
    file(READ ${file} text)
    string(REGEX MATCHALL "[^A-Za-z0-9_](${pattern})[A-Za-z0-9_]*" found "${text}")
    string(REGEX REPLACE "[^A-Za-z0-9_]+" ";" found "${found}")
    list(REMOVE_DUPLICATES found)
    list(APPEND names ${found})
    string(REGEX MATCHALL "#[ \t]*define[ \t]+[A-Za-z0-9_]+" found "${text}")
    list(APPEND macros ${found})
  endforeach()
  list(TRANSFORM macros REPLACE ".*[ \t]" "")
  list(REMOVE_DUPLICATES names)
  list(REMOVE_ITEM names "" ${macros})
  set(${out} ${names} PARENT_SCOPE)
endfunction()

# Makes the target's sources, or its users', start with a header that gives the names a prefix.
function(lockstep_rename target scope prefix names)
  set(header ${PROJECT_BINARY_DIR}/bundled/${target}_names.h)
  list(TRANSFORM names REPLACE "^(.+)$" "#define \\1 ${prefix}\\1\n")
  list(JOIN names "" text)
  file(CONFIGURE OUTPUT ${header} CONTENT "${text}")
  if(MSVC)
    target_compile_options(${target} ${scope} "/FI${header}")
  else()
    target_compile_options(${target} ${scope} "SHELL:-include \"${header}\"")
  endif()
endfunction()

# lockstep_bundle(NAME ...) makes lockstep_NAME_headers and, given sources, lockstep_NAME_objects.
#   INCLUDE, DEFINE                   for its users and itself
#   SOURCES, PRIVATE_INCLUDE, PRIVATE_DEFINE
#   HEADERS, PREFIXES                 names with these prefixes in these headers are renamed for all
#   INNER_HEADERS, INNER_PREFIXES     and these, in all its files, for itself alone
#   ALSO                              names to rename though they are macros somewhere
function(lockstep_bundle name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "INCLUDE;DEFINE;SOURCES;PRIVATE_INCLUDE;\
PRIVATE_DEFINE;HEADERS;PREFIXES;INNER_HEADERS;INNER_PREFIXES;ALSO")
  set(headers lockstep_${name}_headers)
  add_library(${headers} INTERFACE)
  target_include_directories(${headers} SYSTEM INTERFACE ${arg_INCLUDE})
  target_compile_definitions(${headers} INTERFACE ${arg_DEFINE})
  if(NOT arg_SOURCES)
    return()
  endif()

  set(target lockstep_${name}_objects)
  add_library(${target} OBJECT ${arg_SOURCES})
  target_link_libraries(${target} PRIVATE ${headers})
  target_include_directories(${target} PRIVATE ${arg_PRIVATE_INCLUDE})
  target_compile_definitions(${target} PRIVATE ${arg_PRIVATE_DEFINE})
  # Our warnings are for our code.
  get_target_property(options ${target} COMPILE_OPTIONS)
  list(FILTER options EXCLUDE REGEX "^[-/]W[^a]|^-Wall")
  list(APPEND options -w)
  if(LOCKSTEP_SANITIZE)
    list(APPEND options -fno-sanitize=undefined)
  endif()
  set_target_properties(${target} PROPERTIES COMPILE_OPTIONS "${options}" C_EXTENSIONS ON
    POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden EXPORT_COMPILE_COMMANDS OFF)

  list(JOIN arg_PREFIXES "|" pattern)
  lockstep_list_names(${pattern} public ${arg_HEADERS})
  lockstep_rename(${headers} INTERFACE lstep_ "${public}")
  list(APPEND arg_PREFIXES ${arg_INNER_PREFIXES})
  list(JOIN arg_PREFIXES "|" pattern)
  lockstep_list_names(${pattern} inner ${arg_HEADERS} ${arg_INNER_HEADERS} ${arg_SOURCES})
  list(APPEND inner ${arg_ALSO})
  list(REMOVE_ITEM inner ${public})
  string(MAKE_C_IDENTIFIER lstep_${name}_ prefix)
  lockstep_rename(${target} PRIVATE ${prefix} "${inner}")
endfunction()

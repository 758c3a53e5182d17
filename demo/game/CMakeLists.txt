# The rules need no SDL, so they are built and tested everywhere.
file(GLOB rules_sources CONFIGURE_DEPENDS rules/*.c)
add_library(game_rules STATIC ${rules_sources})
target_include_directories(game_rules PUBLIC .)
target_link_libraries(game_rules PUBLIC lockstep::lockstep)
# With no floating-point registers to use, a float in the rules does not compile.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|aarch64")
  target_compile_options(game_rules PRIVATE -mgeneral-regs-only)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(GAME_SDL QUIET IMPORTED_TARGET sdl2>=2.0.18 SDL2_ttf>=2.0.18)
set(font_folders /usr/share/fonts/opentype/inter /usr/share/fonts/inter /usr/local/share/fonts)
find_file(LOCKSTEP_GAME_FONT Inter-Medium.otf PATHS ${font_folders} DOC "The game's font")
find_file(LOCKSTEP_GAME_BOLD_FONT Inter-Bold.otf PATHS ${font_folders} DOC "The game's bold font")
if(NOT GAME_SDL_FOUND OR NOT LOCKSTEP_GAME_FONT OR NOT LOCKSTEP_GAME_BOLD_FONT)
  message(STATUS "Skipping lockstep-game: it needs libsdl2-dev, libsdl2-ttf-dev and fonts-inter")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c match/*.c paint/*.c screens/*.c)
add_executable(lockstep-game ${sources})
target_compile_definitions(lockstep-game PRIVATE
  GAME_FONT="${LOCKSTEP_GAME_FONT}" GAME_BOLD_FONT="${LOCKSTEP_GAME_BOLD_FONT}")
# These let the pixel loops vectorise.
set_source_files_properties(paint/canvas.c paint/space.c PROPERTIES
  COMPILE_OPTIONS "-O3;-fno-math-errno;-fno-trapping-math")
target_link_libraries(lockstep-game PRIVATE game_rules PkgConfig::GAME_SDL m)

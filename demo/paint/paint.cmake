# The drawing code that both games use: the target demo_paint, if SDL2 and the fonts are there.

# Older releases of SDL2_ttf have no CMake package, and Windows seldom has pkg-config.
find_package(SDL2 2.0.18 CONFIG QUIET)
find_package(SDL2_ttf 2.0.18 CONFIG QUIET)
find_package(PkgConfig QUIET)
if(TARGET SDL2::SDL2 AND TARGET SDL2_ttf::SDL2_ttf)
  set(sdl SDL2_ttf::SDL2_ttf SDL2::SDL2)
elseif(TARGET SDL2::SDL2-static AND TARGET SDL2_ttf::SDL2_ttf-static)
  set(sdl SDL2_ttf::SDL2_ttf-static SDL2::SDL2-static)
elseif(PKG_CONFIG_FOUND AND NOT CMAKE_CROSSCOMPILING)
  pkg_check_modules(GAME_SDL QUIET IMPORTED_TARGET sdl2>=2.0.18 SDL2_ttf>=2.0.18)
  if(GAME_SDL_FOUND)
    set(sdl PkgConfig::GAME_SDL)
  endif()
endif()
set(font_folders /usr/share/fonts/opentype/inter /usr/share/fonts/inter /usr/local/share/fonts)
find_file(LOCKSTEP_GAME_FONT Inter-Medium.otf PATHS ${font_folders} NO_CMAKE_FIND_ROOT_PATH
  DOC "The games' font")
find_file(LOCKSTEP_GAME_BOLD_FONT Inter-Bold.otf PATHS ${font_folders} NO_CMAKE_FIND_ROOT_PATH
  DOC "The games' bold font")
if(NOT sdl OR NOT LOCKSTEP_GAME_FONT OR NOT LOCKSTEP_GAME_BOLD_FONT)
  message(STATUS "Skipping the demo games: they need libsdl2-dev, libsdl2-ttf-dev and fonts-inter")
  return()
endif()

file(GLOB paint_sources CONFIGURE_DEPENDS paint/*.c)
add_library(demo_paint STATIC ${paint_sources})
target_link_libraries(demo_paint PUBLIC demo_common lockstep::lockstep ${sdl} $<$<BOOL:${UNIX}>:m>)
target_compile_definitions(demo_paint PUBLIC SDL_MAIN_HANDLED)
foreach(font GAME_FONT GAME_BOLD_FONT)
  get_filename_component(name ${LOCKSTEP_${font}} NAME)
  target_compile_definitions(demo_paint PRIVATE ${font}="${name}")
endforeach()
if(CMAKE_C_COMPILER_ID MATCHES Clang)
  # Lengths on the screen are small enum constants, which a float holds exactly.
  target_compile_options(demo_paint PUBLIC -Wno-enum-float-conversion)
endif()
if(NOT MSVC)
  # These let the pixel loops vectorise.
  set_source_files_properties(paint/canvas.c paint/space.c PROPERTIES
    COMPILE_OPTIONS "-O3;-fno-math-errno;-fno-trapping-math")
endif()

# lockstep_add_game(NAME RULES source...) makes a program with a window, and puts the fonts by it.
function(lockstep_add_game name rules)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE demo_paint ${rules})
  add_custom_command(TARGET ${name} POST_BUILD VERBATIM COMMAND ${CMAKE_COMMAND} -E
    copy_if_different ${LOCKSTEP_GAME_FONT} ${LOCKSTEP_GAME_BOLD_FONT} $<TARGET_FILE_DIR:${name}>)
endfunction()

# Builds the C library. docs/guides/c.md says how. A game's own CMake project may add this folder, and link to `alibi`.
cmake_minimum_required(VERSION 3.21)
project(alibi C)

option(ALIBI_STATIC "Build a static library in place of a shared one" OFF)
set(QUICKJS_ROOT "$ENV{QUICKJS_ROOT}" CACHE PATH "The folder that QuickJS is installed in")
set(ALIBI_SCRIPT_FOLDER "${CMAKE_CURRENT_SOURCE_DIR}/../../out/single/c" CACHE PATH "The folder of engine.js")
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

if(MSVC)
  message(FATAL_ERROR "QuickJS needs GCC or Clang. Build alibi.dll with MinGW-w64, and link your game to that.")
endif()
if(NOT EXISTS "${ALIBI_SCRIPT_FOLDER}/engine.js")
  message(FATAL_ERROR "${ALIBI_SCRIPT_FOLDER}/engine.js is missing. `npm run build:single` makes it.")
endif()

set(roots ${QUICKJS_ROOT} $ENV{QUICKJS_ROOT} $ENV{CONDA_PREFIX})
find_path(QUICKJS_INCLUDE quickjs.h HINTS ${roots} PATH_SUFFIXES include/quickjs quickjs)
find_library(QUICKJS_LIBRARY NAMES libquickjs.a quickjs HINTS ${roots} PATH_SUFFIXES lib/quickjs quickjs)
find_program(QUICKJS_COMPILER qjsc HINTS ${roots} PATH_SUFFIXES bin)
if(NOT QUICKJS_INCLUDE OR NOT QUICKJS_LIBRARY OR NOT QUICKJS_COMPILER)
  message(FATAL_ERROR "QuickJS was not found. Install it with `micromamba create -p FOLDER -c conda-forge quickjs`, "
                      "and set QUICKJS_ROOT to that folder.")
endif()
find_package(Threads REQUIRED)

# An engine starts from bytecode, which only the version of QuickJS that compiled it can read.
add_custom_command(
  OUTPUT bytecode.c
  COMMAND "${QUICKJS_COMPILER}" -c -s -N alibi_bytecode -o bytecode.c "${ALIBI_SCRIPT_FOLDER}/engine.js"
  DEPENDS "${ALIBI_SCRIPT_FOLDER}/engine.js" "${QUICKJS_COMPILER}"
  VERBATIM)
add_library(alibi_bytecode STATIC "${CMAKE_CURRENT_BINARY_DIR}/bytecode.c")

if(ALIBI_STATIC)
  add_library(alibi STATIC)
else()
  add_library(alibi SHARED)
  target_compile_definitions(alibi PRIVATE ALIBI_EXPORTS)
  # The game may hold a QuickJS of its own, so the names of this one stay inside.
  if(APPLE)
    target_link_options(alibi PRIVATE "LINKER:-exported_symbol,_alibi_*")
  else()
    target_link_options(alibi PRIVATE "LINKER:--exclude-libs,ALL" $<$<CONFIG:Release>:-s>)
  endif()
  if(WIN32)
    set_target_properties(alibi PROPERTIES PREFIX "")
    target_link_options(alibi PRIVATE -static)
  endif()
endif()
target_sources(alibi PRIVATE src/alibi.c src/files.c src/script.c src/sockets.c src/worker.c)
target_compile_options(alibi PRIVATE -Wall -Wextra)
target_include_directories(alibi PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(alibi SYSTEM PRIVATE "${QUICKJS_INCLUDE}")
target_link_libraries(alibi PRIVATE alibi_bytecode "${QUICKJS_LIBRARY}" Threads::Threads m)
set_target_properties(alibi alibi_bytecode PROPERTIES C_STANDARD 11 C_VISIBILITY_PRESET hidden
                                                      POSITION_INDEPENDENT_CODE ON)

# The licence of QuickJS is the first comment of its header.
file(READ "${ALIBI_SCRIPT_FOLDER}/THIRD-PARTY-NOTICES.md" notices)
file(READ "${QUICKJS_INCLUDE}/quickjs.h" licence)
string(FIND "${licence}" "*/" licence_length)
string(SUBSTRING "${licence}" 0 ${licence_length} licence)
string(REGEX REPLACE "(^/|\n )\\* ?" "\n" licence "${licence}")
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/THIRD-PARTY-NOTICES.md" "${notices}\n## QuickJS (MIT)${licence}\n")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${ALIBI_SCRIPT_FOLDER}/THIRD-PARTY-NOTICES.md")

if(PROJECT_IS_TOP_LEVEL)
  add_executable(alibi_example example/main.c)
  target_link_libraries(alibi_example PRIVATE alibi)
endif()

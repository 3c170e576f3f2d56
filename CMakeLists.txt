cmake_minimum_required(VERSION 3.20)
project(Hexmarch VERSION 0.1.0 LANGUAGES C)

option(HEXMARCH_CLIENT "Build renderd, the only program that needs SDL" ON)
option(HEXMARCH_TESTS "Build the unit tests" ON)
option(HEXMARCH_SANITIZE "Build with ASan and UBSan" OFF)
option(HEXMARCH_FUZZ "Build the libFuzzer targets; needs clang and HEXMARCH_SANITIZE" OFF)
option(HEXMARCH_WERROR "Treat warnings as errors" ON)

include(GNUInstallDirs)
include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Modules.cmake)

# Programs find their data through the link `share` beside them, so an installation can be moved.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
file(CREATE_LINK ${PROJECT_SOURCE_DIR} ${CMAKE_BINARY_DIR}/bin/share SYMBOLIC)

# A module can include only its own folders and those of the modules that it USES.
hexmarch_module(base FOLDERS proto/base USES PkgConfig::SODIUM PkgConfig::SECCOMP m)
hexmarch_module(wml FOLDERS proto/wml USES base ZLIB::ZLIB BZip2::BZip2 Threads::Threads)
hexmarch_module(rules FOLDERS proto/rules USES wml)
hexmarch_module(script FOLDERS proto/script USES rules PkgConfig::LUA)
hexmarch_module(wire FOLDERS proto/wire USES rules nng::nng
    ${MBEDX509_LIBRARY} ${MBEDCRYPTO_LIBRARY})
hexmarch_module(storage FOLDERS storage USES wml SQLite::SQLite3)

hexmarch_module(saves FOLDERS gamed/saves USES wml)
hexmarch_module(match FOLDERS gamed/match gamed/scenario gamed/mapgen USES script saves)
hexmarch_module(worker FOLDERS gamed/worker USES match wire)
hexmarch_module(lobby FOLDERS gamed/lobby gamed/store USES wire saves storage)
hexmarch_module(addons FOLDERS addond USES wire storage)
hexmarch_module(ai FOLDERS aid USES script wire)
hexmarch_module(wmltool FOLDERS wmltool USES rules)
hexmarch_module(launcher FOLDERS deploy/launcher USES wire)

hexmarch_program(hexmarch deploy/launcher launcher server)
hexmarch_program(hexmarch-gamed gamed/lobby lobby server)
hexmarch_program(hexmarch-match gamed/worker worker server)
hexmarch_program(hexmarch-aid aid ai server)
hexmarch_program(hexmarch-addond addond addons server)
hexmarch_program(hexmarch-wml wmltool wmltool server)

add_executable(example-bot examples/bot.c)
target_link_libraries(example-bot PRIVATE nng::nng)

if(HEXMARCH_CLIENT)
    hexmarch_module(client FOLDERS renderd USES wire PkgConfig::SDL PkgConfig::PANGO)
    hexmarch_program(hexmarch-renderd renderd client game)
endif()

set_source_files_properties(proto/base/install.c PROPERTIES COMPILE_DEFINITIONS
    "HEXMARCH_VERSION=\"${PROJECT_VERSION}\"")
include(cmake/Install.cmake)

if(HEXMARCH_TESTS)
    enable_testing()
    add_subdirectory(tests/unit)
    add_subdirectory(tests/fuzz)
endif()

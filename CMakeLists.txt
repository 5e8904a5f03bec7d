# For FetchContent and add_subdirectory: gives Seeway::seeway, which build.sh builds with Go.
cmake_minimum_required(VERSION 3.21)
file(STRINGS include/seeway.h version REGEX "^#define SEEWAY_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(Seeway VERSION "${version}" LANGUAGES NONE)

if(CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "Seeway builds from source only for this machine. For another system, use its archive and find_package(Seeway).")
endif()
find_program(SEEWAY_GO go NO_DEFAULT_PATH PATHS ENV PATH)
if(NOT SEEWAY_GO)
  message(FATAL_ERROR "Building Seeway needs Go 1.26 or later on the PATH. Without Go, use an archive and find_package(Seeway).")
endif()
find_program(SEEWAY_BASH bash REQUIRED)

set(prefix "${PROJECT_BINARY_DIR}/package")
file(MAKE_DIRECTORY "${prefix}/include")
configure_file(packaging/SeewayConfig.cmake "${prefix}/lib/cmake/Seeway/SeewayConfig.cmake" COPYONLY)
include("${prefix}/lib/cmake/Seeway/SeewayConfig.cmake")
set_target_properties(Seeway::seeway PROPERTIES IMPORTED_GLOBAL TRUE)

get_target_property(outputs Seeway::seeway IMPORTED_LOCATION)
if(WIN32)
  list(APPEND outputs "${prefix}/lib/seeway.lib")
endif()
file(GLOB_RECURSE sources CONFIGURE_DEPENDS avoid/* capi/* core/* include/* internal/* packaging/* scripts/* wgsl/* world/*)
add_custom_command(
  OUTPUT ${outputs}
  COMMAND "${SEEWAY_BASH}" build.sh install "${prefix}"
  COMMAND "${CMAKE_COMMAND}" -E touch ${outputs}
  DEPENDS ${sources} go.mod go.sum
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMENT "Building Seeway with Go"
  VERBATIM)
add_custom_target(seeway_package ALL DEPENDS ${outputs})
add_dependencies(Seeway::seeway seeway_package)

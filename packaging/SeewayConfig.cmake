# find_package(Seeway) gives the target Seeway::seeway, wherever this folder has been put.
if(TARGET Seeway::seeway)
  return()
endif()

get_filename_component(_seeway_prefix "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(_seeway_prefix "${_seeway_prefix}/../../.." ABSOLUTE)

add_library(Seeway::seeway SHARED IMPORTED)
set_target_properties(Seeway::seeway PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${_seeway_prefix}/include")
if(WIN32)
  set_target_properties(Seeway::seeway PROPERTIES
    IMPORTED_LOCATION "${_seeway_prefix}/lib/seeway.dll" IMPORTED_IMPLIB "${_seeway_prefix}/lib/seeway.lib")
elseif(APPLE)
  set_target_properties(Seeway::seeway PROPERTIES
    IMPORTED_LOCATION "${_seeway_prefix}/lib/libseeway.dylib" IMPORTED_SONAME "@rpath/libseeway.dylib")
else()
  set_target_properties(Seeway::seeway PROPERTIES
    IMPORTED_LOCATION "${_seeway_prefix}/lib/libseeway.so" IMPORTED_SONAME "libseeway.so")
endif()
unset(_seeway_prefix)

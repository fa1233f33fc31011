# One translation unit for each line of the function lists, so that an edit rebuilds one function.
file(GLOB_RECURSE lists CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/include/lockstep/math/*/list.hpp")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${lists})

set(LOCKSTEP_FAMILIES "" CACHE STRING
    "Build only these families of functions, such as gamma;bessel: enough for lockstep_accuracy")

add_library(lockstep_math OBJECT ../packet/isa.cpp)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  cmake_path(GET folder FILENAME family)
  if(LOCKSTEP_FAMILIES AND NOT family IN_LIST LOCKSTEP_FAMILIES)
    continue()
  endif()
  list(APPEND families ${family})
  file(READ "${list}" text)
  string(REGEX MATCHALL "X\\([a-z0-9_]+, *[A-Za-z]+, *\"[^\"]+\"" lines "${text}")
  foreach(line IN LISTS lines)
    string(REGEX MATCH "X\\(([a-z0-9_]+), *([A-Za-z]+), *\"([^\"]+)\"" line "${line}")
    cmake_path(REPLACE_FILENAME list "${CMAKE_MATCH_3}" OUTPUT_VARIABLE body)
    cmake_path(RELATIVE_PATH body BASE_DIRECTORY "${PROJECT_SOURCE_DIR}/include")
    set(source "${CMAKE_CURRENT_BINARY_DIR}/${CMAKE_MATCH_1}.cpp")
    file(CONFIGURE OUTPUT "${source}" CONTENT [[
#include "@body@"
#include "math/kernels.hpp"
LOCKSTEP_COMPILE_FUNCTION(@CMAKE_MATCH_1@, @CMAKE_MATCH_2@)
]] @ONLY)
    target_sources(lockstep_math PRIVATE "${source}")
    if(folder MATCHES "/elementary/[a-z_]+$")
      set_source_files_properties("${source}" PROPERTIES COMPILE_DEFINITIONS LOCKSTEP_ELEMENTARY_BODY)
    endif()
  endforeach()
endforeach()
target_link_libraries(lockstep_math PRIVATE lockstep_build_options)
set(LOCKSTEP_BUILT_FAMILIES ${families} PARENT_SCOPE)

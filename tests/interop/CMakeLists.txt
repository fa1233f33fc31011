# Each test is built where the other library is found.
lockstep_add_test(interop npy_test.cpp)
set_source_files_properties(npy_test.cpp PROPERTIES
  COMPILE_DEFINITIONS LOCKSTEP_NPY_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/data")

function(add_test_beside library header)
  find_path(LOCKSTEP_${library}_INCLUDE ${header} ${ARGN})
  if(LOCKSTEP_${library}_INCLUDE)
    string(TOLOWER ${library}_test.cpp source)
    target_sources(interop PRIVATE ${source})
    target_include_directories(interop SYSTEM PRIVATE ${LOCKSTEP_${library}_INCLUDE})
  else()
    message(STATUS "${header} was not found: its test is left out")
  endif()
endfunction()

add_test_beside(DLPACK dlpack/dlpack.h)
add_test_beside(EIGEN Eigen/Core PATH_SUFFIXES eigen3)
find_package(CUDAToolkit QUIET)
add_test_beside(MDSPAN cuda/std/mdspan HINTS ${CUDAToolkit_INCLUDE_DIRS} PATH_SUFFIXES cccl)
target_include_directories(interop SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})

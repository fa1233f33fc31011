# The device tests under the compilers of HIP and SYCL. This is a project of its own because it has
# a compiler of its own: it links the libraries that the main build, in LOCKSTEP_BUILD, has made.
cmake_minimum_required(VERSION 4.4)
project(lockstep_back_ends LANGUAGES CXX)

cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
set(LOCKSTEP_BUILD ${root}build/dev CACHE PATH "A build with the target back_end_prerequisites")
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_EXTENSIONS OFF)
# Files instantiate many of the same kernels.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 11)

find_package(GTest REQUIRED)
include(${LOCKSTEP_BUILD}/back_end_targets.cmake)
get_target_property(suite_sources lockstep::lockstep_device_suite INTERFACE_SOURCES)
option(LOCKSTEP_WHOLE_SUITE "Build every test, and not only a sample with each kind of kernel" ON)
if(NOT LOCKSTEP_WHOLE_SUITE)
  list(FILTER suite_sources INCLUDE REGEX "/(checksums|kernel|permutations|tree_order)_test.cpp")
endif()
enable_testing()

function(add_test_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE lockstep::lockstep_math_expectations)
endfunction()

function(add_short_error_test)
  set(compile ${CMAKE_CXX_COMPILER} ${ARGN} -std=c++20 -I${root}include -fsyntax-only)
  separate_arguments(flags NATIVE_COMMAND ${CMAKE_CXX_FLAGS})
  list(INSERT compile 1 ${flags})
  add_test(NAME short_errors COMMAND ${CMAKE_COMMAND} "-DCOMPILE=${compile}" -DWORK=short_errors
           -P ${root}tests/math/short_error.cmake)
endfunction()

if(CMAKE_CXX_COMPILER_ID STREQUAL IntelLLVM)
  include(sycl.cmake)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  include(hip.cmake)
else()
  include(hip_nvidia.cmake)
endif()

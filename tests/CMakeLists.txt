find_package(GTest REQUIRED)
include(python.cmake)

add_library(lockstep_test_support INTERFACE)
target_include_directories(lockstep_test_support INTERFACE . ../examples)
target_compile_definitions(lockstep_test_support INTERFACE
  LOCKSTEP_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
target_link_libraries(lockstep_test_support INTERFACE
  lockstep::lockstep lockstep_warnings GTest::gmock GTest::gtest_main)

# For programs that test logic, and leave it to others to see that -O2 keeps the bits. Their files
# instantiate many of the same kernels, so a few are compiled at once.
function(lockstep_compile_quickly level)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE ${level})
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 5)
  endforeach()
endfunction()

# A test program for the host.
function(lockstep_add_test name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE lockstep_test_support)
  add_test(NAME ${name} COMMAND ${name})
endfunction()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  set(cpu_settings neon:1 scalar:3)
else()
  set(cpu_settings avx512:1 avx512:3 avx2:2 scalar:7)
endif()

# Collects the sources that back_ends/ builds again with the compilers of HIP and SYCL.
add_library(lockstep_device_suite INTERFACE)

# A program that runs with each instruction set and several thread counts.
function(lockstep_add_cpu_test name)
  add_executable(${name}_cpu ${ARGN})
  target_link_libraries(${name}_cpu PRIVATE lockstep_test_support)
  foreach(setting IN LISTS cpu_settings)
    string(REPLACE ":" ";" parts ${setting})
    list(POP_FRONT parts isa threads)
    add_test(NAME ${name}_${isa}_${threads} COMMAND ${name}_cpu)
    set_tests_properties(${name}_${isa}_${threads} PROPERTIES
      ENVIRONMENT "LOCKSTEP_ISA=${isa};LOCKSTEP_THREADS=${threads};OMP_WAIT_POLICY=passive")
  endforeach()
endfunction()

# Sources that use support/device.hpp, built for each back end. A GPU's program reports as skipped
# where there is no GPU.
function(lockstep_add_device_test name)
  lockstep_add_cpu_test(${name} ${ARGN})
  target_sources(lockstep_device_suite INTERFACE ${ARGN})
  if(LOCKSTEP_CUDA)
    lockstep_add_cuda_test(${name}_cuda ${ARGN})
  endif()
endfunction()

add_custom_target(cuda_tests)
# Files instantiate many of the same kernels.
option(LOCKSTEP_JOIN_CUDA_TESTS "Compile each CUDA test program as one file, for few cores" OFF)

function(lockstep_add_cuda_test name)
  lockstep_as_cuda(sources ${ARGN})
  lockstep_add_test(${name} ${sources})
  set_target_properties(${name} PROPERTIES
    UNITY_BUILD ${LOCKSTEP_JOIN_CUDA_TESTS} UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(${name} PRIVATE lockstep::cuda)
  target_compile_definitions(${name} PRIVATE LOCKSTEP_TEST_CUDA)
  add_dependencies(${name} numpy_cases)
  add_dependencies(cuda_tests ${name})
  set_tests_properties(${name} PROPERTIES LABELS gpu SKIP_REGULAR_EXPRESSION "PASSED  . 0 tests")
endfunction()

# A new *_test.cpp joins a program by its folder: every back end runs tensor/, and the host alone
# runs the lower layers.
file(GLOB on_the_host CONFIGURE_DEPENDS packet/*_test.cpp layout/*_test.cpp expr/*_test.cpp
  plan/*_test.cpp kernel/*_test.cpp device/cpu_test.cpp)
file(GLOB on_each_device CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} tensor/*_test.cpp)
set(toolkit
  tensor/half_test.cpp tensor/random_test.cpp tensor/reductions_test.cpp tensor/tree_order_test.cpp)
list(REMOVE_ITEM on_each_device
  ${toolkit} tensor/checksums_test.cpp tensor/large_test.cpp tensor/types_test.cpp)

lockstep_add_test(host ${on_the_host} integer/divisor_test.cpp tensor/types_test.cpp)
lockstep_add_test(divisor_without_int128 integer/divisor_test.cpp)
target_compile_definitions(divisor_without_int128 PRIVATE LOCKSTEP_NO_INT128)
# It instantiates every kind of kernel, so it alone is compiled with the sanitizers; the other tests
# bring them in through the library. Optimising instrumented code would take minutes.
lockstep_add_cpu_test(memory device/guard_pages_test.cpp)
if(LOCKSTEP_SANITIZE)
  target_compile_options(memory_cpu PRIVATE -O0 ${sanitize})
else()
  # A sanitizer has an allocator of its own.
  target_sources(memory_cpu PRIVATE device/host_memory_test.cpp)
  lockstep_compile_quickly(-Og memory_cpu)
endif()

lockstep_add_device_test(tensor integer/divisor_tensor_test.cpp ${on_each_device})
add_subdirectory(math)
add_subdirectory(interop)
lockstep_add_device_test(toolkit ${toolkit})
lockstep_add_device_test(checksums tensor/checksums_test.cpp)
target_sources(checksums_cpu PRIVATE builds/program.cpp builds/program_test.cpp)
include(numpy.cmake)
lockstep_compile_quickly(-O1 host interop math tensor_cpu toolkit_cpu)

lockstep_extract_examples(examples.inc cpp README.md docs/guide.md docs/quick-reference.md)
lockstep_add_test(docs docs_test.cpp examples.inc)
target_include_directories(docs PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
if(LOCKSTEP_CUDA)
  lockstep_extract_examples(cuda/examples.inc cuda README.md docs/guide.md)
  lockstep_add_cuda_test(docs_cuda docs_test.cpp)
  target_sources(docs_cuda PRIVATE cuda/examples.inc)
  target_include_directories(docs_cuda PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/cuda)
endif()

add_test(NAME speed_pages COMMAND ${LOCKSTEP_PYTHON_WITH_NUMPY} -B -m bench.report --check
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

# Too long to repeat for each instruction set.
lockstep_add_test(large tensor/large_test.cpp)
if(LOCKSTEP_CUDA)
  lockstep_add_cuda_test(large_cuda tensor/large_test.cpp)
  lockstep_add_cuda_test(stream_cuda device/kernel_test.cpp device/stream_test.cpp
    device/gpu_memory_test.cpp)
  lockstep_add_cuda_test(fast_math_cuda builds/program.cpp builds/program_test.cpp)
  target_compile_options(fast_math_cuda PRIVATE --use_fast_math)
endif()

target_sources(lockstep_device_suite INTERFACE device/kernel_test.cpp tensor/large_test.cpp)
add_custom_target(back_end_prerequisites DEPENDS lockstep_math_expectations numpy_cases)
export(TARGETS lockstep ${LOCKSTEP_BACK_ENDS} lockstep_build_options lockstep_warnings lockstep_catalog
  lockstep_math_expectations lockstep_test_support lockstep_device_suite
  NAMESPACE lockstep:: FILE ${PROJECT_BINARY_DIR}/back_end_targets.cmake)

# Too slow to compile for every back end.
lockstep_add_test(long_expression limits/long_expression_test.cpp)
if(LOCKSTEP_CUDA)
  lockstep_add_cuda_test(long_expression_cuda limits/long_expression_test.cpp)
endif()
set(compile ${CMAKE_CXX_COMPILER} -std=c++23 -I${PROJECT_SOURCE_DIR}/include -fsyntax-only)
add_test(NAME limits_refusal COMMAND ${CMAKE_COMMAND} "-DCOMPILE=${compile}" -DWORK=limits_refusal
         -P ${CMAKE_CURRENT_SOURCE_DIR}/limits/refusal.cmake)

# HIP for AMD. Without a GPU the programs report as skipped, and the assembly is what is checked.
set(LOCKSTEP_AMD_GPU gfx942 CACHE STRING "The GPU to build the tests for")

add_test_program(suite ${suite_sources} ../device/gpu_memory_test.cpp ../device/stream_test.cpp
  math_kernel_test.cpp)
if(LOCKSTEP_WHOLE_SUITE)
  target_sources(suite PRIVATE math_tensor_test.cpp)
endif()
target_compile_options(suite PRIVATE --offload-arch=${LOCKSTEP_AMD_GPU} -O1 "SHELL:-Xarch_host -O0")

# Wavefronts are 64 wide on the first, and 32 on the second.
add_test_program(sample ../tensor/checksums_test.cpp)
target_compile_options(sample PRIVATE --offload-arch=gfx90a,gfx1100 -O1 "SHELL:-Xarch_host -O0")

foreach(program IN ITEMS suite sample)
  target_link_libraries(${program} PRIVATE lockstep::hip)
  target_compile_definitions(${program} PRIVATE LOCKSTEP_TEST_HIP)
  add_test(NAME ${program} COMMAND ${program})
  set_tests_properties(${program} PROPERTIES SKIP_REGULAR_EXPRESSION "no GPU is available")
endforeach()

add_short_error_test(-xhip --offload-arch=${LOCKSTEP_AMD_GPU} --cuda-device-only)

separate_arguments(flags NATIVE_COMMAND ${CMAKE_CXX_FLAGS})
add_test(NAME assembly COMMAND python3 ${PROJECT_SOURCE_DIR}/amd_assembly.py
  ${root}bench/workloads/lockstep.cpp ${CMAKE_CXX_COMPILER} ${flags} -xhip
  --offload-arch=${LOCKSTEP_AMD_GPU} -std=c++20 -O2 -I${root}include -I${root}examples)

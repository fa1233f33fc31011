# SYCL. The settings in the tests' environments are those of Intel's OpenCL runtime for CPUs.
function(add_sycl_program name)
  add_test_program(${name} ${ARGN})
  target_compile_definitions(${name} PRIVATE LOCKSTEP_TEST_SYCL)
  # Compiled just in time, so that kernels that never run should be left out.
  target_link_options(${name} PRIVATE -fsycl-device-code-split=per_kernel)
endfunction()

# add_sycl_test(name program gtest_filter environment...)
function(add_sycl_test name program filter)
  add_test(NAME ${name} COMMAND ${program} --gtest_filter=${filter})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${ARGN}"
    FAIL_REGULAR_EXPRESSION "SKIPPED;PASSED  . 0 tests")
endfunction()

add_sycl_program(suite ${suite_sources} math_kernel_test.cpp sycl_test.cpp)
target_link_libraries(suite PRIVATE lockstep::sycl)
target_compile_options(suite PRIVATE -O1 "SHELL:-Xarch_host -O0")
# The large tensors are left to GPUs.
foreach(shard IN ITEMS 0 1)
  add_sycl_test(suite_${shard} suite -Large.*:SubGroups.*
    GTEST_TOTAL_SHARDS=2 GTEST_SHARD_INDEX=${shard})
endforeach()
# Only reductions, scans and row kernels depend on the size.
set(sizes 16)
if(LOCKSTEP_WHOLE_SUITE)
  list(PREPEND sizes 64 32)
endif()
foreach(size IN LISTS sizes)
  add_sycl_test(sub_groups_of_${size} suite SubGroups.*:Group.*:Checksums.*:TreeOrder.*
    CL_CONFIG_CPU_VECTORIZER_MODE=${size})
endforeach()

# Nothing but -fsycl.
add_sycl_program(default_flags ../tensor/checksums_test.cpp loose_flags_test.cpp)
target_compile_options(default_flags PRIVATE -fsycl)
target_link_options(default_flags PRIVATE -fsycl)
add_sycl_test(default_flags default_flags -WithoutDouble.*)

add_test_program(default_flags_cpu ../tensor/checksums_test.cpp loose_flags_test.cpp)
add_test(NAME default_flags_cpu COMMAND default_flags_cpu)

if(LOCKSTEP_WHOLE_SUITE)
  target_sources(default_flags PRIVATE math_tensor_test.cpp)
  # Its host code only launches kernels.
  set_source_files_properties(math_tensor_test.cpp PROPERTIES COMPILE_OPTIONS "-Xarch_host;-O0")
  add_library(without_double MODULE without_double.cpp)
  cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH compiler_folder)
  target_include_directories(without_double SYSTEM PRIVATE ${compiler_folder}/../include)
  target_link_options(without_double PRIVATE -no-intel-lib)
  add_sycl_test(without_double default_flags WithoutDouble.*
    LD_PRELOAD=$<TARGET_FILE:without_double> CL_CONFIG_CPU_VECTORIZER_MODE=1)
endif()

add_short_error_test(-fsycl -fsycl-device-only)

add_executable(lockstep_bench_sycl EXCLUDE_FROM_ALL ${root}bench/workloads/sycl.cpp)
target_include_directories(lockstep_bench_sycl PRIVATE ${root}examples)
target_compile_options(lockstep_bench_sycl PRIVATE -O2)
target_link_libraries(lockstep_bench_sycl PRIVATE lockstep::sycl lockstep::lockstep_warnings)

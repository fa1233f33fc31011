# HIP for NVIDIA, which tests the use of HIP's runtime on a real GPU.
enable_language(CUDA)
include(${root}cmake/cuda_sources.cmake)

lockstep_as_cuda(sources ${suite_sources} ../device/gpu_memory_test.cpp ../device/stream_test.cpp
  math_kernel_test.cpp)
add_test_program(suite ${sources})
target_link_libraries(suite PRIVATE lockstep::hip)
target_compile_definitions(suite PRIVATE LOCKSTEP_TEST_HIP)
target_compile_options(suite PRIVATE --Ofast-compile=max)
add_test(NAME suite COMMAND suite)

find_package(benchmark REQUIRED)
lockstep_as_cuda(sources ${root}bench/workloads/harness.cpp ${root}bench/workloads/lockstep.cpp)
add_executable(lockstep_bench_workloads_hip EXCLUDE_FROM_ALL ${sources})
target_include_directories(lockstep_bench_workloads_hip PRIVATE ${root}examples)
target_compile_options(lockstep_bench_workloads_hip PRIVATE -O2)
target_link_libraries(lockstep_bench_workloads_hip PRIVATE lockstep::hip benchmark::benchmark)

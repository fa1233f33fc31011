find_package(benchmark REQUIRED)

add_executable(lockstep_bench_small host.cpp libdivide_arrays.cpp)
target_link_libraries(lockstep_bench_small PRIVATE lockstep::lockstep benchmark::benchmark_main)
set_source_files_properties(libdivide_arrays.cpp PROPERTIES COMPILE_OPTIONS "-O3;-march=native")

if(LOCKSTEP_CUDA)
  add_executable(lockstep_bench_small_cuda cuda.cu)
  target_link_libraries(lockstep_bench_small_cuda PRIVATE lockstep::cuda benchmark::benchmark_main)
endif()

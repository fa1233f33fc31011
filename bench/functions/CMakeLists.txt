find_package(benchmark QUIET)
if(NOT benchmark_FOUND)
  message(STATUS "No function benchmarks: they need Google Benchmark (libbenchmark-dev)")
  return()
endif()
set(LOCKSTEP_PEERS "" CACHE PATH "A prefix that holds the libraries that benchmarks compare with")

add_executable(lockstep_bench_functions boost.cpp cpu.cpp peers.cpp)
target_link_libraries(lockstep_bench_functions PRIVATE
  lockstep_catalog lockstep_build_options benchmark::benchmark)
target_compile_definitions(lockstep_bench_functions PRIVATE
  "LOCKSTEP_PEER_LIBRARIES=\"$<$<BOOL:${LOCKSTEP_PEERS}>:${LOCKSTEP_PEERS}/lib/>\"")
if(LOCKSTEP_PEERS)
  target_include_directories(lockstep_bench_functions SYSTEM PRIVATE "${LOCKSTEP_PEERS}/include")
endif()
set_source_files_properties(boost.cpp PROPERTIES COMPILE_OPTIONS "-O3;-march=native")

if(LOCKSTEP_CUDA)
  add_executable(lockstep_bench_functions_cuda cuda.cpp cuda_rivals.cu)
  target_link_libraries(lockstep_bench_functions_cuda PRIVATE
    lockstep_catalog_cuda benchmark::benchmark)
endif()

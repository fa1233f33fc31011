set(sources harness.cpp lockstep.cpp)
if(EIGEN_5)
  list(APPEND sources eigen.cpp)
endif()

add_executable(lockstep_bench_workloads ${sources} loops.cpp loop_kernels.cpp xtensor.cpp)
target_include_directories(lockstep_bench_workloads PRIVATE ../../examples)
target_link_libraries(lockstep_bench_workloads PRIVATE lockstep_bench)
set_property(SOURCE eigen.cpp xtensor.cpp PROPERTY COMPILE_OPTIONS ${best_flags})
# -ffast-math lets the compiler reorder sums and call glibc's vector functions.
set_property(SOURCE loop_kernels.cpp PROPERTY COMPILE_OPTIONS ${best_flags} -ffast-math)

if(LOCKSTEP_CUDA)
  lockstep_as_cuda(wrappers ${sources})
  add_executable(lockstep_bench_workloads_cuda ${wrappers})
  target_include_directories(lockstep_bench_workloads_cuda PRIVATE ../../examples)
  target_link_libraries(lockstep_bench_workloads_cuda PRIVATE lockstep_bench lockstep::cuda)
  set_property(SOURCE ${CMAKE_CURRENT_BINARY_DIR}/eigen.cu
    PROPERTY COMPILE_OPTIONS -DNDEBUG --expt-relaxed-constexpr -w)
endif()

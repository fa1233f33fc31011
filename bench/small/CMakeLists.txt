add_executable(lockstep_bench_small host.cpp libdivide_arrays.cpp $<$<BOOL:${EIGEN_5}>:eigen.cpp>)
target_link_libraries(lockstep_bench_small PRIVATE lockstep_bench)
set_property(SOURCE eigen.cpp libdivide_arrays.cpp PROPERTY COMPILE_OPTIONS ${best_flags})
# libdivide 3.0 has a member that cannot compile, and that nothing calls.
set_property(SOURCE libdivide_arrays.cpp APPEND PROPERTY COMPILE_OPTIONS -Wno-template-body)

if(LOCKSTEP_CUDA)
  add_executable(lockstep_bench_small_cuda cuda.cu launches.cu transfers.cu)
  target_link_libraries(lockstep_bench_small_cuda PRIVATE lockstep_bench lockstep::cuda)
endif()

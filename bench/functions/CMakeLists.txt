add_executable(lockstep_bench_functions boost.cpp cpu.cpp peers.cpp)
target_link_libraries(lockstep_bench_functions PRIVATE
  lockstep_bench lockstep_catalog lockstep_build_options)
target_compile_definitions(lockstep_bench_functions PRIVATE
  "LOCKSTEP_PEER_LIBRARIES=\"$<$<BOOL:${LOCKSTEP_PEERS}>:${LOCKSTEP_PEERS}/lib/>\"")
set_property(SOURCE boost.cpp PROPERTY COMPILE_OPTIONS ${best_flags})

if(LOCKSTEP_CUDA)
  add_executable(lockstep_bench_functions_cuda cuda.cu cuda_rivals.cu)
  target_link_libraries(lockstep_bench_functions_cuda PRIVATE lockstep_bench lockstep_catalog_cuda)
endif()

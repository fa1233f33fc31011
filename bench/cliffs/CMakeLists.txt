set(plain_sources report.cpp window.cpp)
set(device_sources
    arena.cpp draw.cpp inputs.cpp main.cpp
    arithmetic.cpp casts.cpp functions.cpp indexing.cpp reductions.cpp scans.cpp)

add_executable(lockstep_bench_cliffs ${plain_sources} ${device_sources})
target_link_libraries(lockstep_bench_cliffs PRIVATE lockstep::lockstep)
if(LOCKSTEP_CUDA)
  lockstep_as_cuda(wrappers ${device_sources})
  add_executable(lockstep_bench_cliffs_cuda ${plain_sources} ${wrappers})
  target_link_libraries(lockstep_bench_cliffs_cuda PRIVATE lockstep::cuda)
endif()

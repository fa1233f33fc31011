# Each example checks its own result, so each is a test.
foreach(example IN ITEMS airy_pattern black_scholes demo normal_samples)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE lockstep::lockstep lockstep_warnings)
  add_test(NAME example_${example} COMMAND ${example})
endforeach()

if(LOCKSTEP_CUDA)
  lockstep_as_cuda(source demo.cpp)
  add_executable(demo_cuda ${source})
  target_link_libraries(demo_cuda PRIVATE lockstep::cuda lockstep_warnings)
endif()

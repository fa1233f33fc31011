# Each example checks its own result, so each is a test.
foreach(example IN ITEMS airy_pattern black_scholes normal_samples)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE lockstep::lockstep lockstep_warnings)
  add_test(NAME example_${example} COMMAND ${example})
endforeach()

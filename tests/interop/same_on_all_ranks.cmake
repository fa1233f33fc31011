# Runs PROGRAM under MPIEXEC on 1 to 4 ranks, and fails unless it prints the same checksum on each.
foreach(ranks RANGE 1 4)
  execute_process(COMMAND ${MPIEXEC} -n ${ranks} ${PROGRAM}
    OUTPUT_VARIABLE on_${ranks} OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  message(STATUS "${ranks}: ${on_${ranks}}")
  if(NOT on_${ranks} STREQUAL on_1 OR NOT on_1 MATCHES "checksum [0-9a-f]+")
    message(FATAL_ERROR "The output on ${ranks} ranks differs from that on one")
  endif()
endforeach()

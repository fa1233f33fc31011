# A wrong argument gives a short error that names the accepted types. COMPILE is the command, and
# WORK a name for scratch files.
cmake_minimum_required(VERSION 4.4)

function(compile call)
  file(CONFIGURE OUTPUT "${WORK}.cpp" CONTENT [[
#include <lockstep/math.hpp>
#ifdef __CUDACC__
__global__
#endif
void call(float* x) { *x = @call@; }
]] @ONLY)
  execute_process(COMMAND ${COMPILE} "${WORK}.cpp"
                  RESULT_VARIABLE failed OUTPUT_VARIABLE output ERROR_VARIABLE output)
  return(PROPAGATE failed output)
endfunction()

function(expect_short_error call expected)
  compile("${call}")
  string(REGEX REPLACE "[0-9]+ errors? (generated|detected)[^\n]*\n" "" output "${output}")
  string(REGEX MATCHALL "\n" lines "${output}")
  list(LENGTH lines length)
  if(NOT failed OR length GREATER 15 OR NOT output MATCHES "${expected}")
    message(FATAL_ERROR "${call}: expected ${expected} within 15 lines, got ${length}:\n${output}")
  endif()
endfunction()

compile("lockstep::erf(*x) + lockstep::jn(2, *x)")
if(failed)
  message(FATAL_ERROR "valid calls do not compile:\n${output}")
endif()
expect_short_error("lockstep::erf(x)" "float.+double.+integers.+packets.or.tensors")
expect_short_error("lockstep::jn(2.5F, *x)" "an.integer.order")

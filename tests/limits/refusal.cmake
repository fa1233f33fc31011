# An expression past a limit gives one error, which names the limit. COMPILE is the command, and
# WORK a name for scratch files.
cmake_minimum_required(VERSION 4.4)

function(compile body)
  file(CONFIGURE OUTPUT "${WORK}.cpp" CONTENT [[
#include <lockstep/tensor.hpp>
auto twice(const auto& part) { return part + part; }
void call(lockstep::Tensor<float, 1>& x) { @body@; }
]] @ONLY)
  execute_process(COMMAND ${COMPILE} "${WORK}.cpp"
                  RESULT_VARIABLE failed OUTPUT_VARIABLE output ERROR_VARIABLE output)
  return(PROPAGATE failed output)
endfunction()

function(expect_refusal body)
  compile("${body}")
  string(REGEX MATCHALL "error: [^\n]*" errors "${output}")
  list(LENGTH errors count)
  if(NOT count EQUAL 1 OR NOT errors MATCHES "128 operations deep.+512 places")
    message(FATAL_ERROR "expected one error that names the limits, got: ${errors}")
  endif()
endfunction()

string(REPEAT " + x" 128 deepest)
string(REPEAT "twice(" 9 opening)
string(REPEAT ")" 9 closing)
set(widest "${opening}x${closing}")

compile("x = x ${deepest}; x = ${widest}")
if(failed)
  message(FATAL_ERROR "expressions at the limits do not compile:\n${output}")
endif()
expect_refusal("x = x ${deepest} + x + x + x")
expect_refusal("x = ${widest} + x + x")

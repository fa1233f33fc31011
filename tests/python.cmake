# The tests that Python writes at build time.
function(has_numpy result python)
  execute_process(COMMAND ${python} -c "import numpy" RESULT_VARIABLE status ERROR_QUIET)
  if(status)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(LOCKSTEP_PYTHON_WITH_NUMPY python3 VALIDATOR has_numpy REQUIRED)

# Turns the pages' code blocks in one language into tests.
function(lockstep_extract_examples output language)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE pages)
  set(script ${PROJECT_SOURCE_DIR}/tests/support/pages.py)
  cmake_path(GET output PARENT_PATH folder)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${folder})
  add_custom_command(OUTPUT ${output} DEPENDS ${script} ${pages}
    COMMAND ${LOCKSTEP_PYTHON_WITH_NUMPY} ${script} ${language} ${pages} > ${output})
endfunction()

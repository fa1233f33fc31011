# The data files become string literals, so that the tests run on any machine they are copied to.
foreach(data IN ITEMS cases.csv checksums.txt)
  file(READ ${data} text)
  file(CONFIGURE OUTPUT ${data}.inc CONTENT "R\"data(@text@)data\"\n" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${data})
endforeach()
add_library(lockstep_math_expectations STATIC expectations.cpp)
target_include_directories(lockstep_math_expectations PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(lockstep_math_expectations PUBLIC lockstep_catalog lockstep_test_support)

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp ../tools/*_test.cpp)
lockstep_add_test(math ${sources})
target_link_libraries(math PRIVATE lockstep_math_expectations)

add_executable(lockstep_math_checksums EXCLUDE_FROM_ALL print_checksums.cpp)
target_link_libraries(lockstep_math_checksums PRIVATE lockstep_catalog)
add_custom_target(update_math_checksums
  COMMAND lockstep_math_checksums > ${CMAKE_CURRENT_SOURCE_DIR}/checksums.txt)

function(add_short_error_test name)
  set(compile ${ARGN} -std=c++20 -I${PROJECT_SOURCE_DIR}/include -c -o ${name}.o)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} "-DCOMPILE=${compile}" -DWORK=${name}
           -P ${CMAKE_CURRENT_SOURCE_DIR}/short_error.cmake)
endfunction()
add_short_error_test(math_short_errors ${CMAKE_CXX_COMPILER})

if(LOCKSTEP_CUDA)
  lockstep_add_cuda_test(math_cuda cuda_test.cu)
  target_link_libraries(math_cuda PRIVATE lockstep_math_expectations lockstep_catalog_cuda)
  add_short_error_test(math_short_errors_nvcc ${CMAKE_CUDA_COMPILER} -x cu)
endif()

if(TARGET lockstep_accuracy AND NOT CMAKE_CROSSCOMPILING)
  add_dependencies(math lockstep_accuracy)
  add_test(NAME math_accuracy COMMAND lockstep_accuracy --samples 500)
  add_test(NAME math_accuracy_reports_faults
           COMMAND lockstep_accuracy --cases ${PROJECT_SOURCE_DIR}/tests/tools/faulty_cases.csv)
  set_tests_properties(math_accuracy_reports_faults PROPERTIES PASS_REGULAR_EXPRESSION
    "ok +float.*FAIL double.*3 ULP .line 3.*line 4: there is no function 'expo'.*2 failures")
endif()

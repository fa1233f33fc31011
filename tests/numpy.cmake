# The differential test against NumPy, with one source for each element type. Each is slow to
# compile, so unless asked the CPU takes one integer of each size, and a GPU takes float alone.
option(LOCKSTEP_EVERY_DTYPE "Compare every element type with NumPy, on every device" OFF)

set(cases ${CMAKE_CURRENT_BINARY_DIR}/numpy_cases.txt)
add_custom_command(OUTPUT ${cases} DEPENDS tensor/numpy_cases.py
  COMMAND ${LOCKSTEP_PYTHON_WITH_NUMPY} ${CMAKE_CURRENT_SOURCE_DIR}/tensor/numpy_cases.py ${cases})
add_custom_target(numpy_cases ALL DEPENDS ${cases})

foreach(type IN ITEMS float double ls::half bool std::int8_t std::uint8_t std::int16_t std::uint16_t
                      std::int32_t std::uint32_t std::int64_t std::uint64_t)
  string(REGEX REPLACE "^.*::|_t$" "" name ${type})
  file(CONFIGURE OUTPUT numpy_${name}.cpp CONTENT [[
#include "support/numpy_cases.hpp"
DEVICE_TEST(NumPy, Agrees_@name@) { numpy_cases::run<@type@>("@cases@"); }
]] @ONLY)
  if(LOCKSTEP_EVERY_DTYPE OR type STREQUAL float)
    list(APPEND on_every_device ${CMAKE_CURRENT_BINARY_DIR}/numpy_${name}.cpp)
  elseif(NOT name MATCHES "^(int8|uint16|int32|uint64)$")
    list(APPEND on_the_cpu ${CMAKE_CURRENT_BINARY_DIR}/numpy_${name}.cpp)
  endif()
endforeach()

lockstep_add_device_test(numpy ${on_every_device})
target_sources(numpy_cpu PRIVATE ${on_the_cpu})
# Unoptimised, it compiles several times faster, and covers users' debug builds.
lockstep_compile_quickly(-O0 numpy_cpu)
add_dependencies(numpy_cpu numpy_cases)

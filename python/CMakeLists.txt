set(LOCKSTEP_PYTHON_CUDA AUTO CACHE STRING "Build the GPU module: ON, OFF, or AUTO if nvcc is found")

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module NumPy)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

function(lockstep_add_module name)
  nanobind_add_module(${name} NOMINSIZE NB_SUPPRESS_WARNINGS ${ARGN})
  target_include_directories(${name} PRIVATE src)
  target_link_libraries(${name} PRIVATE lockstep::lockstep lockstep_warnings)
  # Another extension in the process may hold another version of the library.
  target_link_options(${name} PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
  install(TARGETS ${name} LIBRARY DESTINATION lockstep)
endfunction()

lockstep_add_module(_core src/core.cpp src/divert.cpp src/inner_loop.cpp src/ufuncs.cpp)
# First, since Debian puts an older NumPy's headers among Python's own.
target_include_directories(_core SYSTEM BEFORE PRIVATE ${Python_NumPy_INCLUDE_DIRS})
set_property(SOURCE src/core.cpp PROPERTY COMPILE_DEFINITIONS LOCKSTEP_VERSION="${PROJECT_VERSION}")

if(LOCKSTEP_PYTHON_CUDA STREQUAL AUTO)
  include(CheckLanguage)
  check_language(CUDA)
  set(LOCKSTEP_PYTHON_CUDA ${CMAKE_CUDA_COMPILER})
endif()
if(LOCKSTEP_PYTHON_CUDA)
  if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
    # This machine's GPUs. Without one, code for the A100, which the driver translates for later ones.
    execute_process(COMMAND nvidia-smi --list-gpus RESULT_VARIABLE no_gpu OUTPUT_QUIET ERROR_QUIET)
    set(CMAKE_CUDA_ARCHITECTURES native)
    if(no_gpu)
      set(CMAKE_CUDA_ARCHITECTURES 80)
    endif()
  endif()
  enable_language(CUDA)
  lockstep_add_module(_cuda src/cuda.cu)
  target_link_libraries(_cuda PRIVATE lockstep::cuda)
  set_target_properties(_cuda PROPERTIES CUDA_VISIBILITY_PRESET hidden)
  foreach(family IN ITEMS exact ${LOCKSTEP_BUILT_FAMILIES})
    string(TOUPPER ${family} upper)
    file(CONFIGURE OUTPUT ${family}.cu CONTENT [[
#include "cuda_loops.hpp"
LOCKSTEP_@upper@_FUNCTIONS(LOCKSTEP_REGISTER_CUDA_LOOPS)
]] @ONLY)
    target_sources(_cuda PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${family}.cu)
  endforeach()
endif()

cmake_minimum_required(VERSION 3.25)
project(lockstep VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Fused tensor expressions and math functions, with the same bits everywhere")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# The library's own code is optimised and strict whatever the enclosing project's flags are.
add_library(lockstep_build_options INTERFACE)
target_include_directories(lockstep_build_options INTERFACE include src)
target_compile_options(lockstep_build_options INTERFACE
  -O2 -fno-fast-math -ffp-contract=off -fno-math-errno -fno-semantic-interposition
  -Wall -Wextra -Wconversion -Wshadow)

add_subdirectory(src/math)
add_subdirectory(tools/catalog)
add_subdirectory(tools/accuracy)
add_subdirectory(bench/functions EXCLUDE_FROM_ALL)

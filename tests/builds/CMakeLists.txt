# The program as a user's CMake links it: alone, and in two shared libraries. .ci/compilers runs it.
cmake_minimum_required(VERSION 4.4)
project(lockstep_builds LANGUAGES CXX)

find_package(lockstep REQUIRED)
link_libraries(lockstep::lockstep)
include_directories(..)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

add_library(program OBJECT program.cpp)
add_library(main OBJECT main.cpp)
add_executable(linked $<TARGET_OBJECTS:main> $<TARGET_OBJECTS:program>)
add_library(first MODULE $<TARGET_OBJECTS:program>)
add_library(second MODULE $<TARGET_OBJECTS:program>)

# The library's own code is optimised and strict whatever the enclosing project's flags are.
add_library(lockstep_build_options INTERFACE)
target_include_directories(lockstep_build_options INTERFACE ../include .)
target_compile_options(lockstep_build_options INTERFACE
  -O2 -fno-fast-math -ffp-contract=off -fno-math-errno -fno-semantic-interposition)
target_link_libraries(lockstep_build_options INTERFACE lockstep_warnings)

add_subdirectory(math)
set(LOCKSTEP_BUILT_FAMILIES ${LOCKSTEP_BUILT_FAMILIES} PARENT_SCOPE)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/packet/isa.cpp)
add_library(lockstep STATIC ${sources} $<TARGET_OBJECTS:lockstep_math>)
add_library(lockstep::lockstep ALIAS lockstep)
target_compile_features(lockstep PUBLIC cxx_std_20)
target_include_directories(lockstep PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(lockstep PRIVATE $<BUILD_INTERFACE:lockstep_build_options>)

# The kernels' plain loops are left to the vectoriser.
file(GLOB kernels kernel/cpu/*.cpp)
set_source_files_properties(${kernels} PROPERTIES COMPILE_OPTIONS -O3)

# Users link the OpenMP runtime that the library was built with, and need no OpenMP flag.
find_package(OpenMP REQUIRED COMPONENTS CXX)
set_property(SOURCE kernel/cpu/threads.cpp PROPERTY COMPILE_FLAGS ${OpenMP_CXX_FLAGS})
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set(thread_libraries -lgomp -lpthread)
else()
  set(thread_libraries ${OpenMP_CXX_LIBRARIES})
endif()
target_link_libraries(lockstep PRIVATE ${thread_libraries})
set(LOCKSTEP_THREAD_LIBRARIES ${thread_libraries} PARENT_SCOPE)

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

# These plain loops are left to the vectoriser.
set_source_files_properties(kernel/cpu/operand_reader.cpp kernel/cpu/scattered_reader.cpp
  PROPERTIES COMPILE_OPTIONS -O3)

# Users need no OpenMP flag. threads.cpp tells ThreadSanitizer what OpenMP does, and must not be
# instrumented itself.
find_package(OpenMP REQUIRED COMPONENTS CXX)
separate_arguments(openmp_flags NATIVE_COMMAND ${OpenMP_CXX_FLAGS})
set_property(SOURCE kernel/cpu/threads.cpp APPEND
  PROPERTY COMPILE_OPTIONS ${openmp_flags} -fno-sanitize=thread)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # clang's runtime serves g++'s code too. With both, a user's own regions would run on one and ask
  # the other for their thread numbers.
  set(thread_libraries -lgomp -lpthread)
  set(by_clang $<LINK_LANG_AND_ID:CXX,Clang>)
  target_link_libraries(lockstep PRIVATE $<$<NOT:${by_clang}>:-lgomp> -lpthread)
  target_link_options(lockstep INTERFACE $<${by_clang}:-fopenmp>)
else()
  set(thread_libraries ${OpenMP_CXX_LIBRARIES})
  target_link_libraries(lockstep PRIVATE ${thread_libraries})
endif()
set(LOCKSTEP_THREAD_LIBRARIES ${thread_libraries} PARENT_SCOPE)

# nvcc and icpx may link with an older g++, whose C++ runtime lacks what this one's code calls.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libstdc++.so
    OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
  cmake_path(GET runtime PARENT_PATH runtime_folder)
  cmake_path(NORMAL_PATH runtime_folder)
  target_link_options(lockstep INTERFACE $<HOST_LINK:-L${runtime_folder}>)
  set(LOCKSTEP_RUNTIME_FLAG -L${runtime_folder} PARENT_SCOPE)
endif()

# Idle threads, and the tensors that a shared library made, still need its code after dlclose.
target_link_options(lockstep INTERFACE $<HOST_LINK:LINKER:-znodelete>)

# The math functions stay as they are, and so come from the compiler's cache.
if(LOCKSTEP_SANITIZE)
  # So do these, which inline so much that instrumenting them takes minutes each. Guard pages check
  # their bounds.
  list(FILTER sources EXCLUDE REGEX "kernel/cpu/(common_loops|narrow_sums|places|rows|transposer).cpp")
  # Instrumented code takes several times longer to optimise.
  set_property(SOURCE ${sources} APPEND PROPERTY COMPILE_OPTIONS ${sanitize} -g1 -O1)
  set_property(SOURCE kernel/cpu/threads.cpp APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=thread)
  target_link_options(lockstep INTERFACE ${sanitize})
endif()

set(LOCKSTEP_PEERS "" CACHE PATH "A prefix that holds the libraries that benchmarks compare with")
find_package(benchmark REQUIRED)
find_path(EIGEN_5 Eigen/Version PATHS ${LOCKSTEP_PEERS}/include PATH_SUFFIXES eigen3)

add_library(lockstep_bench INTERFACE)
target_link_libraries(lockstep_bench INTERFACE
  lockstep::lockstep lockstep_warnings benchmark::benchmark)
if(LOCKSTEP_PEERS)
  target_include_directories(lockstep_bench SYSTEM INTERFACE ${LOCKSTEP_PEERS}/include)
endif()
if(EIGEN_5)
  target_include_directories(lockstep_bench SYSTEM INTERFACE ${EIGEN_5})
  target_compile_definitions(lockstep_bench INTERFACE LOCKSTEP_WITH_EIGEN)
else()
  message(STATUS "The benchmarks go without Eigen 5: it is not under LOCKSTEP_PEERS")
endif()

# Lockstep is built at plain -O2, and peers with these. Their warnings are not ours to mend.
set(best_flags -O3 -march=native -fno-math-errno -DNDEBUG -w)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  list(APPEND best_flags -mprefer-vector-width=512)
endif()

# What measure.py records about the build, since it may run on another machine.
file(GLOB packages RELATIVE ${LOCKSTEP_PEERS}/conda-meta ${LOCKSTEP_PEERS}/conda-meta/*.json)
file(CONFIGURE OUTPUT build.json CONTENT [[
{
  "cxx": "@CMAKE_CXX_COMPILER@",
  "cxx_id": "@CMAKE_CXX_COMPILER_ID@",
  "cxx_version": "@CMAKE_CXX_COMPILER_VERSION@",
  "nvcc": "@CMAKE_CUDA_COMPILER@",
  "nvcc_version": "@CMAKE_CUDA_COMPILER_VERSION@",
  "eigen": "@EIGEN_5@",
  "packages": "@packages@"
}
]] @ONLY)

add_subdirectory(functions)
add_subdirectory(workloads)
add_subdirectory(small)
add_subdirectory(cliffs)

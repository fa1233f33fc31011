# CMake 3.25's HIP language does not find Debian's packages, so HIP is compiled as C++.
include(${CMAKE_CURRENT_LIST_DIR}/prefix.cmake)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_CXX_FLAGS_INIT
  "--rocm-path=/usr --rocm-device-lib-path=${LOCKSTEP_PREFIX}/rocm/lib/amdgcn/bitcode")
string(APPEND CMAKE_CXX_FLAGS_INIT " -Wno-unused-command-line-argument")

# Debian's HIP has no package for CMake's HIP language, so it is compiled as C++. clang 22 cannot
# parse its headers.
include(${CMAKE_CURRENT_LIST_DIR}/prefix.cmake)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_CXX_FLAGS_INIT
  "--rocm-path=/usr --rocm-device-lib-path=${LOCKSTEP_PREFIX}/rocm/lib/amdgcn/bitcode")
string(APPEND CMAKE_CXX_FLAGS_INIT " -Wno-unused-command-line-argument")

include(${CMAKE_CURRENT_LIST_DIR}/prefix.cmake)
set(CMAKE_CXX_COMPILER ${LOCKSTEP_PREFIX}/sycl/bin/icpx)
# The system's C and C++ libraries, not the packages', so that what g++ built can be linked.
set(CMAKE_CXX_FLAGS_INIT "--sysroot=/ --gcc-toolchain=/usr --target=x86_64-linux-gnu")
set(CMAKE_BUILD_RPATH ${LOCKSTEP_PREFIX}/sycl/lib)

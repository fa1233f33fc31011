# Debian's HIP 5.2 headers, through nvcc.
set(CMAKE_CUDA_ARCHITECTURES 90 CACHE STRING "The GPUs to build for")
set(CMAKE_CUDA_FLAGS_INIT "-include ${CMAKE_CURRENT_LIST_DIR}/hip_on_cuda_13.hpp")

# A back end is all headers, so its target needs no toolkit until something links it.
add_library(lockstep_cuda INTERFACE)
add_library(lockstep::cuda ALIAS lockstep_cuda)
set_target_properties(lockstep_cuda PROPERTIES EXPORT_NAME cuda)
target_link_libraries(lockstep_cuda INTERFACE lockstep)
# CMake before 3.25.2 does not know that nvcc takes C++20.
target_compile_options(lockstep_cuda INTERFACE $<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:-std=c++20>)

set(LOCKSTEP_BACK_ENDS lockstep_cuda)

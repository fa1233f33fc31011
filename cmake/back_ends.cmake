# A back end is all headers, so its target needs no toolkit until something links it.
foreach(back_end IN ITEMS cuda hip sycl)
  add_library(lockstep_${back_end} INTERFACE)
  add_library(lockstep::${back_end} ALIAS lockstep_${back_end})
  set_target_properties(lockstep_${back_end} PROPERTIES EXPORT_NAME ${back_end})
  target_link_libraries(lockstep_${back_end} INTERFACE lockstep)
  list(APPEND LOCKSTEP_BACK_ENDS lockstep_${back_end})
endforeach()

target_compile_features(lockstep_cuda INTERFACE cuda_std_20)

# HIP sources are CUDA for NVIDIA. For AMD they are CMake's HIP language, or C++ that clang is told
# is HIP.
set(by_nvcc $<COMPILE_LANG_AND_ID:CUDA,NVIDIA>)
target_compile_options(lockstep_hip INTERFACE
  $<${by_nvcc}:-std=c++20> $<$<COMPILE_LANG_AND_ID:CXX,Clang>:-xhip>)
target_compile_definitions(lockstep_hip INTERFACE $<${by_nvcc}:__HIP_PLATFORM_NVIDIA__>)
target_link_libraries(lockstep_hip INTERFACE $<$<LINK_LANG_AND_ID:CXX,Clang>:amdhip64>)

# Without these, icpx lets a GPU approximate float division and square roots.
set(exact_rounding -fsycl -fp-model=precise -foffload-fp32-prec-div -foffload-fp32-prec-sqrt)
target_compile_options(lockstep_sycl INTERFACE
  "$<$<COMPILE_LANG_AND_ID:CXX,IntelLLVM>:${exact_rounding}>")
target_link_options(lockstep_sycl INTERFACE
  "$<$<LINK_LANG_AND_ID:CXX,IntelLLVM>:${exact_rounding}>")

# CMake gives a file one language, so CUDA compiles a wrapper that includes it.
function(lockstep_as_one_cuda result stem)
  foreach(source IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH source OUTPUT_VARIABLE original)
    string(APPEND includes "#include \"${original}\"\n")
  endforeach()
  file(CONFIGURE OUTPUT ${stem}.cu CONTENT "${includes}")
  set(${result} ${CMAKE_CURRENT_BINARY_DIR}/${stem}.cu PARENT_SCOPE)
endfunction()

# A wrapper for each source.
function(lockstep_as_cuda result)
  foreach(source IN LISTS ARGN)
    cmake_path(GET source STEM stem)
    lockstep_as_one_cuda(wrapper ${stem} ${source})
    list(APPEND wrappers ${wrapper})
  endforeach()
  set(${result} ${wrappers} PARENT_SCOPE)
endfunction()

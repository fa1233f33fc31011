# The function lists as plain values, with seeded inputs and a reader for files of cases.
set(lines "")
foreach(family IN LISTS LOCKSTEP_BUILT_FAMILIES)
  string(TOUPPER "${family}" upper)
  string(APPEND lines "family = \"${family}\";\nLOCKSTEP_${upper}_FUNCTIONS(LOCKSTEP_ADD)\n")
endforeach()
file(CONFIGURE OUTPUT families.inc CONTENT "${lines}")

add_library(lockstep_catalog STATIC cases.cpp exact.cpp function.cpp inputs.cpp list.cpp
  shared_library.cpp)
target_include_directories(lockstep_catalog PUBLIC .. PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(lockstep_catalog PRIVATE lockstep_build_options ${CMAKE_DL_LIBS})
if(LOCKSTEP_FAMILIES)
  target_link_libraries(lockstep_catalog PRIVATE $<BUILD_LOCAL_INTERFACE:lockstep_math>)
else()
  target_link_libraries(lockstep_catalog PUBLIC lockstep::lockstep)
endif()

if(LOCKSTEP_CUDA)
  add_library(lockstep_catalog_cuda STATIC cuda/gpu.cpp cuda/kernel_route.cu)
  # Tensor kernels take minutes to compile, so each family has a file of its own.
  foreach(family IN LISTS LOCKSTEP_BUILT_FAMILIES ITEMS catalogued_exact)
    string(TOUPPER "${family}" upper)
    configure_file(cuda/tensor_family.cu.in ${family}.cu @ONLY)
    target_sources(lockstep_catalog_cuda PRIVATE ${family}.cu)
    string(APPEND families "X(add_${family}_kernels)\n")
  endforeach()
  file(CONFIGURE OUTPUT tensor_families.inc CONTENT "${families}")
  target_include_directories(lockstep_catalog_cuda PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
  target_include_directories(lockstep_catalog_cuda SYSTEM PUBLIC
    ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
  target_link_libraries(lockstep_catalog_cuda PUBLIC lockstep_catalog lockstep::cuda lockstep_warnings)
endif()

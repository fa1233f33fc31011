find_package(OpenMP QUIET COMPONENTS CXX)
add_executable(lockstep_same_bits EXCLUDE_FROM_ALL blocks.cu main.cpp)
target_link_libraries(lockstep_same_bits PRIVATE
  lockstep_catalog_cuda $<TARGET_NAME_IF_EXISTS:OpenMP::OpenMP_CXX>)
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O3)

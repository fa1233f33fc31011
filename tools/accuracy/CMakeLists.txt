find_library(ARB_LIBRARY NAMES flint-arb arb)
find_library(FLINT_LIBRARY flint)
find_package(OpenMP QUIET COMPONENTS CXX)
if(NOT ARB_LIBRARY OR NOT FLINT_LIBRARY)
  message(STATUS "No lockstep_accuracy: it needs Arb (libflint-arb-dev)")
  return()
endif()

list(TRANSFORM LOCKSTEP_BUILT_FAMILIES REPLACE ".+" "families/\\0.cpp" OUTPUT_VARIABLE oracles)
add_executable(lockstep_accuracy EXCLUDE_FROM_ALL
  case_files.cpp curves.cpp main.cpp oracle.cpp report.cpp sampled.cpp sweep.cpp families/exact.cpp ${oracles})
target_link_libraries(lockstep_accuracy PRIVATE lockstep_catalog lockstep_build_options
  "${ARB_LIBRARY}" "${FLINT_LIBRARY}" $<TARGET_NAME_IF_EXISTS:OpenMP::OpenMP_CXX>)

# Each test is built where the other library is found.
find_package(CUDAToolkit QUIET)
find_path(LOCKSTEP_DLPACK_INCLUDE dlpack/dlpack.h)
find_path(LOCKSTEP_EIGEN_INCLUDE Eigen/Core PATH_SUFFIXES eigen3)
find_path(LOCKSTEP_MDSPAN_INCLUDE cuda/std/mdspan HINTS ${CUDAToolkit_INCLUDE_DIRS} PATH_SUFFIXES cccl)
set(MPI_CXX_SKIP_MPICXX ON)
if(NOT CMAKE_CROSSCOMPILING)
  find_package(MPI COMPONENTS CXX)
endif()
include_directories(SYSTEM ${CUDAToolkit_INCLUDE_DIRS})

add_executable(interop npy_test.cpp)
target_link_libraries(interop PRIVATE lockstep_test_support)
target_compile_definitions(interop PRIVATE LOCKSTEP_NPY_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/data")
add_test(NAME interop COMMAND interop --gtest_filter=-Large*)
add_test(NAME interop_large COMMAND interop --gtest_filter=Large*)
set_tests_properties(interop_large PROPERTIES LABELS large)

foreach(library IN ITEMS DLPACK EIGEN MDSPAN)
  string(TOLOWER ${library}_test.cpp source)
  if(LOCKSTEP_${library}_INCLUDE)
    target_sources(interop PRIVATE ${source})
    include_directories(SYSTEM ${LOCKSTEP_${library}_INCLUDE})
  else()
    list(APPEND left_out ${source})
  endif()
endforeach()

add_executable(write_reference EXCLUDE_FROM_ALL write_reference.cpp)
target_link_libraries(write_reference PRIVATE lockstep_catalog lockstep_warnings)

if(NOT MPI_FOUND)
  message(STATUS "Left out, for want of their libraries: ${left_out} mpi_test.cpp pages_test.cpp")
  return()
endif()

# More ranks than cores, on this machine alone, and in a container as root.
function(add_mpi_test name)
  set(settings OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
    OMPI_MCA_rmaps_base_oversubscribe=1 OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_pml=ob1
    OMPI_MCA_btl=self,vader OMPI_MCA_oob_tcp_if_include=lo LOCKSTEP_THREADS=1)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${settings}")
endfunction()

add_executable(mpi_test mpi_test.cpp)
target_link_libraries(mpi_test PRIVATE lockstep_test_support MPI::MPI_CXX)
foreach(ranks IN ITEMS 1 2 3 4 7)
  add_mpi_test(mpi_${ranks} ${MPIEXEC_EXECUTABLE} -n ${ranks} $<TARGET_FILE:mpi_test>)
endforeach()

add_executable(heat_mpi ${PROJECT_SOURCE_DIR}/examples/heat_mpi.cpp)
target_link_libraries(heat_mpi PRIVATE lockstep::lockstep lockstep_warnings MPI::MPI_CXX)
add_mpi_test(mpi_heat ${CMAKE_COMMAND} -DMPIEXEC=${MPIEXEC_EXECUTABLE}
  -DPROGRAM=$<TARGET_FILE:heat_mpi> -P ${CMAKE_CURRENT_SOURCE_DIR}/same_on_all_ranks.cmake)

if(left_out)
  message(STATUS "Left out, for want of their libraries: ${left_out} pages_test.cpp")
  return()
endif()

lockstep_extract_examples(pages.inc cpp docs/interop.md docs/coming-from-eigen.md)
add_executable(interop_pages pages_test.cpp pages.inc)
target_include_directories(interop_pages PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(interop_pages PRIVATE -O0)
target_link_libraries(interop_pages PRIVATE lockstep_test_support MPI::MPI_CXX)
add_mpi_test(interop_pages ${MPIEXEC_EXECUTABLE} -n 2 $<TARGET_FILE:interop_pages>)

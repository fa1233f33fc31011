add_subdirectory(functions)
add_subdirectory(workloads)
add_subdirectory(small)
add_subdirectory(cliffs)

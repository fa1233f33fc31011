# Test files instantiate many of the same kernels, so they are compiled several at a time. A name
# in one file's anonymous namespace must differ from those in the program's other files.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 6)

# A user's project. It gets Lockstep from LOCKSTEP_URL, from LOCKSTEP_FOLDER, or else as installed.
cmake_minimum_required(VERSION 4.4)
project(user LANGUAGES CXX)

if(LOCKSTEP_URL)
  include(FetchContent)
  FetchContent_Declare(lockstep GIT_REPOSITORY ${LOCKSTEP_URL} GIT_TAG ${LOCKSTEP_TAG})
  FetchContent_MakeAvailable(lockstep)
elseif(LOCKSTEP_FOLDER)
  add_subdirectory(${LOCKSTEP_FOLDER} _deps/lockstep-build)
else()
  find_package(lockstep 0.1 REQUIRED)
endif()

add_executable(job job.cpp)
target_link_libraries(job PRIVATE lockstep::lockstep)

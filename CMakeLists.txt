cmake_minimum_required(VERSION 3.25)

# Clang is needed anyway, to turn the runtime's inlined pieces into bitcode, so it is the default compiler too.
find_program(TYPEIN_CLANG clang-19 REQUIRED)
if(NOT DEFINED CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  set(CMAKE_C_COMPILER clang-19)
  set(CMAKE_CXX_COMPILER clang++-19)
endif()

project(typein VERSION 0.1.0 LANGUAGES C CXX DESCRIPTION "A compiler and analyser for vintage BASIC")

option(TYPEIN_WERROR "Treat warnings as errors" OFF)
option(TYPEIN_UNITY "Compile the files of a folder as one, which shortens a first build" ON)
option(BUILD_TESTING "Build the tests" ON)

include(cmake/Settings.cmake)
include(cmake/Unity.cmake)
include(cmake/Libraries.cmake)

find_package(fmt REQUIRED)

add_subdirectory(runtime)
add_subdirectory(grammar)
add_subdirectory(ir)
add_subdirectory(frontend)
add_subdirectory(backends)
add_subdirectory(tools)

include(cmake/Package.cmake)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(test)
endif()

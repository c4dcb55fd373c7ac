cmake_minimum_required(VERSION 3.18)
project(mineproof LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS kernel/*.cpp)
nanobind_add_module(_kernel NOMINSIZE ${sources})
target_include_directories(_kernel PRIVATE kernel)

# Fused multiply-adds round differently, and the same position must get the same move everywhere.
if(MSVC)
  target_compile_options(_kernel PRIVATE /fp:strict)
else()
  target_compile_options(_kernel PRIVATE -ffp-contract=off -Wall -Wextra)
endif()

install(TARGETS _kernel LIBRARY DESTINATION mineproof)

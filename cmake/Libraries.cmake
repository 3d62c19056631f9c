# Each folder is a library. .ci/arrows checks which may use which.

set(TYPEIN_COMPILER_OPTIONS -fno-char8_t)  # ANTLR's headers need this.
set(TYPEIN_RUNTIME_OPTIONS -fno-exceptions -fno-rtti -ffp-contract=off -fno-asynchronous-unwind-tables)
set(TYPEIN_TEST_OPTIONS -O0 -fPIC)

# precompile(NAME OPTIONS option... [HEADERS header...] [OWN file...]): the standard headers, these others of the
# system's and these of ours, for targets with these options.
function(precompile name)
  cmake_parse_arguments(ARG "" "" "OPTIONS;HEADERS;OWN" ${ARGN})
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  # A package that is installed later may bring the same headers with other dates.
  target_compile_options(${name} PRIVATE ${ARG_OPTIONS} "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
  file(STRINGS ${PROJECT_SOURCE_DIR}/cmake/standard_headers.h standard REGEX "^#include")
  list(TRANSFORM standard REPLACE "#include " "")
  target_precompile_headers(${name} PRIVATE ${standard} ${ARG_HEADERS})
  # A compiler cache would give one checkout the precompiled headers of another, with that one's paths in them.
  if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
    list(TRANSFORM ARG_OWN PREPEND ${PROJECT_SOURCE_DIR}/)
    target_precompile_headers(${name} PRIVATE ${ARG_OWN})
  endif()
endfunction()

# Over half of a build would go on reading headers, so each part of the compiler shares those that most of it includes.
set(common OPTIONS ${TYPEIN_COMPILER_OPTIONS} HEADERS <filesystem> <functional> <unordered_map> <variant> <fmt/format.h>
           OWN ir/core/diagnostic.h ir/core/program.h)
precompile(ir_headers ${common})
precompile(analysis_headers ${common} ir/analysis/control_flow.h ir/lint/rule.h)
precompile(listing_headers ${common} frontend/tokenise/image.h frontend/tokenise/tokenise.h)
precompile(runtime_headers OPTIONS ${TYPEIN_RUNTIME_OPTIONS} -Os OWN runtime/basic/run/run.h)

function(library_of_folder name)
  cmake_parse_arguments(ARG "" "" "USES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARG_USES})
  cmake_language(EVAL CODE "cmake_language(DEFER CALL typein_compile_together ${name})")
endfunction()

# typein_library(NAME HEADERS precompiled [USES library...]): the sources in and below the current folder.
function(typein_library name)
  cmake_parse_arguments(ARG "" "HEADERS" "USES" ${ARGN})
  library_of_folder(${name} USES ${ARG_USES})
  target_compile_options(${name} PRIVATE ${TYPEIN_COMPILER_OPTIONS})
  target_precompile_headers(${name} REUSE_FROM ${ARG_HEADERS})
endfunction()

# The same for code that goes into users' programs. WebAssembly has no exceptions, so the runtime has none anywhere.
# Files after BUSY are those that the profiles of real programs are full of.
function(typein_runtime_library name)
  cmake_parse_arguments(ARG "" "" "BUSY;USES" ${ARGN})
  library_of_folder(${name} USES ${ARG_USES})
  if(ARG_BUSY)
    set_source_files_properties(${ARG_BUSY} PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
  endif()
  target_compile_options(${name} PRIVATE ${TYPEIN_RUNTIME_OPTIONS})
  if(name STREQUAL "typein_number")
    return()
  endif()
  target_precompile_headers(${name} REUSE_FROM runtime_headers)
  # Every program carries its whole machine, so speed comes before size only where long loops spend their time.
  if(name MATCHES "^typein_(cpu|microsoft|run|sound|video|zx80)$")
    target_compile_options(${name} PRIVATE -Os)
  else()
    target_compile_options(${name} PRIVATE -Oz)
  endif()
endfunction()

# Adds every folder here that has a CMakeLists.txt.
function(typein_add_folders)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list ${lists})
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# All that is installed beside typein.
add_custom_target(runtimes)

# typein_machine_archive(DIALECT library...): all that a program of one dialect links, as libtypein-DIALECT.a.
function(typein_machine_archive dialect)
  list(APPEND ARGN typein_disk)  # The host names saves by their format.
  list(REMOVE_DUPLICATES ARGN)
  list(TRANSFORM ARGN REPLACE "(.+)" "$<TARGET_OBJECTS:\\1>" OUTPUT_VARIABLE objects)
  add_library(typein-${dialect} STATIC ${objects})
  add_dependencies(runtimes typein-${dialect})
  set_property(GLOBAL APPEND PROPERTY TYPEIN_DIALECTS ${dialect})
  set_property(GLOBAL PROPERTY TYPEIN_MACHINE_OF_${dialect} ${CMAKE_CURRENT_SOURCE_DIR})
  install(TARGETS typein-${dialect} ARCHIVE DESTINATION lib/typein)
  set_target_properties(typein-${dialect} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${TYPEIN_RUNTIME_DIR} LINKER_LANGUAGE CXX)
endfunction()

# typein_unit_test(NAME library...): a GoogleTest program from the sources in the current folder.
function(typein_unit_test name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}-test ${sources})
  target_link_libraries(${name}-test PRIVATE ${ARGN} GTest::gtest_main)
  target_compile_options(${name}-test PRIVATE ${TYPEIN_TEST_OPTIONS})
  target_precompile_headers(${name}-test REUSE_FROM test_headers)
  set_target_properties(${name}-test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/bin
                                                POSITION_INDEPENDENT_CODE OFF)
  add_test(NAME unit/${name} COMMAND ${name}-test)
endfunction()

# typein_embed(TARGET FOLDER): each FILE of the folder as FILE.inc, which the target's code includes in an array.
function(typein_embed target folder)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*)
  foreach(file ${files})
    cmake_path(GET file FILENAME name)
    add_custom_command(
      OUTPUT ${name}.inc
      COMMAND ${CMAKE_COMMAND} -DINPUT=${file} -DOUTPUT=${name}.inc -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
      DEPENDS ${file})
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.inc)
  endforeach()
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

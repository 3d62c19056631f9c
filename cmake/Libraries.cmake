# Each folder is a library, so that a dependency against the architecture fails to link.

# typein_library(NAME [USES library...]): the sources in and below the current folder.
function(typein_library name)
  cmake_parse_arguments(ARG "" "" "USES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARG_USES})
endfunction()

# The same for code that goes into users' programs. WebAssembly has no exceptions, so the runtime has none anywhere.
function(typein_runtime_library name)
  typein_library(${name} ${ARGN})
  target_compile_options(${name} PRIVATE -fno-exceptions -fno-rtti -ffp-contract=off -fno-asynchronous-unwind-tables)
  # Every program carries its whole machine, so speed comes before size only where long loops spend their time.
  if(name MATCHES "^typein_(cpu|microsoft|run|sound|video|zx80)$")
    target_compile_options(${name} PRIVATE -Os)
  elseif(NOT name STREQUAL "typein_number")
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
  list(TRANSFORM ARGN REPLACE "(.+)" "$<TARGET_OBJECTS:\\1>" OUTPUT_VARIABLE objects)
  add_library(typein-${dialect} STATIC ${objects})
  add_dependencies(runtimes typein-${dialect})
  install(TARGETS typein-${dialect} ARCHIVE DESTINATION lib/typein)
  set_target_properties(typein-${dialect} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${TYPEIN_RUNTIME_DIR} LINKER_LANGUAGE CXX)
endfunction()

# typein_unit_test(NAME library...): a GoogleTest program from the sources in the current folder.
function(typein_unit_test name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}-test ${sources})
  target_link_libraries(${name}-test PRIVATE ${ARGN} GTest::gtest_main)
  target_compile_options(${name}-test PRIVATE -O0)
  set_target_properties(${name}-test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/bin)
  add_test(NAME unit/${name} COMMAND ${name}-test)
endfunction()

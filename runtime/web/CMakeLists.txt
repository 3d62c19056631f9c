# What `--emit html` needs: the runtime compiled for WebAssembly, and the files of the page.
option(TYPEIN_WEB "Build the runtime for web pages, if the WebAssembly tools are installed" ON)
if(NOT TYPEIN_WEB)
  return()
endif()

# Debian's binaryen does not read all that clang uses by default, so the features are named.
set(compile ${TYPEIN_CLANG} --driver-mode=g++ --target=wasm32-wasi -mcpu=mvp -mbulk-memory -msign-ext
            -mnontrapping-fptoint -mmutable-globals -std=c++20 -Os -Wall -Wextra -Wno-missing-field-initializers
            -fno-exceptions -fno-rtti -ffp-contract=off -I${PROJECT_SOURCE_DIR}
            -I${PROJECT_SOURCE_DIR}/runtime/abi -isystem ${TYPEIN_STB_HEADERS})

find_program(TYPEIN_LLVM_AR llvm-ar-19)
find_program(TYPEIN_LLVM_NM llvm-nm-19)
find_program(TYPEIN_WASM_OPT wasm-opt)
if(TYPEIN_LLVM_AR AND TYPEIN_WASM_OPT AND NOT TYPEIN_HAS_WASM_TOOLS)
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/probe.cpp "#include <new>\nint main() { delete new int; }\n")
  execute_process(COMMAND ${compile} -O0 probe.cpp -o probe.wasm WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
                  RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  if(status EQUAL 0)
    set(TYPEIN_HAS_WASM_TOOLS ON CACHE INTERNAL "Whether clang can link C++ for WASI")
  endif()
endif()
if(NOT TYPEIN_HAS_WASM_TOOLS)
  message(STATUS "No --emit html: it needs binaryen lld-19 llvm-19 wasi-libc libc++-19-dev-wasm32 "
                 "libclang-rt-19-dev-wasm32")
  return()
endif()

set(folder ${TYPEIN_RUNTIME_DIR}/wasm)
file(MAKE_DIRECTORY ${folder})

set(precompiled ${CMAKE_CURRENT_BINARY_DIR}/standard_headers.pch)
# The same as in the native runtime_headers.
get_target_property(own runtime_headers PRECOMPILE_HEADERS)
list(FILTER own EXCLUDE REGEX "^<")
list(TRANSFORM own PREPEND --include=)
add_custom_command(
  OUTPUT ${precompiled}
  COMMAND ${compile} ${own} -fpch-instantiate-templates -x c++-header ${PROJECT_SOURCE_DIR}/cmake/standard_headers.h
          -MD -MF ${precompiled}.d -o ${precompiled}
  DEPFILE ${precompiled}.d
  VERBATIM)

# join_folders(VARIABLE source...): the same, with one file in place of those that are compiled together.
function(join_folders variable)
  foreach(source ${ARGN})
    typein_unity_group(group ${source})
    if(group)
      list(APPEND groups ${group})
      string(APPEND text_of_${group} "#include \"${source}\"\n")
    else()
      list(APPEND files ${source})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES groups)
  foreach(group ${groups})
    file(CONFIGURE OUTPUT ${group}.cpp CONTENT "${text_of_${group}}")
    list(APPEND files ${CMAKE_CURRENT_BINARY_DIR}/${group}.cpp)
  endforeach()
  set(${variable} ${files} PARENT_SCOPE)
endfunction()

# wasm_archive(NAME folder...): libtypein-NAME.a, from the sources in and below these folders of runtime/.
function(wasm_archive name)
  list(TRANSFORM ARGN REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/runtime/\\1/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  join_folders(sources ${sources})
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH parent)
    cmake_path(GET parent FILENAME parent)
    cmake_path(GET source STEM stem)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}-${parent}-${stem}.o)
    add_custom_command(
      OUTPUT ${object}
      COMMAND ${compile} -include-pch ${precompiled} -c ${source} -MMD -MF ${object}.d -o ${object}
      DEPENDS ${precompiled}
      DEPFILE ${object}.d
      COMMENT "Building ${stem} for WebAssembly"
      VERBATIM)
    list(APPEND objects ${object})
  endforeach()
  set(archive ${CMAKE_CURRENT_BINARY_DIR}/libtypein-${name}.a)
  add_custom_command(
    OUTPUT ${archive}
    COMMAND ${CMAKE_COMMAND} -E rm -f ${archive}
    COMMAND ${TYPEIN_LLVM_AR} qcs ${archive} ${objects}
    DEPENDS ${objects}
    VERBATIM)
endfunction()

# wasm_runtime(DIALECT folder): the module for the machine in this folder of runtime/.
function(wasm_runtime dialect machine)
  wasm_archive(${dialect} ${machine})
  set(archives ${CMAKE_CURRENT_BINARY_DIR}/libtypein-${dialect}.a ${CMAKE_CURRENT_BINARY_DIR}/libtypein-common.a)
  get_target_property(objects typein-${dialect} SOURCES)
  if(objects MATCHES typein_microsoft)
    list(APPEND archives ${CMAKE_CURRENT_BINARY_DIR}/libtypein-microsoft.a)
  endif()
  set(outputs ${folder}/${dialect}.wasm ${folder}/${dialect}.exports ${folder}/${dialect}.waits)
  add_custom_command(
    OUTPUT ${outputs}
    COMMAND ${CMAKE_COMMAND} "-DARCHIVES=${archives}" -DOUTPUT=${folder}/${dialect} -DSCRATCH=${dialect}.wasm
            -DCLANG=${TYPEIN_CLANG} -DNM=${TYPEIN_LLVM_NM} -DWASM_OPT=${TYPEIN_WASM_OPT}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/LinkRuntime.cmake
    DEPENDS ${archives} LinkRuntime.cmake
    VERBATIM)
  set(products ${products} ${outputs} PARENT_SCOPE)
endfunction()

wasm_archive(microsoft basic/microsoft)
wasm_archive(common abi basic/run charset cpu disk host/portable number released sound timing video web)
get_property(dialects GLOBAL PROPERTY TYPEIN_DIALECTS)
foreach(dialect ${dialects})
  get_property(machine GLOBAL PROPERTY TYPEIN_MACHINE_OF_${dialect})
  cmake_path(RELATIVE_PATH machine BASE_DIRECTORY ${PROJECT_SOURCE_DIR}/runtime)
  wasm_runtime(${dialect} ${machine})
endforeach()

file(GLOB page_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/page page/*)
foreach(file ${page_files})
  configure_file(page/${file} ${folder}/${file} COPYONLY)
  list(APPEND products ${folder}/${file})
endforeach()

add_custom_target(web-runtime DEPENDS ${products})
add_dependencies(runtimes web-runtime)
install(FILES ${products} DESTINATION lib/typein/wasm)

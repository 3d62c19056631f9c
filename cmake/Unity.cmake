# The files of a folder are compiled as one, so that their headers and templates are worked through once. So two files
# of a folder must not have the same local name.

# These have a file for each dialect, format or rule, and those use the same names on purpose.
set(apart frontend/lower/microsoft frontend/parse frontend/source/media frontend/tokenise ir/core/dialects
          ir/lint/rules runtime/disk runtime/video)
# A program links only some of the files of these.
list(APPEND apart runtime/cpu runtime/number runtime/released runtime/timing)
# There, `Op` is that of ir/native.
list(APPEND apart ir/passes/code.cpp)
list(JOIN apart "|" TYPEIN_COMPILED_APART)

# typein_unity_group(VARIABLE source): a name for the files that it is compiled with, or nothing.
function(typein_unity_group variable source)
  cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
  set(group "")
  if(TYPEIN_UNITY AND NOT source MATCHES "^(${TYPEIN_COMPILED_APART})")
    cmake_path(GET source PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER "${folder}" group)
  endif()
  set(${variable} "${group}" PARENT_SCOPE)
endfunction()

# A target that is never built. It gives clang-tidy and editors a command for each of these files.
function(add_commands_for_tools target)
  add_library(${target}_files OBJECT EXCLUDE_FROM_ALL ${ARGN})
  foreach(property COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES LINK_LIBRARIES POSITION_INDEPENDENT_CODE
                   PRECOMPILE_HEADERS_REUSE_FROM)
    get_target_property(value ${target} ${property})
    if(NOT value STREQUAL "value-NOTFOUND")
      set_property(TARGET ${target}_files PROPERTY ${property} ${value})
    endif()
  endforeach()
endfunction()

# For a target that has been given all its options. A source with options of its own stays apart.
function(typein_compile_together target)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "[.]cpp$")
  foreach(source ${sources})
    typein_unity_group(group ${source})
    get_source_file_property(options ${source} COMPILE_OPTIONS)
    if(group AND NOT options)
      set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${group})
      list(APPEND grouped ${source})
    endif()
  endforeach()
  if(grouped)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    add_commands_for_tools(${target} ${grouped})
  endif()
endfunction()

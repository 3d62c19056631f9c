# One parser for each dialect. There are no lexer grammars: the parsers read the machines' own tokens.

find_program(TYPEIN_ANTLR antlr4 REQUIRED)
find_path(TYPEIN_ANTLR_INCLUDE antlr4-runtime.h PATH_SUFFIXES antlr4-runtime REQUIRED)
find_library(TYPEIN_ANTLR_RUNTIME NAMES libantlr4-runtime.a antlr4-runtime REQUIRED)

# Tool 4.10 changed the serialised form of a grammar, so both halves must be on the same side of it.
execute_process(COMMAND ${TYPEIN_ANTLR} OUTPUT_VARIABLE banner)
string(REGEX MATCH "[0-9]+\\.[0-9]+" tool_version "${banner}")
set(runtime_is_new FALSE)
if(EXISTS ${TYPEIN_ANTLR_INCLUDE}/Version.h)
  set(runtime_is_new TRUE)
endif()
if((tool_version VERSION_LESS 4.10 AND runtime_is_new)
   OR (tool_version VERSION_GREATER_EQUAL 4.10 AND NOT runtime_is_new))
  message(FATAL_ERROR "ANTLR ${tool_version} does not match the C++ runtime in ${TYPEIN_ANTLR_INCLUDE}")
endif()

set(generated ${PROJECT_BINARY_DIR}/generated)
file(GLOB grammars CONFIGURE_DEPENDS *.g4)
set(parsers)
foreach(grammar ${grammars})
  cmake_path(GET grammar STEM name)
  if(name STREQUAL "Microsoft")  # Only imported.
    continue()
  endif()
  add_custom_command(
    OUTPUT ${generated}/${name}.cpp ${generated}/${name}.h
    COMMAND ${TYPEIN_ANTLR} -Dlanguage=Cpp -no-listener -no-visitor -Werror -package typein_grammar
            -lib ${CMAKE_CURRENT_SOURCE_DIR} -o ${generated} ${name}.g4
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    DEPENDS ${grammar} Microsoft.g4)
  list(APPEND parsers ${generated}/${name}.cpp)
endforeach()

add_library(typein_grammar STATIC ${parsers})
target_include_directories(typein_grammar SYSTEM PUBLIC ${generated} ${TYPEIN_ANTLR_INCLUDE})
target_compile_options(typein_grammar PRIVATE -w -O1 PUBLIC -fno-char8_t)
target_link_libraries(typein_grammar PUBLIC ${TYPEIN_ANTLR_RUNTIME})

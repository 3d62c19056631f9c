find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(typein ${sources})
target_compile_definitions(typein PRIVATE TYPEIN_VERSION="${PROJECT_VERSION}")
target_link_libraries(typein PRIVATE CLI11::CLI11 typein_source typein_lower typein_proofread typein_ir_passes)
target_link_libraries(typein PRIVATE typein_edit typein_lsp typein_graph typein_port typein_c typein_llvm)
target_link_options(typein PRIVATE -Wl,--gc-sections -Wl,--as-needed)
set_target_properties(typein PROPERTIES POSITION_INDEPENDENT_CODE OFF)
target_compile_options(typein PRIVATE -fPIC)  # As the precompiled headers have it.
target_precompile_headers(typein REUSE_FROM listing_headers)
# The command line is parsed once, and its library is slow to optimise.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)

# A web page is packed with the compression and base64 of LLVM's support library.
find_package(LLVM 19.1 CONFIG REQUIRED HINTS /usr/lib/llvm-19)
set_source_files_properties(web_page.cpp PROPERTIES COMPILE_OPTIONS "-isystem;${LLVM_INCLUDE_DIRS}")

typein_compile_together(typein)

find_package(LLVM 19.1 CONFIG REQUIRED HINTS /usr/lib/llvm-19)
llvm_map_components_to_libnames(llvm_libraries native passes bitreader)

# The runtime's inlined pieces, as bitcode inside typein. `used` keeps the static functions that nothing calls yet.
set(inlined ${CMAKE_CURRENT_BINARY_DIR}/inlined.bc)
add_custom_command(
  OUTPUT ${inlined}
  COMMAND ${TYPEIN_CLANG} -x c -std=c11 -O2 -fPIE -ffp-contract=off -fno-math-errno -emit-llvm -c -w
          "-Dinline=__attribute__((used))" -I${PROJECT_SOURCE_DIR} -I${PROJECT_SOURCE_DIR}/runtime/abi
          -include ${PROJECT_SOURCE_DIR}/runtime/abi/typein/zx80_routine.h
          -MD -MF ${inlined}.d -o ${inlined} ${PROJECT_SOURCE_DIR}/runtime/abi/typein/microsoft_routine.h
  DEPFILE ${inlined}.d
  VERBATIM)
add_custom_command(
  OUTPUT ${inlined}.inc
  COMMAND ${CMAKE_COMMAND} -DINPUT=${inlined} -DOUTPUT=${inlined}.inc -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  DEPENDS ${inlined})

include_directories(SYSTEM ${LLVM_INCLUDE_DIRS} ${CMAKE_CURRENT_BINARY_DIR})
precompile(llvm_headers OPTIONS ${TYPEIN_COMPILER_OPTIONS}
           HEADERS <llvm/IR/IRBuilder.h> <llvm/IR/Module.h> OWN ir/core/program.h)
typein_library(typein_llvm HEADERS llvm_headers USES typein_ir_analysis typein_ir_native ${llvm_libraries})
target_link_libraries(typein_llvm PRIVATE $<LINK_ONLY:typein_ir_analysis>)
target_sources(typein_llvm PRIVATE ${inlined}.inc)

typein_library(typein_ir_passes HEADERS ir_headers USES typein_ir_analysis typein_ir_native typein_number)
typein_compile_together(typein_ir_passes BUT code.cpp)  # There, `Op` is that of ir/native.

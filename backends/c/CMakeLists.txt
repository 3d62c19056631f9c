typein_library(typein_c HEADERS ir_headers USES typein_ir_native)

typein_library(typein_ir_core USES typein_abi fmt::fmt)

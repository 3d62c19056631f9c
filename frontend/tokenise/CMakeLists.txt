typein_library(typein_tokenise USES typein_ir_core typein_charset fmt::fmt)

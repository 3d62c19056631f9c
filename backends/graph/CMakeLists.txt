find_package(nlohmann_json REQUIRED)

typein_library(typein_graph HEADERS analysis_headers USES typein_ir_lint nlohmann_json::nlohmann_json)
typein_embed(typein_graph page)

find_package(nlohmann_json REQUIRED)

typein_library(typein_graph USES typein_ir_analysis nlohmann_json::nlohmann_json)

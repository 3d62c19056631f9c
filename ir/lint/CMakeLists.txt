find_package(nlohmann_json REQUIRED)

typein_library(typein_ir_lint HEADERS analysis_headers USES typein_ir_analysis nlohmann_json::nlohmann_json)
target_compile_definitions(typein_ir_lint PRIVATE TYPEIN_VERSION="${PROJECT_VERSION}")

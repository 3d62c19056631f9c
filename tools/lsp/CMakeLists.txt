find_package(nlohmann_json REQUIRED)

typein_library(typein_lsp HEADERS listing_headers USES typein_assist typein_edit nlohmann_json::nlohmann_json)
target_compile_definitions(typein_lsp PRIVATE TYPEIN_VERSION="${PROJECT_VERSION}")
# The JSON library is slow to optimise, and little time is spent in it.
target_compile_options(typein_lsp PRIVATE -O1)

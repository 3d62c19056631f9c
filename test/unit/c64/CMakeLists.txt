typein_unit_test(c64 typein_c64)
target_compile_definitions(c64-test PRIVATE TYPEIN_MANUAL="${PROJECT_SOURCE_DIR}/docs/c64.md"
                                            TYPEIN_SERVICE_LIST="${CMAKE_CURRENT_BINARY_DIR}/services.md")

typein_unit_test(apple2 typein_apple2)
target_compile_definitions(apple2-test PRIVATE TYPEIN_MANUAL="${PROJECT_SOURCE_DIR}/docs/applesoft.md"
                                               TYPEIN_SERVICE_LIST="${CMAKE_CURRENT_BINARY_DIR}/services.md")

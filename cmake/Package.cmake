# `cmake --install` and `cpack`. typein looks for its runtime in ../lib/typein, wherever it is put.

add_dependencies(typein runtimes)
install(TARGETS typein RUNTIME DESTINATION bin)
install(FILES tools/typein/typein.1 DESTINATION share/man/man1)
install(FILES tools/typein/completion/typein.bash DESTINATION share/bash-completion/completions RENAME typein)
install(FILES README.md DESTINATION share/doc/typein)
install(DIRECTORY docs examples DESTINATION share/doc/typein)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The typein maintainers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# g++ brings the linker and the static C++ library that every build needs.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "graphviz, libsdl2-2.0-0")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "gdb, pkg-config, clang-19, lld-19, llvm-19, wasi-libc, libc++-19-dev-wasm32, libclang-rt-19-dev-wasm32, binaryen")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Builds native executables from ZX80, Commodore 64 and Applesoft listings,
tapes and disks. It also lints them and draws their control flow.")
include(CPack)

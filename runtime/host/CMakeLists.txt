# portable/ needs only the C library, and is also built for WebAssembly. native/ needs POSIX.
typein_runtime_library(typein_host USES typein_charset typein_disk typein_video ${CMAKE_DL_LIBS})

# Only SDL2's headers are used here: a program loads the library itself, if it comes to need it.
find_path(TYPEIN_SDL2_HEADERS SDL2/SDL.h REQUIRED)
include_directories(SYSTEM ${TYPEIN_SDL2_HEADERS})

find_path(TYPEIN_STB_HEADERS stb_image_write.h PATH_SUFFIXES stb REQUIRED)
set_source_files_properties(portable/png.cpp PROPERTIES COMPILE_OPTIONS "-isystem;${TYPEIN_STB_HEADERS}")

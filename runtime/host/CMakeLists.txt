typein_runtime_library(typein_host USES ${CMAKE_DL_LIBS})

typein_runtime_library(typein_host USES typein_charset ${CMAKE_DL_LIBS})

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(cpu-suite ${sources})
target_link_libraries(cpu-suite PRIVATE typein_cpu)

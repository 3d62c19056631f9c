// The C++ library's own handler for std::terminate brings a name demangler into every program, some 50 KB. The runtime
// throws nothing, so there is no name to show.
#include <cstdlib>

#ifdef __GLIBCXX__
#include <exception>

void __gnu_cxx::__verbose_terminate_handler() {
  std::abort();
}
#endif

#include "runtime/host/native/sdl/library.h"

#include <cstdlib>
#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

namespace typein::host {
namespace {

constexpr const char* kFunctionNames[] = {
#define TYPEIN_SDL(name) "SDL_" #name,
#include "runtime/host/native/sdl/functions.def"
#undef TYPEIN_SDL
};

void* openLibrary() {
  const char* chosen = std::getenv("TYPEIN_SDL2");
  void* library = dlopen(chosen && *chosen ? chosen : "libSDL2-2.0.so.0", RTLD_NOW | RTLD_LOCAL);
  for (const char* name : kFunctionNames)
    if (!library || !dlsym(library, name)) return nullptr;
  return library;
}

}  // namespace

const Sdl* loadSdl(std::string& whyNot) {
  static Sdl sdl;
  if (sdl.SetHint) return &sdl;
  void* library = openLibrary();
  if (!library) {
    whyNot = dlerror();
    return nullptr;
  }
#define TYPEIN_SDL(name) sdl.name = reinterpret_cast<decltype(sdl.name)>(dlsym(library, "SDL_" #name));
#include "runtime/host/native/sdl/functions.def"
#undef TYPEIN_SDL
  sdl.SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  return &sdl;
}

Hush::Hush() : standardError(dup(STDERR_FILENO)) {
  const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  if (standardError >= 0) dup2(nowhere, STDERR_FILENO);
  close(nowhere);
}

Hush::~Hush() {
  dup2(standardError, STDERR_FILENO);
  close(standardError);
}

}  // namespace typein::host

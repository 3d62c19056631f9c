// SDL2, loaded when it is first needed, so that a program runs on a machine that does not have it.
#pragma once

#define SDL_DISABLE_IMMINTRIN_H
#define SDL_MAIN_HANDLED
#include <SDL2/SDL.h>

#include <string>

namespace typein::host {

// Each function is a member, named as in SDL without the prefix.
struct Sdl {
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a name.
#define TYPEIN_SDL(name) decltype(&SDL_##name) name = nullptr;
#include "runtime/host/native/sdl/functions.def"
#undef TYPEIN_SDL
};

// Null if SDL2 cannot be loaded, and then `whyNot` says why.
const Sdl* loadSdl(std::string& whyNot);

// While one lives, standard error is thrown away. Drivers complain there of each device that they try.
class Hush {
public:
  Hush();
  ~Hush();
  Hush(const Hush&) = delete;
  Hush& operator=(const Hush&) = delete;

private:
  int standardError;
};

}  // namespace typein::host

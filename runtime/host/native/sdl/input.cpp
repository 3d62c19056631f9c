#include "runtime/host/native/sdl/input.h"

#include "runtime/charset/unicode.h"

#include <utility>

namespace typein::host {
namespace {

constexpr std::pair<SDL_Keycode, SpecialKey> kSpecialKeys[] = {{SDLK_RETURN, SpecialKey::Return},
                                                               {SDLK_KP_ENTER, SpecialKey::Return},
                                                               {SDLK_BACKSPACE, SpecialKey::Backspace},
                                                               {SDLK_DELETE, SpecialKey::Delete},
                                                               {SDLK_INSERT, SpecialKey::Insert},
                                                               {SDLK_ESCAPE, SpecialKey::Escape},
                                                               {SDLK_TAB, SpecialKey::Tab},
                                                               {SDLK_UP, SpecialKey::Up},
                                                               {SDLK_DOWN, SpecialKey::Down},
                                                               {SDLK_LEFT, SpecialKey::Left},
                                                               {SDLK_RIGHT, SpecialKey::Right},
                                                               {SDLK_HOME, SpecialKey::Home},
                                                               {SDLK_F1, SpecialKey::F1},
                                                               {SDLK_F2, SpecialKey::F2},
                                                               {SDLK_F3, SpecialKey::F3},
                                                               {SDLK_F4, SpecialKey::F4},
                                                               {SDLK_F5, SpecialKey::F5},
                                                               {SDLK_F6, SpecialKey::F6},
                                                               {SDLK_F7, SpecialKey::F7},
                                                               {SDLK_F8, SpecialKey::F8}};

// The right Alt key is left to type the characters that many layouts have on it.
Keystroke keystrokeOf(const SDL_Keysym& key) {
  Keystroke keystroke;
  keystroke.shift = (key.mod & KMOD_SHIFT) != 0;
  keystroke.control = (key.mod & KMOD_CTRL) != 0;
  keystroke.alt = (key.mod & KMOD_LALT) != 0;
  for (const auto& [code, special] : kSpecialKeys)
    if (code == key.sym) keystroke.special = special;
  if (key.sym >= SDLK_SPACE && key.sym <= SDLK_z) keystroke.character = key.sym;
  if (keystroke.shift && key.sym >= SDLK_a && key.sym <= SDLK_z) keystroke.character += U'A' - U'a';
  return keystroke;
}

bool asksToPaste(const Keystroke& key) {
  return (key.control && (key.character == U'v' || key.character == U'V')) ||
         (key.shift && key.special == SpecialKey::Insert);
}

}  // namespace

void SdlInput::handle(const Sdl& sdl, const SDL_Event& event, Player& player, Microseconds now) {
  switch (event.type) {
  case SDL_QUIT:
    return player.ask(Command::Quit);
  case SDL_KEYDOWN:
    player.holdShift((event.key.keysym.mod & KMOD_SHIFT) != 0);
    return keyDown(sdl, event.key.keysym, player, now);
  case SDL_KEYUP:
    player.holdShift((event.key.keysym.mod & KMOD_SHIFT) != 0);
    keyAwaitingText.reset();
    return player.release(event.key.keysym.scancode, now);
  case SDL_TEXTINPUT:
    return textTyped(event.text.text, player, now);
  case SDL_CONTROLLERDEVICEADDED:
    pad = sdl.GameControllerOpen(event.cdevice.which);
    return;
  case SDL_CONTROLLERDEVICEREMOVED:
    return player.moveGamePad({}, now);
  case SDL_CONTROLLERAXISMOTION:
  case SDL_CONTROLLERBUTTONDOWN:
  case SDL_CONTROLLERBUTTONUP:
    if (pad) player.moveGamePad(readPad(sdl), now);
    return;
  }
}

// Which character a key gives depends on the layout, so an ordinary key waits for the text event that follows it.
void SdlInput::keyDown(const Sdl& sdl, const SDL_Keysym& key, Player& player, Microseconds now) {
  const Keystroke keystroke = keystrokeOf(key);
  textIsUnwanted = keystroke.special != SpecialKey::None || keystroke.control || keystroke.alt;
  if (!textIsUnwanted) {
    keyAwaitingText = key;
  } else if (asksToPaste(keystroke)) {
    char* text = sdl.GetClipboardText();
    if (text) player.paste(text, now);
    sdl.free(text);
  } else if (keystroke.special != SpecialKey::None || keystroke.character != 0) {
    player.press(key.scancode, keystroke, now);
  }
}

void SdlInput::textTyped(std::string_view text, Player& player, Microseconds now) {
  while (!textIsUnwanted && !text.empty()) {
    Keystroke keystroke{.character = charset::takeUtf8(text)};
    const auto key = std::exchange(keyAwaitingText, std::nullopt);
    keystroke.shift = key && (key->mod & KMOD_SHIFT) != 0;
    if (key)
      player.press(key->scancode, keystroke, now);
    else
      player.tap(keystroke, now);
  }
}

GamePad SdlInput::readPad(const Sdl& sdl) const {
  const auto button = [&](SDL_GameControllerButton which) { return sdl.GameControllerGetButton(pad, which) != 0; };
  const auto direction = [&](SDL_GameControllerAxis axis, SDL_GameControllerButton less,
                             SDL_GameControllerButton more) {
    const int pushed = button(more) - button(less);
    return pushed != 0 ? pushed : sdl.GameControllerGetAxis(pad, axis) / double{INT16_MAX};
  };
  return {direction(SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_BUTTON_DPAD_LEFT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT),
          direction(SDL_CONTROLLER_AXIS_LEFTY, SDL_CONTROLLER_BUTTON_DPAD_UP, SDL_CONTROLLER_BUTTON_DPAD_DOWN),
          button(SDL_CONTROLLER_BUTTON_A), button(SDL_CONTROLLER_BUTTON_B)};
}

}  // namespace typein::host

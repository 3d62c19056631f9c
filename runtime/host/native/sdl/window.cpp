#include "runtime/host/native/sdl/window.h"

#include "runtime/host/native/sdl/input.h"
#include "runtime/host/native/sdl/key_page.h"
#include "runtime/host/native/signals.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace typein::host {
namespace {

constexpr int kUsualWidth = 384;  // Until the first picture says otherwise.
constexpr int kUsualHeight = 272;
constexpr int kTitleBarHeight = 40;
constexpr int kLargestFirstScale = 4;
constexpr Microseconds kLongestSleep = 20 * kMillisecond;

constexpr KeyHelp kWindowKeys[] = {{"Ctrl-V", "paste"}, {"F11", "full screen, and back"}};

class Window final : public Display {
public:
  explicit Window(std::string name) : title(std::move(name)) {}

  std::string open() override {
    std::string whyNot;
    sdl = loadSdl(whyNot);
    if (!sdl) return "a window needs SDL2 (on Debian: apt install libsdl2-2.0-0): " + whyNot;
    const Hush hush;
    if (sdl->InitSubSystem(SDL_INIT_VIDEO) != 0) return failure();
    // With no display, SDL falls back on drawing to nowhere.
    const std::string_view driver = sdl->GetCurrentVideoDriver();
    if ((driver == "offscreen" || driver == "dummy") && !std::getenv("SDL_VIDEODRIVER"))
      return "cannot open a window: there is no display; try --display terminal";
    sdl->InitSubSystem(SDL_INIT_GAMECONTROLLER);

    const int scale = firstScale();
    window = sdl->CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, kUsualWidth * scale,
                               kUsualHeight * scale, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window) renderer = sdl->CreateRenderer(window, -1, 0);
    return renderer ? "" : failure();
  }

  bool needsPictures() const override { return true; }
  bool vanishesOnClose() const override { return true; }

  void show(const Frame& frame) override {
    if (frame.status != status) sdl->SetWindowTitle(window, (title + " - " + frame.status).c_str());
    status = frame.status;
    shown = &frame.picture;
    draw(*shown);
  }

  void showKeys(std::span<const KeyHelp> keys, Player& player) override {
    std::vector<KeyHelp> all(keys.begin(), keys.end());
    all.insert(all.end(), std::begin(kWindowKeys), std::end(kWindowKeys));
    for (std::span<const KeyHelp> rest = all; !rest.empty();) {
      draw(drawKeyPage(rest, texture ? width : kUsualWidth, texture ? height : kUsualHeight));
      if (!waitForAnyKey(player)) break;
    }
    if (shown) draw(*shown);
  }

  // SDL_WaitEventTimeout wakes every millisecond once game pads are looked for, so this sleeps for itself.
  void listen(Microseconds timeout, Player& player) override {
    if (!handleEvents(player) && timeout > 0) {
      sdl->Delay((std::min(timeout, kLongestSleep) + kMillisecond - 1) / kMillisecond);
      handleEvents(player);
    }
    if (signals.haveCome()) player.ask(Command::Quit);
  }

  void close() override {
    sdl->DestroyRenderer(renderer);
    sdl->DestroyWindow(window);
  }

private:
  std::string failure() const { return std::string("cannot open a window: ") + sdl->GetError(); }

  int firstScale() const {
    SDL_Rect desktop{};
    sdl->GetDisplayUsableBounds(0, &desktop);
    const int fitting = std::min(desktop.w / kUsualWidth, (desktop.h - kTitleBarHeight) / kUsualHeight);
    return std::clamp(fitting, 1, kLargestFirstScale);
  }

  void draw(const Picture& picture) {
    if (picture.pixels.empty()) return;
    if (picture.width != width || picture.height != height) {
      if (texture) sdl->DestroyTexture(texture);
      width = picture.width;
      height = picture.height;
      texture = sdl->CreateTexture(renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING, width, height);
    }
    border = picture.pixels.front();
    sdl->UpdateTexture(texture, nullptr, picture.pixels.data(), width * static_cast<int>(sizeof(Colour)));
    present();
  }

  // The key is not the machine's. Gives false if the player quits instead.
  bool waitForAnyKey(Player& player) {
    while (!signals.haveCome()) {
      SDL_Event event;
      if (sdl->PollEvent(&event) == 0) {
        sdl->Delay(kLongestSleep / kMillisecond);
      } else if (event.type != SDL_KEYDOWN) {
        handle(event, player);
        if (event.type == SDL_QUIT) return false;
      } else if (SdlInput::asksToQuit(event.key.keysym)) {
        handle(event, player);
        return false;
      } else if (event.key.repeat == 0 && !SdlInput::isModifier(event.key.keysym)) {
        return true;
      }
    }
    return false;
  }

  // By a whole number, so that every pixel is the same size, unless that would waste more than a quarter of the room.
  double scaleFor(const SDL_Rect& room) const {
    const double fitting = std::min(static_cast<double>(room.w) / width, static_cast<double>(room.h) / height);
    const int whole = static_cast<int>(fitting);
    return whole >= 0.75 * fitting ? whole : fitting;
  }

  // The border takes up the rest of the window.
  void present() {
    if (!texture) return;
    SDL_Rect room{};
    sdl->GetRendererOutputSize(renderer, &room.w, &room.h);
    SDL_Rect scaled{0, 0, static_cast<int>(width * scaleFor(room)), static_cast<int>(height * scaleFor(room))};
    scaled.x = (room.w - scaled.w) / 2;
    scaled.y = (room.h - scaled.h) / 2;
    sdl->SetRenderDrawColor(renderer, border >> 16, border >> 8, border, SDL_ALPHA_OPAQUE);
    sdl->RenderClear(renderer);
    sdl->RenderCopy(renderer, texture, nullptr, &scaled);
    sdl->RenderPresent(renderer);
  }

  bool handleEvents(Player& player) {
    bool any = false;
    for (SDL_Event event; sdl->PollEvent(&event) != 0; any = true)
      handle(event, player);
    return any;
  }

  void handle(const SDL_Event& event, Player& player) {
    if (event.type == SDL_WINDOWEVENT) present();
    if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_F11 && event.key.repeat == 0) switchFullScreen();
    input.handle(*sdl, event, player, now());
  }

  void switchFullScreen() {
    const bool isFull = (sdl->GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN) != 0;
    sdl->SetWindowFullscreen(window, isFull ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
  }

  QuitSignals signals;
  const std::string title;
  std::string status;
  const Picture* shown = nullptr;
  const Sdl* sdl = nullptr;
  SDL_Window* window = nullptr;
  SDL_Renderer* renderer = nullptr;
  SDL_Texture* texture = nullptr;
  int width = 0;
  int height = 0;
  Colour border = 0;
  SdlInput input;
};

}  // namespace

std::unique_ptr<Display> makeWindow(const std::string& title) {
  return std::make_unique<Window>(title);
}

}  // namespace typein::host

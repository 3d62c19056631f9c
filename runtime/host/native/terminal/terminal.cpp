#include "runtime/host/native/terminal/terminal.h"

#include "runtime/host/native/signals.h"
#include "runtime/host/native/terminal/ansi.h"
#include "runtime/host/native/terminal/key_decoder.h"
#include "runtime/host/native/terminal/tty.h"

#include <algorithm>
#include <cstdlib>
#include <unistd.h>
#include <utility>

namespace typein::host {
namespace {

// How long the rest of an escape sequence may take to arrive. After a lone ESC it is short, as that is also a key.
constexpr Microseconds kEscapeTime = 30 * kMillisecond;
constexpr Microseconds kSequenceTime = 500 * kMillisecond;
// The key that was pressed last repeats while it is down. After this long a silence, its release has been lost.
constexpr Microseconds kLongestRepeatDelay = 2 * kSecond;
constexpr Microseconds kPausedWait = 200 * kMillisecond;

constexpr KeyHelp kTerminalKeys[] = {{"Ctrl-Z", "suspend"}, {"Ctrl-L", "draw the screen again"}};

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

// These draw sextants themselves, whatever the font. TERM is asked because it is all that ssh passes on.
bool isModernTerminal() {
  const std::string_view name = variable("TERM");
  return name == "xterm-kitty" || name == "xterm-ghostty" || name == "wezterm" || name.starts_with("foot");
}

// tmux takes true colour, and makes the best of it for the terminal that it is in.
Palette choosePalette() {
  const std::string_view claim = variable("COLORTERM");
  const std::string_view name = variable("TERM");
  const bool hasAll = claim == "truecolor" || claim == "24bit" || name.ends_with("-direct") ||
                      name.starts_with("tmux") || !variable("TMUX").empty() || name == "alacritty";
  return hasAll || isModernTerminal() ? Palette::TrueColour : Palette::Indexed;
}

Blocks chooseBlocks() {
  const std::string_view wish = variable("TYPEIN_BLOCKS");
  if (wish == "halves" || (wish.empty() && variable("TERM") == "linux")) return Blocks::Halves;
  return wish == "sextants" || (wish.empty() && isModernTerminal()) ? Blocks::Sextants : Blocks::Quadrants;
}

bool isControl(const Keystroke& keystroke, char32_t letter) {
  return keystroke.control && keystroke.character == letter;
}

class Terminal final : public Display {
public:
  ~Terminal() override { tty::giveBack(); }

  std::string open() override {
    if (!outputIsTerminal()) return "standard output is not a terminal that can be drawn on; try --display stream";
    return tty::take() ? "" : "there is no terminal to read keys from; try --display stream";
  }

  bool needsPictures() const override { return false; }
  bool vanishesOnClose() const override { return false; }

  void show(const Frame& latest) override {
    frame = &latest;
    paintFrame();
  }

  void showKeys(std::span<const KeyHelp> keys, Player& player) override {
    std::vector<KeyHelp> all(keys.begin(), keys.end());
    all.insert(all.end(), std::begin(kTerminalKeys), std::end(kTerminalKeys));
    for (std::span<const KeyHelp> rest = all; !rest.empty();)
      if (!showPage(rest, player)) break;
    paintFrame();
  }

  void listen(Microseconds timeout, Player& player) override {
    receive(timeout, player);
    while (const auto event = nextEvent())
      deliver(*event, player);
    if (repeatingKey != 0 && now() - receivedAt > kLongestRepeatDelay) forgetHeldKeys(player);
    if (takeDamage()) paintFrame();
  }

  void close() override {
    tty::giveBack();
    if (frame) tty::write(paintLines(layOutLastFrame(*frame, size.columns, size.rows, blocks), palette));
  }

private:
  bool takeDamage() {
    if (!tty::takeDamage()) return false;
    size = tty::size();
    painted = {};
    return true;
  }

  void paint(Grid grid) {
    tty::write(paintChanges(painted, grid, palette));
    painted = std::move(grid);
  }

  void paintFrame() {
    takeDamage();
    if (frame) paint(layOutFrame(*frame, size.columns, size.rows, blocks));
  }

  // Takes a page off the keys and waits for it to be read. Gives false if the player quits instead.
  bool showPage(std::span<const KeyHelp>& keys, Player& player) {
    const std::span<const KeyHelp> fromHere = keys;
    do {
      takeDamage();
      keys = fromHere;
      paint(layOutKeys(keys, size.columns, size.rows));
      while (const auto event = nextEvent()) {
        const bool quits = event->kind == TerminalEvent::Kind::Press && isControl(event->keystroke, U'q');
        if (event->kind != TerminalEvent::Kind::Press || quits) deliver(*event, player);
        if (event->kind == TerminalEvent::Kind::Press) return !quits;
      }
    } while (receive(kPausedWait, player));
    return false;
  }

  // Gives false, and quits, if the terminal has gone or a signal has come.
  bool receive(Microseconds timeout, Player& player) {
    const std::size_t had = input.size();
    const bool goesOn = tty::read(input, had > 0 ? std::min(timeout, kEscapeTime) : timeout) && !signals.haveCome();
    if (input.size() > had) receivedAt = now();
    if (!goesOn) player.ask(Command::Quit);
    return goesOn;
  }

  std::optional<TerminalEvent> nextEvent() {
    std::string_view rest = input;
    auto event = takeEvent(rest, now() - receivedAt >= (input.size() <= 2 ? kEscapeTime : kSequenceTime));
    input.erase(0, input.size() - rest.size());
    return event;
  }

  void deliver(const TerminalEvent& event, Player& player) {
    using Kind = TerminalEvent::Kind;
    if (event.kind == Kind::Press) return press(event, player);
    if (event.kind == Kind::Ignored || event.kind == Kind::ShiftDown) repeatingKey = 0;  // Any other key ends a repeat.
    if (event.kind == Kind::Paste) player.paste(event.pasted, now());
    if (event.kind == Kind::ShiftDown || event.kind == Kind::ShiftUp) player.holdShift(event.kind == Kind::ShiftDown);
    if (event.kind == Kind::FocusLost) forgetHeldKeys(player);
    if (event.kind == Kind::Release) {
      tellsOfReleases = true;
      repeatingKey = 0;  // Some systems stop repeating at any release.
      player.release(event.keyId, now());
    }
  }

  void forgetHeldKeys(Player& player) {
    player.releaseAll(now());
    repeatingKey = 0;
  }

  void press(const TerminalEvent& event, Player& player) {
    if (!event.keystroke.shift) player.holdShift(false);
    if (isControl(event.keystroke, U'z')) {
      forgetHeldKeys(player);
      tty::suspend();
    } else if (isControl(event.keystroke, U'l')) {
      painted = {};
      paintFrame();
    } else if (tellsOfReleases && event.keyId != 0) {
      repeatingKey = event.keyId;
      player.press(event.keyId, event.keystroke, now());
    } else {
      player.tap(event.keystroke, now());
    }
  }

  QuitSignals signals{tty::giveBack};
  const Palette palette = choosePalette();
  const Blocks blocks = chooseBlocks();
  tty::Size size;
  const Frame* frame = nullptr;
  Grid painted;
  std::string input;
  Microseconds receivedAt = 0;
  bool tellsOfReleases = false;
  int repeatingKey = 0;
};

}  // namespace

bool outputIsTerminal() {
  return isatty(STDOUT_FILENO) != 0 && variable("TERM") != "dumb";
}

std::unique_ptr<Display> makeTerminal() {
  return std::make_unique<Terminal>();
}

}  // namespace typein::host

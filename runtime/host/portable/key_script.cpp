#include "runtime/host/portable/key_script.h"

#include "runtime/charset/unicode.h"
#include "runtime/host/portable/text.h"

#include <algorithm>
#include <charconv>
#include <utility>

namespace typein::host {
namespace {

using Kind = ScriptStep::Kind;

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

template <typename Number>
std::optional<Number> numberIn(std::string_view word, int base = 10) {
  Number number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number, base);
  if (error != std::errc() || end != word.data() + word.size()) return std::nullopt;
  return number;
}

std::optional<std::uint8_t> codeIn(std::string_view word) {
  return word.starts_with('$') ? numberIn<std::uint8_t>(word.substr(1), 16) : std::nullopt;
}

std::string_view takeUntil(char separator, std::string_view& rest) {
  const std::string_view part = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(rest.size(), part.size() + 1));
  return part;
}

// Its functions give what is wrong, or an empty string.
class Parser {
public:
  Parser(const Console& machine, KeyScript& result) : console(machine), script(result) {}

  std::string parseLine(std::string_view line) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    const bool endsWithReturn = !line.ends_with('\\');
    if (!endsWithReturn) line.remove_suffix(1);

    const std::size_t first = script.steps.size();
    for (std::string_view rest = line; !rest.empty();) {
      const std::size_t column = line.size() - rest.size() + 1;
      const std::string problem = rest.front() == '{' ? takeEscape(rest) : takeCharacter(rest);
      if (!problem.empty()) return std::to_string(column) + ": error: " + problem;
    }
    if (endsWithReturn) addKey(console.info().returnKey);
    script.finalIdlePolls = coming.idlePolls;
    markStart(std::span(script.steps).subspan(first));
    return {};
  }

private:
  // A line starts with its first key, or else with whatever comes first.
  static void markStart(std::span<ScriptStep> line) {
    const auto key = std::ranges::find(line, Kind::Key, &ScriptStep::kind);
    if (!line.empty()) (key != line.end() ? *key : line.front()).startsLine = true;
  }

  std::string add(Kind kind) {
    if (kind != Kind::Key && !coming.cycle) return "this needs an {at N} before it, to say when";
    coming.kind = kind;
    script.steps.push_back(coming);
    coming = {.cycle = coming.cycle, .controls = coming.controls};
    return {};
  }

  std::string addKey(std::uint8_t code) {
    coming.code = code;
    return add(Kind::Key);
  }

  std::string takeCharacter(std::string_view& rest) {
    const char32_t character = charset::takeUtf8(rest);
    if (const auto code = console.scriptCode(character)) return addKey(*code);
    std::string shown;
    charset::appendUtf8(shown, character < U' ' ? charset::kReplacement : character);
    return "the " + std::string(console.info().name) + " has no key for '" + shown + "'; write its code as {$hh}";
  }

  std::string takeEscape(std::string_view& rest) {
    const std::size_t close = rest.find('}');
    const std::string_view escape = rest.substr(0, close == std::string_view::npos ? 1 : close + 1);
    rest.remove_prefix(escape.size());
    std::string_view arguments = escape.substr(1, escape.size() - 2);
    if (const auto code = codeIn(arguments)) return addKey(*code);
    if (arguments == "stop") return add(Kind::Stop);
    if (arguments == "quit") return add(Kind::Quit);
    if (arguments == "timed") {
      script.isTimed = true;
      return {};
    }

    const std::string_view name = takeUntil(' ', arguments);
    if (name == "hold") return hold(arguments);
    if (name == "paddles") return turnPaddles(arguments);
    if (const auto cycle = numberIn<std::uint64_t>(arguments); cycle && name == "at") return waitUntil(*cycle);
    const auto number = numberIn<std::uint32_t>(arguments);
    if (number && name == "disk") return changeDisk(*number);
    if (number && name == "idle")
      coming.idlePolls += *number;
    else if (number && name == "age")
      script.age = *number;
    else if (number && name == "seed")
      script.seed = number;
    else
      return "'" + std::string(escape) + "' is not {$hh}, {disk N} or {idle N}, nor an escape of a timed script";
    return {};
  }

  std::string waitUntil(std::uint64_t cycle) {
    if (cycle < script.lastCycle) return "time goes back here: it was already " + std::to_string(script.lastCycle);
    script.isTimed = true;
    coming.cycle = script.lastCycle = cycle;
    return {};
  }

  std::string changeDisk(std::uint32_t disk) {
    const std::size_t count = console.diskNames().size();
    if (disk < 1 || disk > count) return describeMissingDisk(disk, count);
    coming.disk = disk - 1;
    return coming.cycle ? add(Kind::Disk) : "";
  }

  std::string hold(std::string_view words) {
    Controls& controls = coming.controls;
    controls = {.paddles = {controls.paddles[0], controls.paddles[1]}};
    while (!words.empty()) {
      const std::string_view word = takeUntil(' ', words);
      const Switch* part = std::ranges::find(kSwitches, word, &Switch::name);
      const auto key = word.size() == 1 ? console.scriptCode(static_cast<std::uint8_t>(word[0])) : codeIn(word);
      if (part != std::end(kSwitches))
        controls.*part->isOn = true;
      else if (key && !controls.key)
        controls.key = key;
      else
        return "cannot hold '" + std::string(word) + "': only up, down, left, right, fire, fire2, shift and one key";
    }
    return add(Kind::Hold);
  }

  std::string turnPaddles(std::string_view words) {
    const auto first = numberIn<std::uint8_t>(takeUntil(' ', words));
    const auto second = numberIn<std::uint8_t>(words);
    if (!first || !second) return "{paddles X Y} needs two numbers from 0 to 255";
    coming.controls.paddles[0] = *first;
    coming.controls.paddles[1] = *second;
    return add(Kind::Hold);
  }

  const Console& console;
  KeyScript& script;
  ScriptStep coming;
};

}  // namespace

std::string KeyScript::parse(std::string_view text, const Console& console) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  Parser parser(console, *this);
  for (int row = 1; !text.empty(); ++row)
    if (const std::string problem = parser.parseLine(takeUntil('\n', text)); !problem.empty())
      return std::to_string(row) + ":" + problem;
  return {};
}

}  // namespace typein::host

#include "runtime/host/portable/key_script.h"

#include "runtime/charset/unicode.h"

#include <algorithm>
#include <charconv>
#include <utility>

namespace typein::host {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// The number in an escape such as {disk 2}, given what stands before it.
std::optional<std::uint32_t> numberAfter(std::string_view opening, std::string_view escape, int base = 10) {
  if (!escape.starts_with(opening) || !escape.ends_with('}')) return std::nullopt;
  const char* last = &escape.back();
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(escape.data() + opening.size(), last, number, base);
  if (error != std::errc() || end != last) return std::nullopt;
  return number;
}

struct Parser {
  const Console& console;
  std::vector<ScriptKey> keys;
  ScriptKey coming;

  void add(std::uint8_t code) {
    coming.code = code;
    keys.push_back(std::exchange(coming, {}));
  }

  std::string takeEscape(std::string_view& rest) {
    const std::size_t close = rest.find('}');
    const std::string_view escape = rest.substr(0, close == std::string_view::npos ? 1 : close + 1);
    rest.remove_prefix(escape.size());
    if (const auto code = numberAfter("{$", escape, 16); code && *code <= UINT8_MAX) {
      add(*code);
    } else if (const auto polls = numberAfter("{idle ", escape)) {
      coming.idlePolls += *polls;
    } else if (const auto disk = numberAfter("{disk ", escape)) {
      const std::size_t count = console.diskNames().size();
      if (*disk < 1 || *disk > count)
        return "there is no disk " + std::to_string(*disk) + ": the program has " + std::to_string(count);
      coming.disk = *disk - 1;
    } else {
      return "'" + std::string(escape) + "' is not {$hh}, {disk N} or {idle N}";
    }
    return {};
  }

  std::string takeCharacter(std::string_view& rest) {
    const char32_t character = charset::takeUtf8(rest);
    if (const auto code = console.scriptCode(character)) {
      add(*code);
      return {};
    }
    std::string shown;
    charset::appendUtf8(shown, character < U' ' ? charset::kReplacement : character);
    return "the " + std::string(console.info().name) + " has no key for '" + shown + "'; write its code as {$hh}";
  }

  std::string parseLine(std::string_view line) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    const bool endsWithReturn = !line.ends_with('\\');
    if (!endsWithReturn) line.remove_suffix(1);

    coming.startsLine = true;
    for (std::string_view rest = line; !rest.empty();) {
      const std::size_t column = line.size() - rest.size() + 1;
      const std::string problem = rest.front() == '{' ? takeEscape(rest) : takeCharacter(rest);
      if (!problem.empty()) return std::to_string(column) + ": error: " + problem;
    }
    if (endsWithReturn) add(console.info().returnKey);
    return {};
  }
};

}  // namespace

std::string KeyScript::parse(std::string_view text, const Console& console) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  Parser parser{console};
  for (int row = 1; !text.empty(); ++row) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    if (const std::string problem = parser.parseLine(line); !problem.empty())
      return std::to_string(row) + ":" + problem;
  }
  keys = std::move(parser.keys);
  finalIdlePolls = parser.coming.idlePolls;
  return {};
}

KeyAnswer KeyScript::give(Console& console) {
  if (next == keys.size()) return {KeyAnswer::Kind::InputEnded};
  const ScriptKey& key = keys[next++];
  if (key.disk) console.insertDisk(*key.disk);
  polls.keyGiven();
  return {KeyAnswer::Kind::Key, key.code};
}

}  // namespace typein::host

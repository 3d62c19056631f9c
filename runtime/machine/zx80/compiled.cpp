#include "runtime/machine/zx80/compiled.h"

#include "runtime/basic/run/run.h"
#include "runtime/machine/zx80/memory.h"

#include <algorithm>
#include <vector>

namespace typein::zx80 {

using basic::run;

static std::vector<std::uint8_t> seen;  // The text, as it was at the last look.
static Address seenEnd = 0;             // And VARS.

int statementAt(Address text) {
  const int index = run.statementFrom(text - kRamStart);
  const std::vector<abi::Statement>& statements = run.program().statements;
  return statements[index].begin == text - kRamStart && index + 1 < std::ssize(statements) ? index : abi::kNone;
}

int compiledLineAt(Address line) {
  const int index = statementAt(line + kNumberSize);
  return index != abi::kNone && run.program().statements[index].startsLine && run.isCompiled(index) ? index
                                                                                                    : abi::kNone;
}

// A search for a line sees only newlines, and the numbers that follow them.
static bool changesLines(std::size_t index, std::uint8_t value) {
  return index < kNumberSize || value == kNewline || seen[index] == kNewline || seen[index - 1] == kNewline ||
         seen[index - 2] == kNewline;
}

bool linesAreAsCompiled() {
  static std::uint64_t edition = 0;
  static bool areSame = false;
  if (edition == memory.linesEdition) return areSame;
  edition = memory.linesEdition;
  const auto compiled = std::span(run.program().image).subspan(kProgram - kRamStart);
  areSame = seen.size() <= compiled.size();
  for (std::size_t index = 0; index < seen.size() && areSame; ++index)
    areSame = seen[index] == compiled[index] || !changesLines(index, compiled[index]);
  return areSame;
}

// With only spaces, a REM skips the next line too.
static bool isBlank(std::span<const std::uint8_t> text) {
  const auto first =
      std::ranges::find_if(text, [](std::uint8_t code) { return code != kSpace && code != kCursorMark; });
  return first == text.end() || *first == kNewline;
}

// What a REM or a string literal holds may change freely, as it is read from memory when it is needed.
static bool isAsCompiled(const abi::Statement& statement) {
  const abi::Bytes& image = run.program().image;
  // An IF ends where its continuation begins, and any other statement with its newline.
  const unsigned end = image[statement.end] == kNewline ? statement.end + 1 : statement.end;
  if (kRamStart + end > seenEnd) return false;
  bool quoted = false;
  for (unsigned offset = statement.begin; offset < end; ++offset) {
    const std::uint8_t compiled = image[offset];
    const std::uint8_t now = memory[kRamStart + offset];
    if (compiled == kQuote) quoted = !quoted;
    const bool isFree = quoted && compiled != kQuote && now != kQuote && now != kNewline;
    if (now != compiled && !isFree) return false;
    if (compiled == kRem && !quoted)
      return isBlank(std::span(image).subspan(offset + 1)) == isBlank(memory.from(kRamStart + offset + 1));
  }
  return true;
}

// A line goes as a whole, since what follows THEN cannot be entered by itself.
static void dropIfChanged(int index) {
  const std::vector<abi::Statement>& statements = run.program().statements;
  if (index < 0 || !run.isCompiled(index) || isAsCompiled(statements[index])) return;
  while (statements[index].continues)
    --index;
  do {
    run.dropStatement(index);
  } while (statements[++index].continues);
}

void reviewText() {
  ++memory.edition;
  ++memory.textEdition;
  ++memory.linesEdition;
  seenEnd = memory.word(kVars);
  const auto text = memory.from(kProgram);
  seen.assign(text.begin(), text.begin() + std::clamp<int>(seenEnd - kProgram, 0, text.size()));
  run.restoreStatements();
  for (int index = 0; index + 1 < std::ssize(run.program().statements); ++index)
    dropIfChanged(index);
}

void noteWrite(Address address) {
  if (address < kProgram && memory.word(kVars) != seenEnd) return reviewText();
  const std::size_t index = static_cast<Address>(address - kProgram);
  if (index >= seen.size() || seen[index] == memory[address]) return;
  ++memory.textEdition;
  if (changesLines(index, memory[address])) ++memory.linesEdition;
  seen[index] = memory[address];
  dropIfChanged(run.statementFrom(address - kRamStart + 1) - 1);
}

void noteUnknownWrites() {
  ++memory.edition;
  if (memory.word(kVars) != seenEnd) return reviewText();
  if (std::ranges::equal(seen, memory.from(kProgram).first(seen.size()))) return;
  for (std::size_t index = 0; index < seen.size(); ++index)
    if (seen[index] != memory[kProgram + index]) noteWrite(kProgram + index);
}

}  // namespace typein::zx80

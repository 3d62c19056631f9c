#include "runtime/machine/zx80/lines.h"

#include "runtime/basic/run/run.h"
#include "runtime/machine/zx80/memory.h"
#include "runtime/machine/zx80/screen.h"

#include <algorithm>
#include <array>
#include <string>

namespace typein::zx80 {

using basic::run;

static constexpr int kNumberSize = 2;
static constexpr std::uint8_t kStackMarker = 0x3F;  // The high byte of the word under the first GO SUB.
static constexpr int kGosubRoom = 6;

static constexpr int kCyclesToStartSearch = 190;
static constexpr int kCyclesToPassLine = 255;
static constexpr int kCyclesToPassByte = 21;
static constexpr int kCyclesToEndSkip = 350;
static constexpr int kCyclesToSkipCharacter = 140;

namespace {

struct Search {
  std::uint64_t edition = 0;
  std::uint16_t number = 0;
  Address line = 0;
  std::uint32_t cycles = 0;
};

}  // namespace

static std::array<Search, 509> searches;         // By line number. A prime size spreads the multiples of ten.
static std::vector<std::int16_t> compiledLines;  // The statement that starts the line at each offset, or kNone.

void indexCompiledLines() {
  const abi::Program& program = run.program();
  compiledLines.assign(program.image.size(), abi::kNone);
  for (std::size_t index = 0; index + 1 < program.statements.size(); ++index)
    if (program.statements[index].startsLine) compiledLines[program.statements[index].begin - kNumberSize] = index;
}

std::uint16_t lineNumberAt(Address line) {
  return memory[line] << 8 | memory[line + 1];
}

// Lines have no length, so a newline inside a REM ends it for the search too.
Address lineAfter(Address line) {
  return memory.find(kNewline, line + kNumberSize) + 1;
}

Address findLine(std::uint16_t number) {
  Search& search = searches[number % searches.size()];
  if (search.edition != memory.textEdition || search.number != number) {
    search = {memory.textEdition, number, kProgram, kCyclesToStartSearch};
    while (lineNumberAt(search.line) < number && search.line < memory.top()) {
      const Address next = lineAfter(search.line);
      if (next <= search.line) break;
      search.cycles += kCyclesToPassLine + kCyclesToPassByte * (next - search.line - kNumberSize);
      search.line = next;
    }
    // Past the program there are variables, which change without notice.
    if (search.line > memory.word(kVars)) search.edition = 0;
  }
  run.cycles += search.cycles;
  return search.line;
}

void goTo(std::uint16_t number) {
  memory.setWord(kPpc, number);
  memory.setBits(kFlags, kJumping, true);
}

void goSub(std::uint16_t number) {
  memory.stackPointer -= 2;
  memory.setWord(memory.stackPointer, memory.word(kPpc) + 1);
  goTo(number);
  memory.hasRoom(memory.word(kDfEnd) + kGosubRoom, memory[kRowsLeft], memory.stackPointer - 2);
}

void returnFromSub() {
  if (memory[memory.stackPointer + 1] == kStackMarker) return memory.raise(Report::ReturnWithoutGosub);
  goTo(memory.word(memory.stackPointer));
  memory.stackPointer += 2;
}

std::vector<int> openGosubLines() {
  std::vector<int> lines;
  for (unsigned entry = memory.stackPointer; entry + 2 < memory.top(); entry += 2)
    lines.push_back(memory.word(entry) - 1);
  return lines;
}

// What a REM or a string literal holds may change freely, as it is read from memory when it is needed.
static bool isAsCompiled(const abi::Statement& statement) {
  const abi::Bytes& image = run.program().image;
  // An IF ends where its continuation begins, and any other statement with its newline.
  const unsigned end = image[statement.end] == kNewline ? statement.end + 1 : statement.end;
  bool quoted = false;
  for (unsigned offset = statement.begin; offset < end; ++offset) {
    const std::uint8_t compiled = image[offset];
    const std::uint8_t now = memory[kRamStart + offset];
    if (compiled == kQuote) quoted = !quoted;
    const bool isFree = quoted && compiled != kQuote && now != kQuote && now != kNewline;
    if (now != compiled && !isFree) return false;
    if (compiled == kRem && !quoted) break;
  }
  return true;
}

void beginStatement(const abi::Statement& statement) {
  if (statement.startsLine) memory.setWord(kPpc, lineNumberAt(kRamStart + statement.begin - kNumberSize));
  memory.giveResult(0);
  if (memory.textMayHaveChanged() && !isAsCompiled(statement))
    run.refuse("the program has changed its own statement at address " + std::to_string(kRamStart + statement.begin));
}

// The ROM takes any bytes for a line, and passes over whatever comes before a statement's keyword.
static bool doesNothing(Address line) {
  const auto text = memory.from(line + kNumberSize);
  const auto stop = std::ranges::find_if(text, [](int code) { return code == kNewline || code >= kFirstStatement; });
  return stop != text.end() && *stop == kNewline;
}

static void enterLine(Address line, int successor) {
  for (; memory[line] < kEndOfLines; line = lineAfter(line)) {
    const unsigned offset = line - kRamStart;
    if (offset < compiledLines.size() && compiledLines[offset] != abi::kNone) {
      if (static_cast<int>(offset) != successor) run.jump(compiledLines[offset]);
      return;
    }
    if (!doesNothing(line))
      return run.refuse("the ZX80 would next run the bytes at address " + std::to_string(line) +
                        ", which were not a line when the program was compiled");
    memory.setWord(kPpc, lineNumberAt(line));
  }
  endWithReport();
}

void endLine(Address newline, int successor) {
  memory.dropWorkSpace(memory.word(kDFile));
  if (run.interrupted()) return;
  if (memory.hasFailed()) return endWithReport();
  if (!memory.hasBits(kFlags, kJumping)) return enterLine(newline + 1, successor);
  // After INPUT the ROM has lost its place, and looks for the next line by number.
  const std::uint16_t number = memory.word(kPpc) + (memory.hasBits(kInputFlags, kInInput) ? 1 : 0);
  memory.setBits(kFlags, kJumping, false);
  memory.setBits(kInputFlags, kInInput, false);
  if (number >> 8 >= kEndOfLines) return endWithReport();
  enterLine(findLine(number), successor);
}

// The first character is passed over unseen, so with no text the next line is skipped too.
void skipLine(Address from, int successor) {
  Address first = from;
  while ((memory[first] == kSpace || memory[first] == kCursorMark) && first < memory.top())
    ++first;
  const Address newline = memory.find(kNewline, first + 1);
  run.cycles += kCyclesToEndSkip + kCyclesToSkipCharacter * static_cast<Address>(newline - from);
  endLine(newline, successor);
}

static std::string reportText(int code) {
  return std::to_string(code) + "/" + std::to_string(static_cast<Word>(memory.word(kPpc)));
}

void endWithReport() {
  static constexpr std::array<std::string_view, 9> kMeanings{"",
                                                             "NEXT names a variable that no FOR has set",
                                                             "no such variable",
                                                             "a subscript is out of range, or could not be worked out",
                                                             "out of memory",
                                                             "the screen is full",
                                                             "arithmetic overflow",
                                                             "RETURN without GO SUB",
                                                             "INPUT outside a program"};
  const std::uint8_t code = memory[kErrNr] + 1;
  const std::string report = reportText(code);
  screen.report = report;
  screen.extent = Screen::Extent::Printed;
  if (code == static_cast<int>(Report::Done) || code == static_cast<int>(Report::Stop))
    return run.end(host::Ending::Ok, {}, report);
  const std::string meaning(code < kMeanings.size() ? kMeanings[code] : "a code of the program's own");
  run.end(host::Ending::Error, "report " + report + ": " + meaning, report);
}

void leaveProgram() {
  screen.extent = Screen::Extent::Printed;
  run.end(host::Ending::Ok, {}, reportText(0));
}

}  // namespace typein::zx80

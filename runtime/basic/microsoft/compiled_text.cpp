#include "runtime/basic/microsoft/compiled_text.h"

#include "runtime/basic/microsoft/interpreter/reader.h"
#include "runtime/basic/microsoft/layout.h"
#include "runtime/basic/microsoft/native/variables.h"
#include "runtime/basic/microsoft/program.h"
#include "runtime/basic/run/run.h"
#include "typein/microsoft_routine.h"

#include <algorithm>
#include <cstring>
#include <span>
#include <vector>

namespace typein::microsoft {
namespace {

using basic::run;
using interpreter::Token;
using interpreter::tokens;

// The last line is the link that ends the program.
struct Line {
  int begin = 0;  // An offset.
  int end = 0;
  int first = 0;  // A statement.
  int last = 0;
};

std::vector<Line> linesOf(const abi::Program& program) {
  std::vector<Line> lines;
  int begin = 0;
  for (int index = 0; index < std::ssize(program.statements); ++index) {
    const bool isLast = index + 1 == std::ssize(program.statements);
    if (program.statements[index].startsLine || isLast) lines.push_back({begin, 0, index});
    begin = isLast ? begin + kLinkSize : program.statements[index].end + 1;
    lines.back().end = begin;
    lines.back().last = index;
  }
  return lines;
}

bool endsText(const Line& line) {
  return line.end - line.begin == kLinkSize;
}

// The ROM looks only at the high byte of a link, unless it is searching.
bool runsAsCompiled(const abi::Program& program, const Line& line, Address base) {
  if (base + line.end > kMemorySize) return false;
  const std::uint8_t* text = tp_memory + base + line.begin;
  if (endsText(line)) return text[1] == 0;
  const std::uint8_t* compiled = program.image.data() + line.begin;
  return text[1] != 0 && std::memcmp(text + kLinkSize, compiled + kLinkSize, line.end - line.begin - kLinkSize) == 0;
}

bool isFoundAsCompiled(const abi::Program& program, const Line& line, Address base) {
  if (endsText(line) || base + line.end > kMemorySize) return runsAsCompiled(program, line, base);
  const std::uint8_t* number = tp_memory + base + line.begin + kLinkSize;
  return wordAt(base + line.begin) == base + line.end &&
         std::equal(number, number + 2, program.image.data() + line.begin + kLinkSize);
}

std::span<const std::uint8_t> textOfStatement(const abi::Statement& statement) {
  return std::span(run.program().image).subspan(statement.begin, statement.end - statement.begin);
}

bool jumps(std::span<const std::uint8_t> text) {
  const auto namesLine = [](std::uint8_t byte) {
    const Token token = tokens[byte];
    return token == Token::Goto || token == Token::Gosub || token == Token::Go || token == Token::Run;
  };
  return (!text.empty() && isDigit(text.front())) || std::ranges::any_of(text, namesLine);
}

// USR's code may read what follows its bracket, unless only an operator or the end of an expression does.
bool leavesTextToUsr(std::span<const std::uint8_t> text) {
  int depth = 0;         // 1 for USR itself, and 1 more for each bracket that has opened since.
  bool follows = false;  // Only blanks have come since its bracket closed.
  for (const std::uint8_t byte : text) {
    const Token token = tokens[byte];
    const bool mayBeArgument = token == Token::Comma || token == Token::Quote || token == Token::LeftBracket ||
                               token == Token::Letter || token == Token::Digit || token == Token::Other;
    if (follows && byte != ' ' && mayBeArgument) return true;
    follows = follows && byte == ' ';
    if (token == Token::Usr && depth == 0) depth = 1;
    if (token == Token::LeftBracket && depth > 0) ++depth;
    const bool closes = token == Token::RightBracket && depth > 0;
    if (closes) --depth;
    if (closes && depth == 1) {
      follows = true;
      depth = 0;
    }
  }
  return false;
}

// What the cache was last reviewed against.
struct Surroundings {
  Address programStart = 0;
  Address variables = 0;
  interpreter::Extensions extensions;

  bool operator==(const Surroundings&) const = default;
};

Surroundings surroundings() {
  return {wordAt(layout.programStart), wordAt(layout.variables), interpreter::findExtensions()};
}

Surroundings reviewed;
std::uint32_t edition = 1;

std::vector<std::vector<Line>> allLines;  // By program.
int entered = abi::kNone;
std::vector<int> jumpers;
std::vector<int> usrReaders;

const std::vector<Line>& lines() {
  return allLines[entered];
}

void dropWithHead(int statement) {
  while (run.program().statements[statement].continues)
    --statement;
  run.dropStatement(statement);
}

void dropLine(const Line& line) {
  for (int statement = line.first; statement <= line.last; ++statement)
    run.dropStatement(statement);
}

void enterProgram(int index, Address base) {
  tp_program = programBase = base;
  watchText(base, base + allLines[index].back().end);
  if (index == entered) return;
  entered = index;
  native::release();
  run.enterProgram(index);
  jumpers.clear();
  usrReaders.clear();
  for (int statement = 0; statement < std::ssize(run.program().statements); ++statement) {
    const auto text = textOfStatement(run.program().statements[statement]);
    if (jumps(text)) jumpers.push_back(statement);
    if (leavesTextToUsr(text)) usrReaders.push_back(statement);
  }
}

// In bytes. A program that is all there beats any that only begins as it does.
int likeness(int index, Address base) {
  int same = 0;
  for (const Line& line : allLines[index])
    same += runsAsCompiled(run.manifest().programs[index], line, base) ? line.end - line.begin : 0;
  return same == allLines[index].back().end ? kMemorySize + same : same;
}

void chooseProgram() {
  const Address start = wordAt(layout.programStart);
  if (entered == abi::kNone) enterProgram(run.programIndex(), start);
  int best = likeness(entered, programBase);
  if (best >= kMemorySize && start == programBase) return;
  // A program that has only moved TXTTAB, before it loads another, goes on where it is.
  for (int index = 0; index < std::ssize(allLines); ++index) {
    const int same = likeness(index, start);
    if (same < best || (same == best && start == programBase)) continue;
    best = same;
    enterProgram(index, start);
  }
}

}  // namespace

bool textIsInDoubt = true;

void doubtText() {
  run.disturbRoutines();
  textIsInDoubt = true;
}

void noticeChanges() {
  native::noticePointers();
  if (surroundings() != reviewed) doubtText();
}

void reviewText() {
  for (std::size_t index = allLines.size(); index < run.manifest().programs.size(); ++index)
    allLines.push_back(linesOf(run.manifest().programs[index]));
  textIsInDoubt = false;
  ++edition;
  reviewed = surroundings();
  interpreter::extensions = reviewed.extensions;
  chooseProgram();

  run.restoreStatements();
  const bool isExtended = reviewed.extensions != interpreter::Extensions();
  bool jumpsHold = reviewed.programStart == programBase;
  for (const Line& line : lines()) {
    // Variables are written with no barrier, and a longer program that is loaded over a shorter one lies under them.
    const bool isUnderVariables = reviewed.variables > programBase && programBase + line.end > reviewed.variables;
    if (isExtended || isUnderVariables || !runsAsCompiled(run.program(), line, programBase)) dropLine(line);
    jumpsHold = jumpsHold && isFoundAsCompiled(run.program(), line, programBase);
  }
  if (!jumpsHold) std::ranges::for_each(jumpers, dropWithHead);
  std::ranges::for_each(usrReaders, dropWithHead);
}

void textChanges(Address address) {
  const int offset = address - programBase;
  const auto line = std::ranges::upper_bound(lines(), offset, {}, &Line::end);
  if (offset < 0 || line == lines().end()) return;
  ++edition;
  for (int statement = line->first; statement <= line->last; ++statement)
    if (run.isCompiled(statement)) run.disturbRoutines();
  dropLine(*line);
  if (offset < line->begin + kLineHeaderSize) doubtText();
}

std::uint32_t textEdition() {
  return edition;
}

int statementAfter(Address separator) {
  const int next = run.statementFrom(separator - programBase + 1);
  return separatorBefore(next) == separator && !run.program().statements[next].continues ? next : abi::kNone;
}

Address separatorBefore(int statement) {
  return programBase + (statement == 0 ? -1 : run.program().statements[statement - 1].end);
}

}  // namespace typein::microsoft

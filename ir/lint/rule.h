// What a rule is, and what its check is given. To add one, write a file in rules/ and name it in rules.def.
#pragma once

#include "ir/core/program.h"
#include "ir/lint/finding.h"
#include "ir/lint/neighbours.h"

#include <fmt/core.h>
#include <memory>

namespace typein::analysis {
class Analysis;
class Constants;
class ControlFlow;
class LineText;
class Routines;
class ValueFlow;
struct DiskUse;
struct Edge;
struct Loops;
struct Rehearsal;
struct TopLevel;
}  // namespace typein::analysis

namespace typein::lint {

// An instruction, and the statement that it is written in.
struct Site {
  ir::BlockId block = ir::kNone;
  ir::Value value = ir::kNone;
  const ir::Instruction* instruction = nullptr;

  const ir::Instruction* operator->() const { return instruction; }
};

// A name in which the tokeniser has found a keyword.
struct BrokenName {
  ir::Range range;
  std::string text;
  std::string pieces;  // As the machine reads it: SC OR E.
  std::string_view keyword;
};

// The program under check. Include an analysis's header to use it.
class Subject {
public:
  Subject(const analysis::Analysis& analyses, const Neighbours& neighbours);

  const analysis::Constants& constants() const;
  const std::vector<analysis::DiskUse>& diskUses() const;
  const analysis::ControlFlow& flow() const;
  const analysis::Routines& routines() const;
  const analysis::Loops& loops() const;
  analysis::ValueFlow& values() const;
  const analysis::TopLevel& topLevel() const;
  const analysis::Rehearsal& rehearsal() const;
  const analysis::LineText& lineText() const;

  const ir::Block& block(ir::BlockId id) const { return program.blocks[id]; }
  ir::BlockId blockCount() const { return static_cast<ir::BlockId>(program.blocks.size()); }
  ir::BlockId blockAt(std::uint32_t offset) const;
  std::int32_t lineNumberAt(std::uint32_t offset) const;
  bool isLive(ir::BlockId id) const;
  std::string nameOf(ir::VariableId variable) const;  // As first written, with () after an array.
  std::string textOf(ir::Range range) const;          // As the listing has it.
  bool mayInheritVariables() const;
  bool movesItself() const;  // To another address, so that the image is not where it seems.

  const ir::Program& program;
  const ir::Traits& traits;
  std::string_view machine;  // As in a sentence, after "the".
  const Neighbours& neighbours;
  std::vector<Site> statements;
  std::vector<Site> everywhere;  // Also in DEF FN and in the arguments of machine code, which have no constants.
  std::vector<BrokenName> brokenNames;

  const analysis::Analysis& analyses;

private:
  mutable std::shared_ptr<const analysis::LineText> lines;
};

class Reporter {
public:
  Reporter(const Subject& subject, std::string_view rule, std::vector<Finding>& findings)
      : rule(rule), subject(subject), findings(findings) {}

  template <class... Arguments>
  Finding& warn(ir::Range range, fmt::format_string<Arguments...> message, Arguments&&... arguments) {
    return add(range, fmt::format(message, std::forward<Arguments>(arguments)...));
  }

  // Offers to put other text in place of a range, if the program is a text listing.
  void suggest(Finding& finding, ir::Range range, std::string text) const;

  void showPath(Finding& finding, const std::vector<analysis::Edge>& path) const;

  std::string_view rule;

private:
  Finding& add(ir::Range range, std::string message);

  const Subject& subject;
  std::vector<Finding>& findings;
};

struct Rule {
  std::string_view id;
  std::string_view summary;
  void (*check)(const Subject&, Reporter&) = nullptr;
  bool onByDefault = true;
  bool warnsInBuild = false;       // The machine would reject the statement, and the check needs no analysis.
  bool needsWholeProgram = false;  // It says nothing of a program that another completes.
  std::string_view yieldsTo = {};  // A rule that names the cause better, when it has a finding on the same line.
  std::string_view explain;        // It begins with a newline, which is not shown.
};

// The check of a rule whose faults the front end finds, and leaves as remarks with the rule's id.
void reportRemarks(const Subject& subject, Reporter& report);

}  // namespace typein::lint

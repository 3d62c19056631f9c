#include "ir/lint/rule.h"

#include "ir/analysis/analysis.h"
#include "ir/analysis/control_flow.h"
#include "ir/analysis/hidden_jumps.h"
#include "ir/analysis/line_text.h"
#include "ir/lint/broken_names.h"
#include "runtime/charset/ascii.h"

#include <algorithm>

namespace typein::lint {

static constexpr std::size_t kMostStretchesShown = 12;

static void addSites(const ir::Block& body, ir::BlockId owner, std::vector<Site>& sites) {
  for (std::size_t index = 0; index < body.instructions.size(); ++index)
    sites.push_back({owner, static_cast<ir::Value>(index), &body.instructions[index]});
}

Subject::Subject(const analysis::Analysis& analyses, const Neighbours& neighbours)
    : program(analyses.program), traits(*program.traits), machine(program.traits->machine), neighbours(neighbours),
      brokenNames(findBrokenNames(program)), analyses(analyses) {
  for (ir::BlockId id = 0; id < blockCount(); ++id)
    addSites(block(id), id, statements);
  everywhere = statements;
  for (const ir::UserFunction& function : program.userFunctions)
    addSites(function.body, function.owner, everywhere);
}

const analysis::Constants& Subject::constants() const {
  return analyses.constants();
}

const std::vector<analysis::DiskUse>& Subject::diskUses() const {
  return analyses.diskUses();
}

const analysis::ControlFlow& Subject::flow() const {
  return analyses.flow();
}

const analysis::Routines& Subject::routines() const {
  return analyses.routines();
}

const analysis::Loops& Subject::loops() const {
  return analyses.loops();
}

analysis::ValueFlow& Subject::values() const {
  return analyses.values();
}

const analysis::TopLevel& Subject::topLevel() const {
  return analyses.topLevel();
}

const analysis::Rehearsal& Subject::rehearsal() const {
  return analyses.rehearsal();
}

const analysis::LineText& Subject::lineText() const {
  if (!lines) lines = std::make_shared<analysis::LineText>(program);
  return *lines;
}

ir::BlockId Subject::blockAt(std::uint32_t offset) const {
  return analysis::blockAt(program, offset);
}

std::int32_t Subject::lineNumberAt(std::uint32_t offset) const {
  const auto line =
      std::ranges::partition_point(program.lines, [&](const ir::Line& each) { return each.range.end <= offset; });
  return line == program.lines.end() ? program.blocks.back().line : line->number;
}

bool Subject::isLive(ir::BlockId id) const {
  return flow().isLive(id);
}

std::string Subject::nameOf(ir::VariableId variable) const {
  const auto first = std::ranges::find(program.spellings, variable, &ir::Spelling::variable);
  const ir::Variable& named = program.variables[variable];
  return (first == program.spellings.end() ? named.name : first->text) + (named.isArray ? "()" : "");
}

std::string Subject::textOf(ir::Range range) const {
  std::string text = ir::writtenText(program.source, range);
  return text.erase(text.find_last_not_of(' ') + 1);
}

// The C64 keeps its variables whenever one program LOADs another.
bool Subject::mayInheritVariables() const {
  return neighbours.completeIt || (traits.printsDiskCommands ? neighbours.chain : neighbours.exist);
}

bool Subject::movesItself() const {
  return std::ranges::any_of(statements, [&](const Site& site) {
    return site->op == ir::Op::Poke &&
           constants().address(site.block, *site.instruction) == traits.memory.programStartPage;
  });
}

Finding& Reporter::add(ir::Range range, std::string message) {
  Finding& finding = findings.emplace_back();
  finding.rule = rule;
  finding.message = std::move(message);
  finding.range = range;
  finding.line = subject.lineNumberAt(range.begin);
  return finding;
}

void Reporter::suggest(Finding& finding, ir::Range range, std::string text) const {
  ir::Position place = ir::locate(subject.program.source, range);
  if (!subject.program.source.isText || place.row == 0) return;
  const std::string written = subject.textOf(range);
  place.width = static_cast<std::uint32_t>(written.size());
  // In a listing in lower case, capitals may mean something else.
  if (std::ranges::any_of(written, charset::isLower)) text = charset::lowerCase(text);
  finding.fixes.push_back({fmt::format("change `{}` to `{}`", written, text), {{place, std::move(text)}}});
}

// Such as 20 -> 100-110 -> 10-20. A long path loses its middle.
static std::string pathText(const std::vector<std::pair<int, int>>& stretches) {
  std::string text;
  for (std::size_t index = 0; index < stretches.size(); ++index) {
    const auto [first, last] = stretches[index];
    const bool isShown = index < kMostStretchesShown / 2 || index + kMostStretchesShown / 2 >= stretches.size();
    if (!isShown && !text.ends_with("...")) text += " -> ...";
    if (!isShown) continue;
    text += fmt::format("{}{}", index == 0 ? "" : " -> ", first);
    if (last != first) text += fmt::format("-{}", last);
  }
  return text;
}

void Reporter::showPath(Finding& finding, const std::vector<analysis::Edge>& path) const {
  if (path.empty()) return;
  // Stretches of lines that run on from one to the next.
  std::vector<std::pair<int, int>> stretches(1, {subject.block(path[0].from).line, subject.block(path[0].from).line});
  finding.path.push_back(subject.block(path[0].from).range);
  for (const analysis::Edge& edge : path) {
    const int line = subject.block(edge.to).line;
    if (edge.runsOn() || edge.kind == analysis::EdgeKind::Branch) {
      stretches.back().second = line;
      continue;
    }
    stretches.emplace_back(line, line);
    if (finding.path.back() != subject.block(edge.from).range) finding.path.push_back(subject.block(edge.from).range);
    finding.path.push_back(subject.block(edge.to).range);
  }
  const ir::Range last = subject.block(path.back().to).range;
  if (finding.path.back() != last) finding.path.push_back(last);
  finding.note({}, "one such path: " + pathText(stretches));
}

void reportRemarks(const Subject& subject, Reporter& report) {
  for (const ir::Remark& remark : subject.program.source.remarks) {
    if (remark.rule == report.rule) report.warn(remark.range, "{}", remark.message);
  }
}

}  // namespace typein::lint

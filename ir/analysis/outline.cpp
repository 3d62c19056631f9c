// Every place where a section could begin gets points for the signs that one does. Then the cut that is worth least is
// taken out, again and again, where a cut is worth more the longer the sections that it parts.
#include "ir/analysis/outline.h"

#include "ir/analysis/main_loop.h"
#include "ir/analysis/routines.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace typein::analysis {
namespace {

using ir::BlockId;
using ir::BlockKind;

constexpr double kSubroutinePoints = 4;
constexpr double kMainLoopPoints = 8;
constexpr double kChoicePoints = 1.5;
constexpr double kHeadingPoints = 3;
constexpr double kLabelPoints = 1;
constexpr double kBlankRowPoints = 2;
constexpr double kNotRunIntoPoints = 2;
constexpr double kDataPoints = 4;
constexpr double kFarJumpPoints = 1;
constexpr double kGapPoints = 1;  // And as much again for a round hundred, and for a round thousand.
constexpr double kCrossingPoints = -0.75;

constexpr double kLeastWorth = 6;
constexpr std::size_t kMostSections = 44;  // A picture of more is no longer an overview.
constexpr int kNearLines = 10;             // A jump that is no longer than this holds its lines together.
constexpr int kMostCrossings = 3;

// A line of code or DATA, with the comments that stand above it.
struct Unit {
  int first = 0;  // The first of those comments, or else `code`.
  int code = 0;
  int statementsBefore = 0;
  double points = 0;
  Role role = Role::Part;
};

class Outliner {
public:
  Outliner(const Analysis& analyses, const LineText& lines)
      : analyses(analyses), program(analyses.program), flow(analyses.flow()), lines(lines),
        mainLoop(findMainLoop(analyses)), crossings(lines.size() + 1) {}

  std::vector<Section> make() {
    findUnits();
    findUsualStep();
    countCrossings();
    for (std::size_t index = 0; index < units.size(); ++index) {
      units[index].role = roleOf(units[index]);
      if (index > 0) units[index].points = pointsFromFlow(index) + pointsFromText(units[index]);
    }
    const std::set<int> cuts = chooseCuts();
    std::vector<Section> sections;
    for (auto cut = cuts.begin(); std::next(cut) != cuts.end(); ++cut)
      sections.push_back(sectionOf(*cut, *std::next(cut)));
    return sections;
  }

private:
  int unitCount() const { return static_cast<int>(units.size()); }
  bool isData(int line) const { return lines.holds(line, BlockKind::Data) && !lines.holds(line, BlockKind::Code); }

  void findUnits() {
    int first = 0;
    for (int line = 0; line < lines.size(); ++line) {
      if (lines.isComment(line) && (line + 1 < lines.size() || !units.empty())) continue;
      units.push_back({first, line, statements});
      statements += lines.endBlock(line) - lines.firstBlock(line);
      first = line + 1;
    }
  }

  void findUsualStep() {
    std::vector<int> steps;
    for (int line = 1; line < lines.size(); ++line)
      steps.push_back(program.lines[line].number - program.lines[line - 1].number);
    std::ranges::sort(steps);
    if (!steps.empty()) usualStep = steps[steps.size() / 2];
  }

  void countCrossings() {
    for (const Edge& edge : flow.edges()) {
      if (edge.kind != EdgeKind::Goto) continue;
      const int from = lines.lineOf(edge.from);
      const int to = lines.lineOf(edge.to);
      if (std::abs(to - from) > kNearLines) continue;
      for (int line = std::min(from, to) + 1; line <= std::max(from, to - 1); ++line)
        ++crossings[line];
    }
  }

  template <class Predicate>
  bool isEntered(const Unit& unit, Predicate accepts) const {
    for (BlockId id = lines.firstBlock(unit.first); id <= lines.firstBlock(unit.code); ++id) {
      for (const EdgeId edge : flow.entering(id)) {
        if (lines.lineOf(flow.edge(edge).from) >= unit.first && flow.edge(edge).from < id) continue;
        if (accepts(flow.edge(edge))) return true;
      }
    }
    return false;
  }

  Role roleOf(const Unit& unit) const {
    if (isData(unit.code)) return Role::Data;
    if (mainLoop >= lines.firstBlock(unit.first) && mainLoop < lines.endBlock(unit.code)) return Role::MainLoop;
    if (isEntered(unit, [](const Edge& edge) { return edge.effect == StackEffect::Pushes; })) return Role::Subroutine;
    if (isEntered(unit, [](const Edge& edge) { return edge.kind == EdgeKind::Error; })) return Role::Handler;
    const auto isChoice = [&](const Edge& edge) {
      const ir::Terminator& end = program.blocks[edge.from].terminator;
      return edge.kind == EdgeKind::Computed || (edge.kind == EdgeKind::Goto && end.targets.size() > 2);
    };
    return isEntered(unit, isChoice) ? Role::Choice : Role::Part;
  }

  double pointsFromFlow(std::size_t index) const {
    const Unit& unit = units[index];
    const bool followsData = units[index - 1].role == Role::Data;
    if (unit.role == Role::Data)
      return followsData ? 0 : kDataPoints + (flow.isLive(lines.firstBlock(unit.code)) ? 0 : kNotRunIntoPoints);
    double points = kCrossingPoints * std::min(crossings[unit.first], kMostCrossings);
    if (unit.role == Role::MainLoop) points += kMainLoopPoints;
    if (unit.role == Role::Subroutine || unit.role == Role::Handler) points += kSubroutinePoints;
    if (unit.role == Role::Choice) points += kChoicePoints;
    if (followsData) points += kDataPoints / 2;
    if (!isEntered(unit, [&](const Edge& edge) { return edge.runsOn() && flow.isLive(edge.from); }) &&
        flow.isLive(lines.firstBlock(unit.code)))
      points += kNotRunIntoPoints;
    const auto comesFromAfar = [&](const Edge& edge) {
      return edge.kind == EdgeKind::Goto && std::abs(lines.lineOf(edge.from) - unit.code) > kNearLines;
    };
    return points + (isEntered(unit, comesFromAfar) ? kFarJumpPoints : 0);
  }

  double pointsFromText(const Unit& unit) const {
    bool hasHeading = false;
    bool hasLabel = false;
    double gap = 0;
    for (int line = unit.first; line <= unit.code; ++line) {
      hasHeading =
          hasHeading || !lines.notesAbove(line).empty() || !headingIn(lines.comment(lines.firstBlock(line))).empty();
      hasLabel = hasLabel || !lines.label(line).empty();
      gap = std::max(gap, pointsForGap(line));
    }
    const double points = gap + (hasHeading ? kHeadingPoints : 0) + (hasLabel ? kLabelPoints : 0) +
                          (lines.followsBlankRow(unit.first) && !isDoubleSpaced(unit.first) ? kBlankRowPoints : 0);
    return unit.role == Role::Data ? points / 2 : points;
  }

  bool isDoubleSpaced(int line) const {
    return lines.followsBlankRow(line - 1) || (line + 1 < lines.size() && lines.followsBlankRow(line + 1));
  }

  double pointsForGap(int line) const {
    const int number = program.lines[line].number;
    if (lines.goesByRows() || number - program.lines[line - 1].number <= 2 * usualStep) return 0;
    return kGapPoints * (1 + (number % 100 == 0 ? 1 : 0) + (number % 1000 == 0 ? 1 : 0));
  }

  int statementsBefore(int unit) const { return unit == unitCount() ? statements : units[unit].statementsBefore; }

  double worthOf(std::set<int>::const_iterator cut) const {
    const double before = statementsBefore(*cut) - statementsBefore(*std::prev(cut));
    const double after = statementsBefore(*std::next(cut)) - statementsBefore(*cut);
    return units[*cut].points + std::log2(before * after / (before + after));
  }

  // The units that begin a section, and then their count.
  std::set<int> chooseCuts() const {
    std::set<int> cuts{0, unitCount()};
    for (int unit = 1; unit < unitCount(); ++unit) {
      if (units[unit].points > 0) cuts.insert(unit);
    }
    std::vector<double> worths(units.size());
    std::set<std::pair<double, int>> queue;
    const auto weigh = [&](std::set<int>::const_iterator cut) {
      if (*cut == 0 || *cut == unitCount()) return;
      queue.erase({worths[*cut], *cut});
      worths[*cut] = worthOf(cut);
      queue.emplace(worths[*cut], *cut);
    };
    for (auto cut = cuts.begin(); cut != cuts.end(); ++cut)
      weigh(cut);
    while (!queue.empty() && (queue.begin()->first < kLeastWorth || queue.size() >= kMostSections)) {
      const auto after = cuts.erase(cuts.find(queue.begin()->second));
      queue.erase(queue.begin());
      weigh(after);
      weigh(std::prev(after));
    }
    return cuts;
  }

  Section sectionOf(int begin, int end) const {
    Section section{.role = units[begin].role,
                    .first = units[begin].first,
                    .last = (end == unitCount() ? lines.size() : units[end].first) - 1,
                    .isLive = false};
    for (int unit = begin; unit < end; ++unit) {
      const BlockId first = lines.firstBlock(units[unit].code);
      const bool isSpareEnd = !flow.isLive(first) && program.blocks[first].terminator.flow == ir::Flow::End;
      if (units[unit].role == Role::Data || isSpareEnd) continue;
      section.isLive = section.isLive || flow.isLive(first);
      if (section.role == Role::Data || units[unit].role == Role::MainLoop) section.role = units[unit].role;
    }
    if (begin == 0 && section.role == Role::Part && end < unitCount()) section.role = Role::SetUp;
    const Title title = titleOf(analyses, lines, section.first, section.last);
    const bool roleSaysMore = !title.isAuthors() && (section.role == Role::MainLoop || section.role == Role::SetUp);
    section.name = roleSaysMore || title.text.empty() ? nameOf(section.role) : title.text;
    if (section.name.empty()) section.name = lines.place(section.first);
    return section;
  }

  const Analysis& analyses;
  const ir::Program& program;
  const ControlFlow& flow;
  const LineText& lines;
  BlockId mainLoop;
  std::vector<int> crossings;  // For each line: the near jumps that pass over its start.
  std::vector<Unit> units;
  int statements = 0;
  int usualStep = 0;
};

}  // namespace

std::vector<Section> findOutline(const Analysis& analyses, const LineText& lines) {
  return lines.size() == 0 ? std::vector<Section>() : Outliner(analyses, lines).make();
}

std::string_view nameOf(Role role) {
  constexpr std::array<std::string_view, 7> kNames{"",           "set-up",        "main loop", "choice",
                                                   "subroutine", "error handler", "DATA"};
  return kNames.at(static_cast<std::size_t>(role));
}

}  // namespace typein::analysis

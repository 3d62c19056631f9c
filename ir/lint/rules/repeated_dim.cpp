#include "ir/analysis/routines.h"
#include "ir/analysis/search.h"
#include "ir/lint/rule.h"

namespace typein::lint {

using analysis::Edge;

// Each search costs the size of the program, so only this many statements are searched from.
static constexpr int kMostSearches = 200;

// Every path is taken to be possible, so a DIM that an IF may guard is left alone.
static bool isGuarded(const Subject& subject, ir::BlockId id) {
  ir::BlockId first = id;
  for (; !subject.block(first).startsLine; --first) {
    if (subject.block(first - 1).terminator.flow == ir::Flow::Branch) return true;
  }
  return first > 0 && subject.block(first - 1).continues && subject.block(first - 1).terminator.flow == ir::Flow::Goto;
}

// Where control can be just after a statement: at the next, or back with a caller of its subroutine.
static std::vector<Edge> waysOn(const Subject& subject, ir::BlockId from) {
  const analysis::ControlFlow& flow = subject.flow();
  std::vector<Edge> ways{{from, subject.block(from).terminator.next}};
  const analysis::RoutineId routine = subject.routines().of(from);
  if (routine <= analysis::Routines::kMain || !flow.canDropFrame(from)) return ways;
  for (const analysis::EdgeId id : flow.entering(subject.routines().all()[routine].entry)) {
    const Edge& call = flow.edge(id);
    if (call.effect != analysis::StackEffect::Pushes || !flow.isReached(call.from)) continue;
    ways.push_back({from, subject.block(call.from).terminator.next, analysis::EdgeKind::Goto});
  }
  return ways;
}

static std::vector<Edge> pathBetween(const Subject& subject, ir::BlockId from, ir::BlockId to) {
  const auto keepsArrays = [&](const Edge& edge) {
    const ir::Flow flow = subject.block(edge.from).terminator.flow;
    if (edge.effect == analysis::StackEffect::Pushes && isGuarded(subject, edge.from)) return false;
    const bool isSure = edge.effect != analysis::StackEffect::Doubtful && edge.kind != analysis::EdgeKind::Error;
    return isSure && flow != ir::Flow::Clear && flow != ir::Flow::Run;
  };
  analysis::Search search(subject.flow());
  for (const Edge& way : waysOn(subject, from)) {
    search.from(way.to, keepsArrays);
    if (!search.found(to)) continue;
    std::vector<Edge> path = search.pathTo(to);
    path.insert(path.begin(), way);
    return path;
  }
  return {};
}

static void check(const Subject& subject, Reporter& report) {
  std::vector<const Site*> firstDims(subject.program.variables.size());
  ir::BlockId lastSearched = ir::kNone;
  int searches = 0;
  for (const Site& site : subject.statements) {
    if (site->op != ir::Op::Dim || !subject.isLive(site.block) || isGuarded(subject, site.block)) continue;
    const Site*& first = firstDims[site->variable];
    if (!first) first = &site;
    if ((first == &site && site.block == lastSearched) || ++searches > kMostSearches) continue;
    lastSearched = site.block;
    const std::vector<Edge> path = pathBetween(subject, first->block, site.block);
    if (path.empty() && (first == &site || first->block != site.block)) continue;
    Finding& finding =
        report.warn(site->range, "this can run when {} already exists; the {} then stops with ?REDIM'D ARRAY",
                    subject.nameOf(site->variable), subject.machine);
    if (first != &site) finding.note((*first)->range, "it is first made here");
    report.showPath(finding, path);
  }
}

extern const Rule kRepeatedDim{
    .id = "repeated-dim",
    .summary = "A DIM can run when its array already exists.",
    .check = check,
    .explain = R"(
An array can be made only once. The usual cause is a "play again" that jumps back to a line before the DIM. Jump past
the DIM, or start again with RUN, which forgets all variables.

    10 DIM B(8,8)
    900 IF A$="Y" THEN 10)",
};

}  // namespace typein::lint

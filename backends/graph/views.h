// The ways to see a program as a graph.
#pragma once

#include "backends/graph/graph.h"
#include "ir/analysis/control_flow.h"

#include <functional>
#include <optional>

namespace typein::graph {

// A program, and the lines of it that are to be shown.
struct Subject {
  explicit Subject(const ir::Program& program) : program(program), analyses(program), lines(program) {}

  bool isWhole() const { return first == 0 && last == lines.size() - 1; }
  bool chooses(ir::BlockId block) const { return lines.lineOf(block) >= first && lines.lineOf(block) <= last; }

  const ir::Program& program;
  analysis::Analysis analyses;
  analysis::LineText lines;
  int first = 0;  // Indices into ir::Program::lines.
  int last = lines.size() - 1;
};

// These throw ir::InputError for a graph with too many arrows to write out.
Graph blocksView(const Subject& subject, bool hasReturns);
Graph callsView(const Subject& subject);
Graph outlineView(const Subject& subject, const std::vector<analysis::Section>& sections);

// With a `part`, which is of the first program, only what those lines use.
Graph programsView(const std::vector<ir::Program>& programs, std::size_t start, const std::vector<abi::Disk>& disks,
                   const Subject* part);

struct BlocksOptions {
  bool hasReturns = false;
  std::vector<int> cuts;  // Lines that must begin a node.
};

// Every node, and the arrows that touch the subject's lines.
Graph allBlocks(const Subject& subject, const BlocksOptions& options);

Node plainStub(const Node& neighbour);

// The chosen nodes, and a stub for each neighbour. Neighbours whose stubs have the same first line and title share one.
Graph excerpt(const Graph& whole, const std::vector<bool>& isChosen,
              const std::function<Node(const Node&)>& stubFor = plainStub);
std::vector<bool> nodesWithin(const Graph& graph, int first, int last);

Extent extentOf(const analysis::LineText& lines, int first, int last);
std::optional<ArrowKind> kindOf(const analysis::Edge& edge);  // None for an edge that an overview leaves out.

// Which choices of an ON lead to the blocks from `begin` up to `limit`, as in "1,4-6".
std::string choicesOf(const ir::Terminator& end, ir::BlockId begin, ir::BlockId limit);

// The label, or else the line number and any comment that heads the subroutine.
std::string subroutineTitle(const Subject& subject, ir::BlockId entry);

void checkArrowCount(const Graph& graph);
[[noreturn]] void refuseAsTooBig(const Graph& graph, std::string_view why);

}  // namespace typein::graph

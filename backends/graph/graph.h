// A view makes a Graph, and a format writes one out. Text here is plain: each format escapes it in its own way.
#pragma once

#include "ir/core/program.h"

namespace typein::graph {

enum class Shape : std::uint8_t { Code, Data, Comment, Routine, Program, File };

struct Node {
  Shape shape = Shape::Code;
  std::string title;
  std::vector<std::string> rows;
  std::string remark;  // Under the rows.
  int firstLine = ir::kNone;
  int lastLine = ir::kNone;
  int cluster = ir::kNone;
  bool reachable = true;
  bool isStart = false;
  bool isDrawn = true;  // Otherwise it is only in the JSON.
};

enum class ArrowKind : std::uint8_t { Fall, Branch, Goto, Gosub, Return, Loop, Computed, Error, Run, Read, Write, Use };

struct Arrow {
  int from = 0;
  int to = 0;
  ArrowKind kind = ArrowKind::Fall;
  std::string label;
  bool isDrawn = true;
};

struct Graph {
  std::string_view view;
  std::string title;
  std::vector<Node> nodes;
  std::vector<Arrow> arrows;
  std::vector<std::string> clusters;  // Their titles.
};

Graph blocksView(const ir::Program& program);
Graph callsView(const ir::Program& program);
Graph programsView(const std::vector<ir::Program>& programs, std::size_t start, const std::vector<abi::Disk>& disks);

std::string toDot(const Graph& graph);
std::string toMermaid(const Graph& graph);
std::string toJson(const Graph& graph);

}  // namespace typein::graph

// Parse trees, free of ANTLR's types so that one lowering can serve two grammars.
#pragma once

#include "ir/core/source.h"

#include <cstddef>
#include <string_view>
#include <vector>

namespace typein::frontend {

struct Lexeme {
  std::string_view kind;  // A token's name in the grammar. Any other name matches nothing.
  ir::Range range;
};

struct Node {
  std::string_view kind;  // A rule's name or a token's.
  ir::Range range;
  bool complete = true;  // Otherwise the parse failed inside it, and `children` are what came before the fault.
  std::vector<Node> children;

  const Node* find(std::string_view childKind) const {
    for (const Node& child : children)
      if (child.kind == childKind) return &child;
    return nullptr;
  }
};

struct Parsed {
  Node tree;
  std::size_t consumed = 0;   // Lexemes. A rule stops where it can take no more, which need not be the end.
  std::string_view expected;  // After a fault: the one token that would have done, or else the rule that failed.
};

}  // namespace typein::frontend

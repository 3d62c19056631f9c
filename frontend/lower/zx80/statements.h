// Lowers one statement into one block.
#pragma once

#include "frontend/lower/zx80/expressions.h"

namespace typein::frontend::zx80 {

// Until every block exists, a terminator's `next` and its jump's block hold the index of a line, or kNone for no line.
class Statement {
public:
  Statement(ir::Block& block, Names& names, const Text& text);

  void lower(const Node& node);  // Throws a Refusal.
  void empty();
  void refused();

private:
  void letStatement(const Node& node);
  void inputStatement(const Node& node);
  void dimStatement(const Node& node);
  void pokeStatement(const Node& node);
  void printStatement(const Node& node);
  void randomiseStatement(const Node& node);
  void ifStatement(const Node& node);
  void forStatement(const Node& node);
  void nextStatement(const Node& node);
  void gotoStatement(const Node& node);
  void gosubStatement(const Node& node);
  void runStatement(const Node& node);
  void leavingStatement(const Node& node);
  void remStatement(const Node& node);
  void plainStatement(const Node& node);

  void assign(const Node& target, ir::Value value);
  ir::Value optionalNumber(const Node& node);
  ir::Value successor(Text::LineIndex line);
  void goOn(ir::Flow flow = ir::Flow::Fall);
  void jump(ir::Flow constant, ir::Flow computed, ir::Value number, const Node* written);
  void leaveByTrampoline(ir::Flow flow);
  ir::Builder& at(const Node& node);

  ir::Block& block;
  ir::Builder build;
  Names& names;
  const Text& text;
  Expressions expressions;
};

}  // namespace typein::frontend::zx80

// The statements that both dialects have, and the parts of them that each dialect's own statements are made from.
#pragma once

#include "frontend/lower/microsoft/expressions.h"

namespace typein::frontend::microsoft {

// Lowers a `statement` node into the block in hand.
void statement(Lowering& lowering, const Node& node);

std::span<const StatementRule> controlStatements();
std::span<const StatementRule> inputOutputStatements();

// Gives the place that was written.
Place assign(Lowering& lowering, const Node& variable, Cursor& rest, int depth);

// A `lineNumber` node or a NUMBER. The target's block is filled in once every line is known.
ir::Target lineNumber(Lowering& lowering, const Node& node);
void goTo(Lowering& lowering, const Node& line);
// Gives a rejected IF, FOR or ON the flow that its author meant, so that one slip does not mislead the analyses.
// Nothing changes at run time, where the error is pending.
void keepIntendedFlow(Lowering& lowering);

void printList(Lowering& lowering, const Node& node);
void readInto(Lowering& lowering, const Node& variables);
void beginInput(Lowering& lowering, const Node* prompt);
void getInto(Lowering& lowering, const Node& variables);

// SYS and CALL.
void callMachineCode(Lowering& lowering, const Node& node);

}  // namespace typein::frontend::microsoft

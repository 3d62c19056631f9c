// The IR's types and operations.
#pragma once

#include <cstdint>
#include <string_view>

namespace typein::ir {

// Strings and places are 32-bit handles that the runtime gives meaning to. An integer constant may stand for either.
enum class Type : std::uint8_t { Void, Int, Float, String, Place };

enum class Op : std::uint8_t {
#define OP(name, text, signature, function) name,
#include "ir/core/ops.def"
#undef OP
};

// The last operand of a comparison is any sum of these.
enum Relation : std::uint8_t { kGreater = 1, kEqual = 2, kLess = 4 };

struct OpInfo {
  std::string_view text;
  std::string_view signature;  // See ops.def. Empty when the instruction alone knows its types.
  std::string_view function;
};

const OpInfo& infoOf(Op op);
std::string_view nameOf(Type type);
Type typeOfLetter(char letter);

}  // namespace typein::ir

#include "ir/core/op.h"

#include <array>

namespace typein::ir {

static constexpr OpInfo kOps[] = {
#define OP(name, text, signature, function) {text, signature, function},
#include "ir/core/ops.def"
#undef OP
};

const OpInfo& infoOf(Op op) {
  return kOps[static_cast<std::size_t>(op)];
}

std::string_view nameOf(Type type) {
  static constexpr std::array<std::string_view, 5> kNames{"void", "i32", "f40", "string", "place"};
  return kNames.at(static_cast<std::size_t>(type));
}

Type typeOfLetter(char letter) {
  switch (letter) {
  case 'i':
    return Type::Int;
  case 'f':
    return Type::Float;
  case 's':
    return Type::String;
  case 'p':
    return Type::Place;
  default:
    return Type::Void;
  }
}

}  // namespace typein::ir

// BASIC's strings in a kernel. They stay in the machine's heap, and take and free room there just as the ROM's do.
// But a temporary's bytes are copied only if it is kept, and its descriptor lives in registers.
#pragma once

#include "ir/passes/specialise/kernel_builder.h"

namespace typein::passes {

struct Text {
  struct Piece {
    Value address = ir::kNone;
    Value length = ir::kNone;
  };

  std::vector<Piece> pieces;  // Where its bytes are now.
  Value length = ir::kNone;
  Value room = ir::kNone;        // The heap address that a temporary has been given.
  Value descriptor = ir::kNone;  // A variable's.
  // Applesoft loses a temporary on the left of a comparison if a pointer above 32767 went into it, or else a fraction:
  // see microsoft::setAside. This is the pointer, or for a fraction any such number.
  Value hazard = ir::kNone;
};

class Strings {
public:
  explicit Strings(KernelBuilder& build) : build(build) {}

  // Collects garbage if the statement might need it, unless the program could tell that it came early.
  void makeRoomFor(const ir::Block& statement);

  Text load(Value descriptor);
  void store(Value descriptor, const Text& text);
  Text literal(Value offset, Value length);
  Text character(Value code);
  Text digits(Value number);
  Value parse(const Text& text);
  Text concatenate(const Text& left, const Text& right);
  Text substring(ir::Op op, const Text& whole, Value first, Value second);
  Value compare(const Text& left, int relation, const Text& right);
  Value length(const Text& text);
  Value firstCode(const Text& text);

private:
  LocalId heap();
  Value floor();
  Value allocate(Value length);
  void release(const Text& text);
  Value contiguous(const Text& text);
  void copyInto(Value room, const Text& text);

  KernelBuilder& build;
};

}  // namespace typein::passes

// Strings in a routine, for the length of one statement. They take the same room in the heap as the ROM's, but a text
// is copied there only if it is kept, and the heap's pointer moves only when the statement's effects begin.
#pragma once

#include "ir/passes/routine.h"

namespace typein::passes::microsoft {

struct Text {
  struct Piece {
    Value address = kNone;
    Value length = kNone;
  };

  std::vector<Piece> pieces;  // Where its characters are now.
  Value length = kNone;
  Value room = kNone;        // That the ROM would have put it in.
  Value descriptor = kNone;  // Of the variable that it is. Otherwise it is a temporary.
  Value hazard = kNone;      // Above 32767 if Applesoft would compare it wrongly: see setAside in the runtime.
};

class Strings {
public:
  explicit Strings(Routine& routine) : routine(routine), code(routine.code), rom(*routine.program.traits->rom) {}

  void makeRoomFor(const ir::Block& statement);

  Text load(Value descriptor);
  Text loadScalar(ir::VariableId variable, Value place);  // The place is 0 for a variable that does not exist.
  void store(Value descriptor, const Text& text);
  void carryOutStores();

  Text literal(Value offset, Value length);
  Text character(Value byte);
  Text digits(Value number);
  Text concatenate(const Text& left, const Text& right);
  Text substring(ir::Op op, const Text& whole, Value first, Value second);

  Value parse(const Text& text);
  Value compare(const Text& left, int relation, const Text& right);
  Value length(const Text& text);
  Value firstCode(const Text& text);

private:
  Value heap();
  Value floor();
  Value allocate(Value length);
  Text temporary(Text text);
  void release(const Text& text);
  void copyInto(Value room, const Text& text);
  void copyRoughly(Value to, Value from, Value length);
  Value contiguous(const Text& text);

  Routine& routine;
  Code& code;
  const typein::microsoft::Layout& rom;
  Value bottomAtFirst = kNone;
  Value bottom = kNone;
  bool hasRoom = false;  // For all that the statement makes.
  int temporaries = 0;
  std::vector<Value> assignment;  // The arguments of tp_set_string.
};

}  // namespace typein::passes::microsoft

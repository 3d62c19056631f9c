// Reads expressions from memory as the ROM does: to check them, or to work them out.
#pragma once

#include "runtime/machine/zx80/layout.h"
#include "runtime/machine/zx80/memory.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace typein::zx80 {

// A compiled statement that cannot go on after a USR, because the code has moved CH_ADD or rewritten the statement.
struct Handover {
  Address mark = 0;  // Just after the USR's bracket.
  int depth = 0;
  std::vector<Word> held;  // The values that were waiting for the USR's, outermost first.
  Word result = 0;
  std::uint8_t errorNumber = 0;
  Address begin = 0;               // Of the statement.
  std::vector<std::uint8_t> text;  // From there to the mark, as the machine code has left it.
};

// A syntax error does not stop a run: the ROM ends the expression there, with the last value that it worked out.
// A `depth` is the Z80's stack in use; see typein/zx80.h.
class ExpressionReader {
public:
  enum class Mode : std::uint8_t {
    Checking,
    CatchingUp,  // Goes over what compiled code has done, with no effect, and runs from the handover's mark.
    Running,
  };

  struct Value {
    Word bits = 0;  // For a string, its address.
    bool isString = false;
  };

  void start(Address text, Mode newMode);
  Value expression(int depth);
  Word number(int depth);
  void expectEnd();

  Address at = 0;
  std::optional<Address> error;  // Where the first is.
  Handover handover;

protected:
  bool runs() const { return mode == Mode::Running; }

  // The editor's cursor may be anywhere, even inside a name.
  void advance() {
    while (memory[++at] == kCursorMark) {
    }
  }

  // Spaces may stand between tokens, but not inside a name or a number, nor before the bracket of one.
  std::uint8_t next() {
    while (memory[at] == kSpace)
      advance();
    return memory[at];
  }

  bool require(bool condition) {
    if (!condition && !error) error = at;
    return condition;
  }

  bool expect(std::uint8_t token);
  int digits();
  Value bracketed(int depth);
  Value skipVariable();
  void giveUp();  // On an error whose effect on the machine is not known.

  // A value waits here while the next is worked out, so that a handover can supply it.
  void hold(Word value) { held.push_back(value); }
  Word release();

  Mode mode = Mode::Checking;

private:
  Value operation(int abovePriority, int depth);
  Value operand(int depth);
  Value prefixed(std::uint8_t token, int depth);
  Value numberLiteral();
  Value stringLiteral();
  Value named(int depth);
  Value element(Address name, int depth);
  Value call(Function function, int depth);
  Word apply(Function function, Word argument, int depth);
  Word takeOver();
  Value broken();

  std::vector<Word> held;
  bool lastWasString = false;
  bool isBroken = false;  // The expression has met something that is no operand.
};

}  // namespace typein::zx80

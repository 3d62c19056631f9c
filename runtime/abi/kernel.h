// What the runtime must know to enter a kernel, a loop compiled with its variables in registers, and to leave it again.
// Values pass in both directions through tp_slots: see typein/kernel.h.
#pragma once

#include <cstdint>
#include <vector>

namespace typein::abi {

// How a value is held while a kernel runs. Strings stay in the machine's memory, and the kernel gets their address.
enum class Storage : std::uint8_t { Short, Int, Double, Address };

struct KernelScalar {
  std::int32_t name = 0;
  std::uint32_t slot = 0;
  Storage storage = Storage::Int;
  bool read = false;  // Before it is written, so that its value on entry matters.
  bool written = false;
  std::int32_t existsSlot = -1;  // Told whether the variable exists. With none, a written variable has to.
};

struct KernelArray {
  std::int32_t name = 0;
  std::uint32_t copy = 0;  // In tp_application::arrays. There the last subscript runs fastest.
  Storage storage = Storage::Int;
  bool written = false;
  std::uint32_t slot = 0;           // Its address, then the size of each dimension; zeros if it does not exist.
  std::vector<std::int32_t> sizes;  // What the kernel assumes of each dimension, or 0.
  std::int32_t least = INT32_MIN;   // What it assumes of every whole element, and keeps true.
  std::int32_t most = INT32_MAX;
};

// A FOR or GOSUB frame that is not on the machine's stack while the kernel runs.
struct KernelFrame {
  std::uint32_t statement = 0;
  bool isLoop = false;
  std::int32_t name = 0;
  std::uint32_t slot = 0;  // The limit, then the step, as doubles.
};

// A place where the kernel hands back to the plain code, always at the start of a statement.
struct KernelExit {
  std::uint32_t statement = 0;
  std::vector<KernelFrame> frames;   // Outermost first.
  std::int32_t recursionAfter = -1;  // The recursive calls in tp_calls go above this many of the frames.
  bool guessedWrong = false;         // A value was not the small whole number that the kernel took it for.
};

// A DEF that was inlined.
struct KernelFunction {
  std::int32_t name = 0;
  std::uint16_t body = 0;
};

struct Span {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

struct Kernel {
  std::uint32_t function = 0;
  std::vector<KernelScalar> scalars;
  std::vector<KernelArray> arrays;
  std::vector<KernelFunction> functions;
  std::vector<KernelFrame> adopted;     // The loop that it takes from the top of the stack, if any.
  std::vector<std::int32_t> loopNames;  // The kernel's own FORs, which must not find older frames to drop.
  std::vector<KernelExit> exits;
  std::vector<std::vector<KernelFrame>> recursions;  // The frames that each entry of tp_calls stands for.
  std::vector<Span> text;                            // Program text that must be unchanged.
  std::vector<Span> plainMemory;                     // Addresses that must be RAM which BASIC is not using.
  std::uint32_t stackDepth = 0;
  bool usesStrings = false;
  bool usesRandom = false;
  bool testsPages = false;
  std::int32_t fallback = -1;  // A kernel for the same loop that guesses less.
};

}  // namespace typein::abi

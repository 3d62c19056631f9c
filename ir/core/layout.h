// How a module is cut into native functions, and the manifest that describes them to the runtime. Back ends share this.
#pragma once

#include "ir/core/program.h"

#include <string>
#include <vector>

namespace typein::ir {

struct Function {
  enum class Kind : std::uint8_t { Region, Thunk, Kernel };

  Kind kind = Kind::Region;
  std::string name;  // A C identifier.
  const Program* program = nullptr;
  std::int32_t first = 0;  // The first block of a region, or the index of the thunk or kernel.
  std::int32_t end = 0;    // The block after a region.
};

struct Layout {
  std::vector<Function> functions;  // In the order of tp_application::functions.
  abi::Bytes manifest;
};

// With `forDebugger`, each program is one region.
Layout layOut(const Module& module, bool forDebugger = false);

}  // namespace typein::ir

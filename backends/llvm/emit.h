// From our IR to LLVM's.
#pragma once

#include "backends/llvm/compile.h"
#include "ir/core/layout.h"

#include <memory>
#include <vector>

namespace llvm {
class LLVMContext;
class Module;
}  // namespace llvm

namespace typein::backend {

// The share of a module that goes into one object file.
struct Part {
  std::vector<const ir::Function*> functions;
  bool hasTables = false;  // And `main`.
  bool hasKernels = false;
};

std::unique_ptr<llvm::Module> emitPart(llvm::LLVMContext& context, const ir::Module& module, const ir::Layout& layout,
                                       const Part& part, const NativeOptions& options);

}  // namespace typein::backend

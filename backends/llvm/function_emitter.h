// Emits the body of one function: a region of statements, a thunk or a kernel.
#pragma once

#include "ir/core/layout.h"

#include <llvm/IR/IRBuilder.h>
#include <map>

namespace typein::backend {

class DebugInfo;

class FunctionEmitter {
public:
  FunctionEmitter(const ir::Module& module, const ir::Function& source, llvm::Function& function, DebugInfo* debug);
  void emit();

  static llvm::GlobalVariable* arrayGlobal(llvm::Module& target, const ir::Module& module, std::size_t index);

private:
  void emitRegion();
  llvm::Value* settleInsteadOfLeaving();
  void locate(const ir::Block* block);
  void emitThunk();
  void emitKernel();

  void emitInstructions(const ir::Block& block);
  void emitTerminator(const ir::Block& block);
  llvm::Value* emitInstruction(const ir::Instruction& instruction);
  llvm::Value* emitCall(const ir::Instruction& instruction);
  llvm::Value* call(llvm::StringRef name, llvm::Type* result, llvm::ArrayRef<llvm::Value*> arguments,
                    int fixedCount = -1);
  llvm::BasicBlock* destination(ir::BlockId block);
  llvm::BasicBlock* newBlock(const llvm::Twine& name = "");
  llvm::Type* typeOf(ir::Type type);

  // Kernels only.
  llvm::Value* emitMachineInstruction(const ir::Instruction& instruction);
  llvm::Value* checked(llvm::Intrinsic::ID operation, llvm::Value* left, llvm::Value* right);
  llvm::Value* floorDivide(llvm::Value* left, llvm::Value* right);
  llvm::Value* slot(std::int32_t index);
  llvm::Value* element(const ir::Instruction& instruction);
  void guard(llvm::Value* condition);
  llvm::BasicBlock* exitBlock();

  const ir::Module& module;
  const ir::Function& source;
  const ir::Program& program;
  llvm::Function& function;
  DebugInfo* debug;  // Or null.
  llvm::IRBuilder<> builder;
  std::map<ir::BlockId, llvm::BasicBlock*> blocks;
  std::vector<llvm::Value*> values;  // Of the block in hand.
  llvm::BasicBlock* leave = nullptr;

  const ir::Kernel* kernel = nullptr;
  std::vector<llvm::Value*> locals;
  llvm::Value* cycles = nullptr;
  std::int32_t exit = ir::kNone;  // Of the instruction in hand.
  std::map<std::int32_t, llvm::BasicBlock*> exits;
};

}  // namespace typein::backend

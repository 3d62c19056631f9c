#include "backends/llvm/function_emitter.h"

#include "backends/llvm/debug_info.h"
#include "ir/core/flow.h"
#include "typein/microsoft.h"

#include <llvm/IR/Module.h>

namespace typein::backend {

FunctionEmitter::FunctionEmitter(const ir::Module& module, const ir::Function& source, llvm::Function& function,
                                 DebugInfo* debug)
    : module(module), source(source), program(*source.program), function(function), debug(debug),
      builder(function.getContext()) {}

void FunctionEmitter::emit() {
  builder.SetInsertPoint(newBlock("entry"));
  switch (source.kind) {
  case ir::Function::Kind::Region:
    return emitRegion();
  case ir::Function::Kind::Thunk:
    return emitThunk();
  case ir::Function::Kind::Kernel:
    return emitKernel();
  }
}

void FunctionEmitter::emitRegion() {
  llvm::BasicBlock* done = newBlock("leave");
  llvm::IRBuilder<>(done).CreateRet(builder.getInt32(0));
  leave = done;
  llvm::SwitchInst* entry = builder.CreateSwitch(debug ? settleInsteadOfLeaving() : function.getArg(0), done);
  for (ir::BlockId id = source.first; id < source.end; ++id) {
    blocks[id] = newBlock("line" + llvm::Twine(program.blocks[id].line) + ".");
    entry->addCase(builder.getInt32(id), blocks[id]);
  }
  for (ir::BlockId id = source.first; id < source.end; ++id) {
    builder.SetInsertPoint(blocks[id]);
    locate(nullptr);
    llvm::BasicBlock* body = newBlock();
    body->moveAfter(blocks[id]);
    builder.CreateCondBr(builder.CreateIsNotNull(call("tp_begin", builder.getInt32Ty(), {builder.getInt32(id)})), leave,
                         body);
    builder.SetInsertPoint(body);
    if (debug) builder.CreateCall(debug->refresher());
    locate(&program.blocks[id]);
    emitInstructions(program.blocks[id]);
    emitTerminator(program.blocks[id]);
  }
}

// Gives the statement to go to, first and after each event.
llvm::Value* FunctionEmitter::settleInsteadOfLeaving() {
  debug->describe(function, program);
  locate(nullptr);
  llvm::BasicBlock* entry = builder.GetInsertBlock();
  llvm::BasicBlock* dispatch = newBlock("dispatch");
  builder.CreateBr(dispatch);
  leave = newBlock("settle");
  builder.SetInsertPoint(leave);
  llvm::Value* next = call("tp_settle", builder.getInt32Ty(), {});
  builder.CreateBr(dispatch);
  builder.SetInsertPoint(dispatch);
  llvm::PHINode* statement = builder.CreatePHI(builder.getInt32Ty(), 2);
  statement->addIncoming(function.getArg(0), entry);
  statement->addIncoming(next, leave);
  return statement;
}

void FunctionEmitter::locate(const ir::Block* block) {
  if (!debug) return;
  builder.SetCurrentDebugLocation(DebugInfo::locate(function, program, block));
  // A REM has no other code for a breakpoint to be put on.
  if (block && block->instructions.empty()) builder.CreateCall(debug->refresher());
}

void FunctionEmitter::emitThunk() {
  emitInstructions(program.thunks[source.first].body);
  builder.CreateRet(builder.getInt32(0));
}

void FunctionEmitter::emitInstructions(const ir::Block& block) {
  values.clear();
  for (const ir::Instruction& instruction : block.instructions)
    values.push_back(emitInstruction(instruction));
}

llvm::Value* FunctionEmitter::emitInstruction(const ir::Instruction& instruction) {
  if (instruction.op == ir::Op::ConstInt) return builder.getInt32(static_cast<std::int32_t>(instruction.constant));
  if (instruction.op == ir::Op::ConstFloat) return llvm::ConstantFP::get(builder.getDoubleTy(), instruction.constant);
  return instruction.callee.empty() ? emitMachineInstruction(instruction) : emitCall(instruction);
}

llvm::Value* FunctionEmitter::emitCall(const ir::Instruction& instruction) {
  llvm::SmallVector<llvm::Value*> arguments;
  if (instruction.variable != ir::kNone)
    arguments.push_back(builder.getInt32(program.variables[instruction.variable].key));
  int fixedCount = -1;
  if (ir::infoOf(instruction.op).signature.ends_with('*')) {
    arguments.push_back(builder.getInt32(instruction.operands.size()));
    fixedCount = static_cast<int>(arguments.size());
  }
  for (const ir::Value operand : instruction.operands)
    arguments.push_back(values[operand]);
  return call(instruction.callee, typeOf(instruction.type), arguments, fixedCount);
}

llvm::Value* FunctionEmitter::call(llvm::StringRef name, llvm::Type* result, llvm::ArrayRef<llvm::Value*> arguments,
                                   int fixedCount) {
  llvm::Function* callee = function.getParent()->getFunction(name);
  if (!callee) {
    llvm::SmallVector<llvm::Type*> parameters;
    for (llvm::Value* argument : fixedCount < 0 ? arguments : arguments.take_front(fixedCount))
      parameters.push_back(argument->getType());
    callee = llvm::Function::Create(llvm::FunctionType::get(result, parameters, fixedCount >= 0),
                                    llvm::Function::ExternalLinkage, name, function.getParent());
    callee->setDoesNotThrow();
    callee->setDSOLocal(true);
  }
  llvm::CallInst* made = builder.CreateCall(callee, arguments);
  made->setCallingConv(callee->getCallingConv());
  return made;
}

void FunctionEmitter::emitTerminator(const ir::Block& block) {
  const ir::Terminator& terminator = block.terminator;
  switch (ir::transferOf(terminator.flow)) {
  case ir::Transfer::Next:
    builder.CreateBr(destination(terminator.next));
    break;
  case ir::Transfer::Target:
    builder.CreateBr(destination(terminator.targets.front().block));
    break;
  case ir::Transfer::Branch:
    builder.CreateCondBr(builder.CreateIsNotNull(values[terminator.value]),
                         destination(terminator.targets.front().block), destination(terminator.next));
    break;
  case ir::Transfer::Choice: {
    llvm::SwitchInst* choice = builder.CreateSwitch(values[terminator.value], destination(terminator.next));
    for (std::size_t i = 0; i < terminator.targets.size(); ++i)
      choice->addCase(builder.getInt32(i + 1), destination(terminator.targets[i].block));
    break;
  }
  case ir::Transfer::Leave:
    builder.CreateBr(kernel ? exitBlock() : leave);
    break;
  }
}

// A statement of another region is reached through the trampoline.
llvm::BasicBlock* FunctionEmitter::destination(ir::BlockId block) {
  llvm::BasicBlock*& found = blocks[block];
  if (found) return found;
  const llvm::IRBuilderBase::InsertPointGuard back(builder);
  found = newBlock();
  builder.SetInsertPoint(found);
  if (block == ir::kNone) call("tp_fail", builder.getVoidTy(), {builder.getInt32(TP_UNDEFINED_LINE)});
  if (debug)
    builder.CreateBr(leave);
  else
    builder.CreateRet(builder.getInt32(block));
  return found;
}

llvm::BasicBlock* FunctionEmitter::newBlock(const llvm::Twine& name) {
  return llvm::BasicBlock::Create(function.getContext(), name, &function);
}

llvm::Type* FunctionEmitter::typeOf(ir::Type type) {
  if (type == ir::Type::Void) return builder.getVoidTy();
  return type == ir::Type::Float ? builder.getDoubleTy() : builder.getInt32Ty();
}

}  // namespace typein::backend

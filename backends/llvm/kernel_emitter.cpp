// The part of FunctionEmitter that only kernels need.
#include "backends/llvm/function_emitter.h"
#include "typein/kernel.h"

#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>

namespace typein::backend {

using ir::Op;

static llvm::CmpInst::Predicate predicateOf(llvm::Value* relation) {
  switch (llvm::cast<llvm::ConstantInt>(relation)->getZExtValue()) {
  case ir::kGreater:
    return llvm::CmpInst::ICMP_SGT;
  case ir::kGreater | ir::kEqual:
    return llvm::CmpInst::ICMP_SGE;
  case ir::kLess:
    return llvm::CmpInst::ICMP_SLT;
  case ir::kLess | ir::kEqual:
    return llvm::CmpInst::ICMP_SLE;
  case ir::kEqual:
    return llvm::CmpInst::ICMP_EQ;
  default:
    return llvm::CmpInst::ICMP_NE;
  }
}

llvm::GlobalVariable* FunctionEmitter::arrayGlobal(llvm::Module& target, const ir::Module& module, std::size_t index) {
  const ir::NativeArray& array = module.arrays[index];
  llvm::IRBuilder<> types(target.getContext());
  llvm::Type* whole = array.storage == abi::Storage::Short ? types.getInt16Ty() : types.getInt32Ty();
  llvm::Type* element = array.storage == abi::Storage::Double ? types.getDoubleTy() : whole;
  auto* global = llvm::cast<llvm::GlobalVariable>(
      target.getOrInsertGlobal("array" + std::to_string(index), llvm::ArrayType::get(element, array.capacity)));
  global->setDSOLocal(true);
  global->setAlignment(llvm::Align(TP_ARRAY_ALIGNMENT));
  return global;
}

void FunctionEmitter::emitKernel() {
  kernel = &program.kernels[source.first];
  for (const ir::Local& local : kernel->locals) {
    llvm::Type* type = typeOf(local.type);
    locals.push_back(builder.CreateAlloca(type, nullptr, local.name));
    llvm::Value* first = llvm::Constant::getNullValue(type);
    builder.CreateStore(local.slot == ir::kNone ? first : builder.CreateLoad(type, slot(local.slot)), locals.back());
  }
  cycles = builder.CreateAlloca(builder.getInt64Ty(), nullptr, "cycles");
  builder.CreateStore(builder.CreateLoad(builder.getInt64Ty(), slot(TP_CYCLES_SLOT)), cycles);

  for (ir::BlockId id = 0; id < std::ssize(kernel->blocks); ++id)
    blocks[id] = newBlock("line" + llvm::Twine(kernel->blocks[id].line) + ".");
  builder.CreateBr(blocks[0]);
  for (ir::BlockId id = 0; id < std::ssize(kernel->blocks); ++id) {
    const ir::Block& block = kernel->blocks[id];
    builder.SetInsertPoint(blocks[id]);
    emitInstructions(block);
    // A statement that leaves by a guard is run again outside, and is counted there.
    if (block.tick != 0) {
      llvm::Value* before = builder.CreateLoad(builder.getInt64Ty(), cycles);
      builder.CreateStore(builder.CreateAdd(before, builder.getInt64(block.tick)), cycles);
    }
    exit = block.exit;
    emitTerminator(block);
  }
}

llvm::Value* FunctionEmitter::emitMachineInstruction(const ir::Instruction& instruction) {
  const auto operand = [&](std::size_t i) { return values[instruction.operands[i]]; };
  const auto widen = [&](llvm::Value* value) { return builder.CreateZExt(value, builder.getInt32Ty()); };
  exit = instruction.index;
  switch (instruction.op) {
  case Op::GetLocal:
    return builder.CreateLoad(typeOf(instruction.type), locals[instruction.index]);
  case Op::SetLocal:
    if (const ir::Local& local = kernel->locals[instruction.index];
        local.keptInSlot && instruction.access == ir::Access::Write)
      builder.CreateStore(local.type == ir::Type::Int ? builder.CreateZExt(operand(0), builder.getInt64Ty())
                                                      : operand(0),
                          slot(local.slot));
    return builder.CreateStore(operand(0), locals[instruction.index]);
  case Op::LoadArray: {
    auto* address = llvm::cast<llvm::GEPOperator>(element(instruction));
    return builder.CreateSExtOrBitCast(builder.CreateLoad(address->getResultElementType(), address),
                                       typeOf(instruction.type));
  }
  case Op::StoreArray: {
    auto* address = llvm::cast<llvm::GEPOperator>(element(instruction));
    return builder.CreateStore(builder.CreateTruncOrBitCast(operand(1), address->getResultElementType()), address);
  }
  case Op::Guard:
    guard(builder.CreateIsNotNull(operand(0)));
    return nullptr;
  case Op::Poll:
    guard(builder.CreateICmpULT(builder.CreateLoad(builder.getInt64Ty(), cycles),
                                builder.CreateLoad(builder.getInt64Ty(), slot(TP_DEADLINE_SLOT))));
    return nullptr;
  case Op::IntAdd:
    return builder.CreateNSWAdd(operand(0), operand(1));
  case Op::IntSubtract:
    return builder.CreateNSWSub(operand(0), operand(1));
  case Op::IntMultiply:
    return builder.CreateNSWMul(operand(0), operand(1));
  case Op::CheckedAdd:
    return checked(llvm::Intrinsic::sadd_with_overflow, operand(0), operand(1));
  case Op::CheckedSubtract:
    return checked(llvm::Intrinsic::ssub_with_overflow, operand(0), operand(1));
  case Op::CheckedMultiply:
    return checked(llvm::Intrinsic::smul_with_overflow, operand(0), operand(1));
  case Op::IntDivide:
    return builder.CreateUDiv(operand(0), operand(1));
  case Op::FloorDivide:
    return floorDivide(operand(0), operand(1));
  case Op::IntAnd:
    return builder.CreateAnd(operand(0), operand(1));
  case Op::IntOr:
    return builder.CreateOr(operand(0), operand(1));
  case Op::IntCompare:
    return widen(builder.CreateICmp(predicateOf(operand(2)), operand(0), operand(1)));
  case Op::InRange:
    return widen(
        builder.CreateICmpULE(builder.CreateSub(operand(0), operand(1)), builder.CreateSub(operand(2), operand(1))));
  case Op::Select:
    return builder.CreateSelect(builder.CreateIsNotNull(operand(0)), operand(1), operand(2));
  case Op::IntToFloat:
    return builder.CreateSIToFP(operand(0), builder.getDoubleTy());
  default:
    llvm_unreachable("every other operation has a runtime function");
  }
}

llvm::Value* FunctionEmitter::checked(llvm::Intrinsic::ID operation, llvm::Value* left, llvm::Value* right) {
  llvm::Value* pair = builder.CreateBinaryIntrinsic(operation, left, right);
  guard(builder.CreateNot(builder.CreateExtractValue(pair, 1)));
  return builder.CreateExtractValue(pair, 0);
}

// The divisor is positive. Complementing a negative dividend, and then the quotient, rounds down.
llvm::Value* FunctionEmitter::floorDivide(llvm::Value* left, llvm::Value* right) {
  llvm::Value* sign = builder.CreateAShr(left, 31);
  return builder.CreateXor(builder.CreateUDiv(builder.CreateXor(left, sign), right), sign);
}

llvm::Value* FunctionEmitter::slot(std::int32_t index) {
  llvm::Type* type = llvm::ArrayType::get(builder.getInt64Ty(), TP_SLOTS);
  auto* slots = llvm::cast<llvm::GlobalVariable>(function.getParent()->getOrInsertGlobal("tp_slots", type));
  slots->setDSOLocal(true);
  return builder.CreateConstInBoundsGEP2_32(type, slots, 0, index);
}

llvm::Value* FunctionEmitter::element(const ir::Instruction& instruction) {
  llvm::GlobalVariable* array = arrayGlobal(*function.getParent(), module, instruction.index);
  llvm::Value* index = builder.CreateZExt(values[instruction.operands[0]], builder.getInt64Ty(), "", true);
  // Inserted as it is: folding would lose the element's type.
  return builder.Insert(
      llvm::GetElementPtrInst::CreateInBounds(array->getValueType()->getArrayElementType(), array, {index}));
}

void FunctionEmitter::guard(llvm::Value* condition) {
  llvm::BasicBlock* passed = newBlock();
  passed->moveAfter(builder.GetInsertBlock());
  builder.CreateCondBr(condition, passed, exitBlock(),
                       llvm::MDBuilder(builder.getContext()).createLikelyBranchWeights());
  builder.SetInsertPoint(passed);
}

llvm::BasicBlock* FunctionEmitter::exitBlock() {
  llvm::BasicBlock*& block = exits[exit];
  if (block) return block;
  const llvm::IRBuilderBase::InsertPointGuard back(builder);
  block = newBlock("exit");
  builder.SetInsertPoint(block);
  builder.CreateStore(builder.CreateLoad(builder.getInt64Ty(), cycles), slot(TP_CYCLES_SLOT));
  builder.CreateRet(builder.getInt32(exit));
  return block;
}

}  // namespace typein::backend

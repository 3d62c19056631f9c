#include "backends/llvm/emit.h"

#include "backends/llvm/cycles.h"
#include "backends/llvm/debug_info.h"
#include "backends/llvm/function_emitter.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Module.h>

namespace typein::backend {
namespace {

using native::Effort;

constexpr unsigned kLargestQuicklyInlined = 6;

alignas(std::uint32_t) constexpr unsigned char kInlinedBitcode[] = {
#include "inlined.bc.inc"
};

// A module that holds the runtime's inlined pieces, ready for routines to call.
std::unique_ptr<llvm::Module> inlinedRuntime(llvm::LLVMContext& context, Effort effort) {
  const llvm::StringRef bytes(reinterpret_cast<const char*>(kInlinedBitcode), sizeof kInlinedBitcode);
  std::unique_ptr<llvm::Module> module = llvm::cantFail(llvm::parseBitcodeFile({bytes, "inlined"}, context));
  if (llvm::GlobalVariable* used = module->getNamedGlobal("llvm.compiler.used")) used->eraseFromParent();
  for (llvm::GlobalVariable& global : module->globals())
    global.setDSOLocal(true);
  for (llvm::Function& function : *module) {
    for (const char* attribute : {"target-cpu", "target-features", "tune-cpu"})
      function.removeFnAttr(attribute);
    const bool isWorthIt =
        effort == Effort::Full ? !countsCycles(function) : function.getInstructionCount() <= kLargestQuicklyInlined;
    if (isWorthIt && !function.isDeclaration() && !function.hasFnAttribute(llvm::Attribute::NoInline))
      function.addFnAttr(llvm::Attribute::AlwaysInline);
  }
  return module;
}

llvm::Function& declare(llvm::Module& target, const std::string& name) {
  llvm::Type* integer = llvm::Type::getInt32Ty(target.getContext());
  auto& function = *llvm::cast<llvm::Function>(target.getOrInsertFunction(name, integer, integer).getCallee());
  function.setDSOLocal(true);
  function.setDoesNotThrow();
  return function;
}

llvm::Constant* constantGlobal(llvm::Module& target, llvm::Constant* value, const char* name) {
  return new llvm::GlobalVariable(target, value->getType(), true, llvm::GlobalValue::PrivateLinkage, value, name);
}

llvm::Constant* pointerTable(llvm::Module& target, const std::vector<llvm::Constant*>& pointers, const char* name) {
  auto* type = llvm::ArrayType::get(llvm::PointerType::getUnqual(target.getContext()), pointers.size());
  return constantGlobal(target, llvm::ConstantArray::get(type, pointers), name);
}

// The tp_application.
llvm::Constant* emitTables(llvm::Module& target, const native::Module& module) {
  llvm::LLVMContext& context = target.getContext();
  std::vector<llvm::Constant*> functions;
  functions.reserve(module.functions.size());
  for (const native::Function& function : module.functions)
    functions.push_back(&declare(target, function.name));
  std::vector<llvm::Constant*> arrays;
  for (native::TableId table = 0; table < std::ssize(module.tables); ++table) {
    if (!module.tables[table].isOwn) continue;
    llvm::GlobalVariable* array = globalFor(target, module, table);
    array->setInitializer(llvm::Constant::getNullValue(array->getValueType()));
    arrays.push_back(array);
  }
  llvm::Constant* application = llvm::ConstantStruct::getAnon(
      {constantGlobal(target, llvm::ConstantDataArray::get(context, module.manifest), "manifest"),
       llvm::ConstantInt::get(llvm::Type::getInt32Ty(context), module.manifest.size()),
       pointerTable(target, functions, "functions"), pointerTable(target, arrays, "arrays")});
  return constantGlobal(target, application, "application");
}

void emitMain(llvm::Module& target, llvm::Constant* application) {
  llvm::IRBuilder<> builder(target.getContext());
  llvm::Type* integer = builder.getInt32Ty();
  llvm::Type* pointer = builder.getPtrTy();
  auto* main = llvm::cast<llvm::Function>(target.getOrInsertFunction("main", integer, integer, pointer).getCallee());
  builder.SetInsertPoint(llvm::BasicBlock::Create(target.getContext(), "entry", main));
  const llvm::FunctionCallee start = target.getOrInsertFunction("tp_main", integer, pointer, integer, pointer);
  builder.CreateRet(builder.CreateCall(start, {application, main->getArg(0), main->getArg(1)}));
}

// The callee may be in another part, so a small one is copied to where it can be inlined.
llvm::Function* calleeFor(llvm::Module& target, const native::Module& module, native::FunctionId id, Effort effort) {
  const native::Function& source = module.functions[id];
  if (!source.isSmallLeaf || effort != Effort::Full) return &declare(target, source.name);
  llvm::Function& copy = declare(target, source.name + ".inlined");
  if (!copy.isDeclaration()) return &copy;
  copy.setLinkage(llvm::Function::InternalLinkage);
  copy.addFnAttr(llvm::Attribute::AlwaysInline);
  const auto find = [&](native::FunctionId fallback) { return &declare(target, module.functions[fallback].name); };
  emitFunction(module, source, copy, find, nullptr);
  return &copy;
}

}  // namespace

std::unique_ptr<llvm::Module> emitPart(llvm::LLVMContext& context, const native::Module& module, const Part& part,
                                       const NativeOptions& options) {
  auto target =
      part.effort == Effort::Plain ? std::make_unique<llvm::Module>("", context) : inlinedRuntime(context, part.effort);
  target->setModuleIdentifier(module.source->title);
  target->setSourceFileName(module.source->title);
  const auto debug = options.debug ? std::make_unique<DebugInfo>(*target, *module.source) : nullptr;
  for (const native::FunctionId id : part.functions) {
    const native::Function& source = module.functions[id];
    llvm::Function& function = declare(*target, source.name);
    function.addFnAttr(llvm::Attribute::NoInline);
    if (source.effort != Effort::Full) function.addFnAttr(llvm::Attribute::OptimizeNone);
    const auto find = [&](native::FunctionId callee) { return calleeFor(*target, module, callee, source.effort); };
    const bool hasNoSteps = std::ranges::none_of(source.blocks, &native::Block::isStep);
    emitFunction(module, source, function, find, hasNoSteps ? nullptr : debug.get());
  }
  if (debug) debug->finish();
  if (part.hasTables) emitMain(*target, emitTables(*target, module));
  return target;
}

}  // namespace typein::backend

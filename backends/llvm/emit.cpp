#include "backends/llvm/emit.h"

#include "backends/llvm/debug_info.h"
#include "backends/llvm/function_emitter.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Module.h>

namespace typein::backend {
namespace {

alignas(std::uint32_t) constexpr unsigned char kInlinedBitcode[] = {
#include "inlined.bc.inc"
};

// A module that holds the runtime's inlined pieces, ready for kernels to call.
std::unique_ptr<llvm::Module> inlinedRuntime(llvm::LLVMContext& context) {
  const llvm::StringRef bytes(reinterpret_cast<const char*>(kInlinedBitcode), sizeof kInlinedBitcode);
  std::unique_ptr<llvm::Module> module = llvm::cantFail(llvm::parseBitcodeFile({bytes, "inlined"}, context));
  if (llvm::GlobalVariable* used = module->getNamedGlobal("llvm.compiler.used")) used->eraseFromParent();
  for (llvm::GlobalVariable& global : module->globals())
    global.setDSOLocal(true);
  for (llvm::Function& function : *module) {
    for (const char* attribute : {"target-cpu", "target-features", "tune-cpu"})
      function.removeFnAttr(attribute);
    if (!function.isDeclaration() && !function.hasFnAttribute(llvm::Attribute::NoInline))
      function.addFnAttr(llvm::Attribute::AlwaysInline);
  }
  return module;
}

llvm::Function& declare(llvm::Module& target, const ir::Function& source) {
  llvm::Type* integer = llvm::Type::getInt32Ty(target.getContext());
  auto& function = *llvm::cast<llvm::Function>(target.getOrInsertFunction(source.name, integer, integer).getCallee());
  function.setDSOLocal(true);
  function.setDoesNotThrow();
  return function;
}

// Such a kernel seldom runs, so it is not worth the time that unrolling and vectorising take.
bool isFallback(const ir::Function& function) {
  const auto fallsBackToIt = [&](const ir::Kernel& kernel) { return kernel.contract.fallback == function.first; };
  return function.kind == ir::Function::Kind::Kernel && std::ranges::any_of(function.program->kernels, fallsBackToIt);
}

llvm::Constant* constantGlobal(llvm::Module& target, llvm::Constant* value, const char* name) {
  return new llvm::GlobalVariable(target, value->getType(), true, llvm::GlobalValue::PrivateLinkage, value, name);
}

llvm::Constant* pointerTable(llvm::Module& target, const std::vector<llvm::Constant*>& pointers, const char* name) {
  auto* type = llvm::ArrayType::get(llvm::PointerType::getUnqual(target.getContext()), pointers.size());
  return constantGlobal(target, llvm::ConstantArray::get(type, pointers), name);
}

// The tp_application.
llvm::Constant* emitTables(llvm::Module& target, const ir::Module& module, const ir::Layout& layout) {
  llvm::LLVMContext& context = target.getContext();
  std::vector<llvm::Constant*> functions;
  functions.reserve(layout.functions.size());
  for (const ir::Function& function : layout.functions)
    functions.push_back(&declare(target, function));
  std::vector<llvm::Constant*> arrays;
  for (std::size_t i = 0; i < module.arrays.size(); ++i) {
    llvm::GlobalVariable* array = FunctionEmitter::arrayGlobal(target, module, i);
    array->setInitializer(llvm::Constant::getNullValue(array->getValueType()));
    arrays.push_back(array);
  }
  llvm::Constant* application = llvm::ConstantStruct::getAnon(
      {constantGlobal(target, llvm::ConstantDataArray::get(context, layout.manifest), "manifest"),
       llvm::ConstantInt::get(llvm::Type::getInt32Ty(context), layout.manifest.size()),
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

}  // namespace

std::unique_ptr<llvm::Module> emitPart(llvm::LLVMContext& context, const ir::Module& module, const ir::Layout& layout,
                                       const Part& part, const NativeOptions& options) {
  auto target = part.hasKernels ? inlinedRuntime(context) : std::make_unique<llvm::Module>("", context);
  target->setModuleIdentifier(module.title);
  target->setSourceFileName(module.title);
  const auto debug = options.debug ? std::make_unique<DebugInfo>(*target, module) : nullptr;
  for (const ir::Function* source : part.functions) {
    llvm::Function& function = declare(*target, *source);
    // A region is a row of calls, which no optimiser can improve.
    if (source->kind != ir::Function::Kind::Kernel) {
      function.addFnAttr(llvm::Attribute::OptimizeNone);
      function.addFnAttr(llvm::Attribute::NoInline);
    }
    if (isFallback(*source)) function.addFnAttr(llvm::Attribute::OptimizeForSize);
    FunctionEmitter(module, *source, function, debug.get()).emit();
  }
  if (debug) debug->finish();
  if (part.hasTables) emitMain(*target, emitTables(*target, module, layout));
  return target;
}

}  // namespace typein::backend

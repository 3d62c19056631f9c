#include "backends/llvm/compile.h"

#include "backends/llvm/emit.h"
#include "backends/llvm/optimise.h"

#include <future>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/TargetParser/Host.h>

namespace typein::backend {
namespace {

// An object for our own link is at a fixed address, which saves a kernel a register for each array.
enum class Product : std::uint8_t { FixedObject, Object, Text };

// Kernels are nearly all of the work, so they are shared among this many threads. It is fixed so that the same input
// gives the same executable on any computer.
constexpr std::size_t kKernelParts = 2;

const llvm::Target& nativeTarget() {
  static const llvm::Target* const target = [] {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    std::string why;
    const llvm::Target* found = llvm::TargetRegistry::lookupTarget(llvm::sys::getProcessTriple(), why);
    if (!found) throw std::runtime_error(why);
    return found;
  }();
  return *target;
}

// For any processor of this architecture, since people pass their games on. Unnamed, an x86 is tuned as a Pentium.
std::unique_ptr<llvm::TargetMachine> targetMachine(bool optimises, llvm::Reloc::Model addressing) {
  const llvm::Triple triple(llvm::sys::getProcessTriple());
  const llvm::CodeGenOptLevel level = optimises ? llvm::CodeGenOptLevel::Default : llvm::CodeGenOptLevel::None;
  const char* processor = triple.getArch() == llvm::Triple::x86_64 ? "x86-64" : "generic";
  return std::unique_ptr<llvm::TargetMachine>(
      nativeTarget().createTargetMachine(triple.str(), processor, "", {}, addressing, std::nullopt, level));
}

std::string compilePart(const ir::Module& module, const ir::Layout& layout, const Part& part,
                        const NativeOptions& options, Product product) {
  llvm::LLVMContext context;
  const llvm::Reloc::Model addressing = product == Product::FixedObject ? llvm::Reloc::Static : llvm::Reloc::PIC_;
  const std::unique_ptr<llvm::TargetMachine> machine = targetMachine(part.hasKernels, addressing);
  const std::unique_ptr<llvm::Module> target = emitPart(context, module, layout, part, options);
  target->setTargetTriple(machine->getTargetTriple().str());
  target->setDataLayout(machine->createDataLayout());

  llvm::SmallString<0> bytes;
  llvm::raw_svector_ostream stream(bytes);
  if (llvm::verifyModule(*target, &stream)) throw std::logic_error("bad LLVM IR: " + std::string(bytes));
  if (part.hasKernels) optimise(*target, *machine);
  if (product == Product::Text) {
    target->print(stream, nullptr);
  } else {
    llvm::legacy::PassManager passes;
    machine->addPassesToEmitFile(passes, stream, nullptr, llvm::CodeGenFileType::ObjectFile);
    passes.run(*target);
  }
  return std::string(bytes);
}

std::string compileWhole(const ir::Module& module, const NativeOptions& options, Product product) {
  const ir::Layout layout = ir::layOut(module, options.debug);
  Part whole{.hasTables = true};
  for (const ir::Function& function : layout.functions) {
    whole.functions.push_back(&function);
    whole.hasKernels = whole.hasKernels || function.kind == ir::Function::Kind::Kernel;
  }
  return compilePart(module, layout, whole, options, product);
}

// The plain code first, then the kernels in shares of about equal size.
std::vector<Part> divide(const ir::Layout& layout) {
  std::vector<Part> parts(1 + kKernelParts);
  parts.front().hasTables = true;
  std::array<std::size_t, kKernelParts> sizes{};
  for (const ir::Function& function : layout.functions) {
    if (function.kind != ir::Function::Kind::Kernel) {
      parts.front().functions.push_back(&function);
      continue;
    }
    const std::size_t smallest = std::ranges::min_element(sizes) - sizes.begin();
    sizes[smallest] += function.program->kernels[function.first].blocks.size();
    parts[1 + smallest].functions.push_back(&function);
    parts[1 + smallest].hasKernels = true;
  }
  std::erase_if(parts, [](const Part& part) { return part.functions.empty(); });
  return parts;
}

}  // namespace

std::vector<std::string> compileObjects(const ir::Module& module, const NativeOptions& options) {
  const ir::Layout layout = ir::layOut(module, options.debug);
  const std::vector<Part> parts = divide(layout);
  std::vector<std::future<std::string>> jobs;
  jobs.reserve(parts.size());
  for (const Part& part : parts)
    jobs.push_back(std::async(std::launch::async,
                              [&] { return compilePart(module, layout, part, options, Product::FixedObject); }));
  std::vector<std::string> objects;
  objects.reserve(jobs.size());
  for (std::future<std::string>& job : jobs)
    objects.push_back(job.get());
  return objects;
}

std::string compileObject(const ir::Module& module, const NativeOptions& options) {
  return compileWhole(module, options, Product::Object);
}

std::string compileLlvmText(const ir::Module& module, const NativeOptions& options) {
  return compileWhole(module, options, Product::Text);
}

}  // namespace typein::backend

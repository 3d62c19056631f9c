#include "backends/llvm/compile.h"

#include "backends/llvm/emit.h"
#include "backends/llvm/optimise.h"

#include <array>
#include <future>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/TargetParser/Host.h>
#include <stdexcept>

namespace typein::backend {
namespace {

using native::Effort;

// An object for our own link is at a fixed address, which saves a routine a register for each array.
enum class Product : std::uint8_t { FixedObject, Object, Text };

// Each kind of work is shared among this many threads. It is fixed so that the same input gives the same executable on
// any computer.
constexpr std::size_t kShares = 2;

constexpr unsigned kCacheLine = 64;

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
  llvm::TargetOptions options;
  options.LoopAlignment = kCacheLine;  // A tight loop that lies across two takes up to twice as long.
  return std::unique_ptr<llvm::TargetMachine>(
      nativeTarget().createTargetMachine(triple.str(), processor, "", options, addressing, std::nullopt, level));
}

std::string compilePart(const native::Module& module, const Part& part, const NativeOptions& options, Product product) {
  llvm::LLVMContext context;
  const llvm::Reloc::Model addressing = product == Product::FixedObject ? llvm::Reloc::Static : llvm::Reloc::PIC_;
  const std::unique_ptr<llvm::TargetMachine> machine = targetMachine(part.effort == Effort::Full, addressing);
  const std::unique_ptr<llvm::Module> target = emitPart(context, module, part, options);
  target->setTargetTriple(machine->getTargetTriple().str());
  target->setDataLayout(machine->createDataLayout());

  llvm::SmallString<0> bytes;
  llvm::raw_svector_ostream stream(bytes);
  if (llvm::verifyModule(*target, &stream)) throw std::logic_error("bad LLVM IR: " + std::string(bytes));
  if (part.effort != Effort::Plain) optimise(*target, *machine, part.effort == Effort::Full);
  if (product == Product::Text) {
    target->print(stream, nullptr);
  } else {
    llvm::legacy::PassManager passes;
    machine->addPassesToEmitFile(passes, stream, nullptr, llvm::CodeGenFileType::ObjectFile);
    passes.run(*target);
  }
  return std::string(bytes);
}

std::string compileWhole(const native::Module& module, const NativeOptions& options, Product product) {
  Part whole{.hasTables = true};
  for (native::FunctionId id = 0; id < std::ssize(module.functions); ++id) {
    whole.functions.push_back(id);
    whole.effort = std::max(whole.effort, module.functions[id].effort);
  }
  return compilePart(module, whole, options, product);
}

// The functions of each effort, in shares of about equal size.
std::vector<Part> divide(const native::Module& module) {
  std::vector<Part> parts;
  for (const Effort effort : {Effort::Plain, Effort::Quick, Effort::Full}) {
    std::vector<Part> shares(kShares, {.effort = effort});
    std::array<std::size_t, kShares> sizes{};
    for (native::FunctionId id = 0; id < std::ssize(module.functions); ++id) {
      if (module.functions[id].effort != effort) continue;
      const std::size_t smallest = std::ranges::min_element(sizes) - sizes.begin();
      sizes[smallest] += native::sizeOf(module.functions[id]);
      shares[smallest].functions.push_back(id);
    }
    std::ranges::copy_if(shares, std::back_inserter(parts), [](const Part& part) { return !part.functions.empty(); });
  }
  parts.front().hasTables = true;
  return parts;
}

}  // namespace

std::vector<std::string> compileObjects(const native::Module& module, const NativeOptions& options) {
  const std::vector<Part> parts = divide(module);
  std::vector<std::future<std::string>> jobs;
  jobs.reserve(parts.size());
  for (const Part& part : parts)
    jobs.push_back(
        std::async(std::launch::async, [&] { return compilePart(module, part, options, Product::FixedObject); }));
  std::vector<std::string> objects;
  objects.reserve(jobs.size());
  for (std::future<std::string>& job : jobs)
    objects.push_back(job.get());
  return objects;
}

std::string compileObject(const native::Module& module, const NativeOptions& options) {
  return compileWhole(module, options, Product::Object);
}

std::string compileLlvmText(const native::Module& module, const NativeOptions& options) {
  return compileWhole(module, options, Product::Text);
}

}  // namespace typein::backend

#include "backends/llvm/optimise.h"

#include "backends/llvm/cycles.h"

#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/StandardInstrumentations.h>
#include <llvm/Transforms/IPO/AlwaysInliner.h>
#include <llvm/Transforms/IPO/GlobalDCE.h>
#include <llvm/Transforms/Scalar/IndVarSimplify.h>
#include <llvm/Transforms/Scalar/LoopDeletion.h>
#include <optional>

namespace typein::backend {

// A loop's cycles are its rounds times a charge. While they are still a sum, they make its vectors narrow.
static void takeCyclesOutOfLoops(llvm::FunctionPassManager& passes, llvm::OptimizationLevel /*level*/) {
  llvm::LoopPassManager loops;
  loops.addPass(llvm::IndVarSimplifyPass());
  loops.addPass(llvm::LoopDeletionPass());
  passes.addPass(llvm::createFunctionToLoopPassAdaptor(std::move(loops)));
}

void optimise(llvm::Module& module, llvm::TargetMachine& machine, bool isThorough) {
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager callGraph;
  llvm::ModuleAnalysisManager modules;
  llvm::PassInstrumentationCallbacks callbacks;
  llvm::OptNoneInstrumentation skipOptNone(false);
  skipOptNone.registerCallbacks(callbacks);

  llvm::PipelineTuningOptions tuning;
  tuning.SLPVectorization = true;
  llvm::PassBuilder builder(&machine, tuning, std::nullopt, &callbacks);
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(callGraph);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, callGraph, modules);
  llvm::ModulePassManager passes;
  passes.addPass(llvm::GlobalDCEPass());
  passes.addPass(llvm::AlwaysInlinerPass(false));
  passes.addPass(llvm::GlobalDCEPass());
  passes.run(module, modules);
  if (!isThorough) return;
  for (llvm::Function& function : module)
    if (!function.isDeclaration() && !function.hasOptNone() && !countsCycles(function)) keepCyclesLocal(function);
  modules.invalidate(module, llvm::PreservedAnalyses::none());
  builder.registerVectorizerStartEPCallback(takeCyclesOutOfLoops);
  // Only this level copies a small loop to take a test out of it, such as whether a variable exists yet.
  builder.buildPerModuleDefaultPipeline(llvm::OptimizationLevel::O3).run(module, modules);
}

}  // namespace typein::backend

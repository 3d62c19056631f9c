#include "frontend/lower/microsoft/costs.h"

namespace typein::frontend::microsoft {

void addTicks(ir::Program& program, number::Rom /*rom*/) {
  constexpr std::uint32_t kStatement = 300;
  constexpr std::uint32_t kInstruction = 350;
  for (ir::Block& block : program.blocks)
    block.tick = kStatement + kInstruction * block.instructions.size();
}

}  // namespace typein::frontend::microsoft

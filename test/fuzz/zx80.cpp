// ZX80 tape images.
#include "frontend/tokenise/image.h"
#include "test/fuzz/check_input.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace typein;
  frontend::Bytes tape(data, data + size);
  // Few mutations would keep the stated length right, so half of the inputs have it put right.
  if (size > frontend::kZx80HeaderSize && size % 2 == 0)
    frontend::setWord(tape, frontend::kZx80EndPointer, ir::traitsOf(ir::Dialect::Zx80).imageAddress + size);
  fuzz::checkInput("tape.o", tape);
  return 0;
}

// .prg, .p00, .t64 and .d64.
#include "test/fuzz/check_input.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  constexpr std::size_t kDiskSize = 174848;
  constexpr std::size_t kDirectoryTrackOffset = 0x16500;
  constexpr std::uint8_t kDirectoryTrack = 18;  // The first byte of a disk's header block.
  if (size > 0 && data[0] == kDirectoryTrack)
    typein::fuzz::checkInput("disk.d64", typein::fuzz::diskWith({data, size}, kDirectoryTrackOffset, kDiskSize));
  else
    typein::fuzz::checkInput("program.prg", {data, size});
  return 0;
}

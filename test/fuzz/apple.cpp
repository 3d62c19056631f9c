// Tokenised Applesoft, AppleSingle, 2MG, and the disks of DOS 3.3 and 3.2.
#include "test/fuzz/check_input.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace typein::fuzz;
  constexpr std::size_t kTracks = 35;
  constexpr std::size_t kSectorSize = 256;
  constexpr std::uint8_t kCatalogueTrack = 17;  // The second byte of a disk's table of contents.
  const auto diskOf = [&](std::size_t sectors) {
    return diskWith({data, size}, kCatalogueTrack * sectors * kSectorSize, kTracks * sectors * kSectorSize);
  };
  if (size < 2 || data[1] != kCatalogueTrack)
    checkInput("PROGRAM#fc0801", {data, size});
  else if (size % 3 == 0)
    checkInput("disk.d13", diskOf(13));
  else
    checkInput(size % 2 == 0 ? "disk.dsk" : "disk.po", diskOf(16));
  return 0;
}

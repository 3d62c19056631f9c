// Tokenised Applesoft, and DOS 3.3 disks.
#include "test/fuzz/check_input.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  constexpr std::size_t kDiskSize = 143360;
  constexpr std::size_t kCatalogueTrackOffset = 0x11000;
  constexpr std::uint8_t kCatalogueTrack = 17;  // The second byte of a disk's table of contents.
  if (size > 1 && data[1] == kCatalogueTrack)
    typein::fuzz::checkInput(size % 2 == 0 ? "disk.dsk" : "disk.po",
                             typein::fuzz::diskWith({data, size}, kCatalogueTrackOffset, kDiskSize));
  else
    typein::fuzz::checkInput("PROGRAM#fc0801", {data, size});
  return 0;
}

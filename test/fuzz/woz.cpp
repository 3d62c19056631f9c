// The tracks of Apple disks. What does not begin as a WOZ is the catalogue's track of a NIB.
#include "test/fuzz/check_input.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  constexpr std::size_t kTrackSize = 6656;
  constexpr std::size_t kTracks = 35;
  constexpr std::size_t kCatalogueTrack = 17;
  if (size > 0 && data[0] == 'W')
    typein::fuzz::checkInput("disk.woz", {data, size});
  else
    typein::fuzz::checkInput("disk.nib",
                             typein::fuzz::diskWith({data, size}, kCatalogueTrack * kTrackSize, kTracks * kTrackSize));
  return 0;
}

// .prg, .p00, .t64, and the disks of each drive.
#include "test/fuzz/check_input.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  constexpr std::size_t kDiskSizes[] = {174848, 175531, 349696};
  constexpr std::size_t kDirectoryTrackOffset = 0x16500;
  constexpr std::uint8_t kDirectoryTrack = 18;  // The first byte of a disk's header block.
  constexpr std::size_t kD81Size = 819200;
  constexpr std::size_t kD81DirectoryTrackOffset = 0x61800;
  constexpr std::uint8_t kD81DirectoryTrack = 40;
  if (size > 0 && data[0] == kDirectoryTrack)
    typein::fuzz::checkInput("disk.d64",
                             typein::fuzz::diskWith({data, size}, kDirectoryTrackOffset, kDiskSizes[size % 3]));
  else if (size > 0 && data[0] == kD81DirectoryTrack)
    typein::fuzz::checkInput("disk.d81", typein::fuzz::diskWith({data, size}, kD81DirectoryTrackOffset, kD81Size));
  else
    typein::fuzz::checkInput("program.prg", {data, size});
  return 0;
}

#include "runtime/disk/dos33.h"
#include "runtime/disk/dos33_file.h"
#include "runtime/machine/apple2/apple2.h"
#include "runtime/machine/apple2/hardware/banks.h"
#include "runtime/machine/apple2/hardware/display.h"
#include "runtime/machine/apple2/hardware/rom.h"
#include "runtime/video/apple.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>

namespace typein::apple2 {
namespace {

using disk::Dos33;
using disk::Dos33File;
using Bytes = Dos33::Bytes;
using Error = Dos33::Error;
using FileType = Dos33::FileType;

constexpr int kBlankSectors = 496;

Bytes counting(std::size_t size) {
  Bytes bytes(size);
  std::iota(bytes.begin(), bytes.end(), 1);
  return bytes;
}

std::string whyRefused(Bytes image) {
  std::string whyNot;
  EXPECT_FALSE(Dos33::open(std::move(image), whyNot));
  return whyNot;
}

void link(Dos33& disk, Dos33::Sector from, Dos33::Sector to) {
  disk.change(from)[1] = to.track;
  disk.change(from)[2] = to.number;
}

TEST(Dos33, FilesComeBackAsWrittenAndGiveTheirSectorsBack) {
  Dos33 disk = Dos33::blank();
  ASSERT_EQ(disk.write("TWO LISTS", FileType::Binary, counting(40000), 0x800), Error::None);
  ASSERT_EQ(disk.write("NOTES", FileType::Text, counting(200)), Error::None);
  EXPECT_EQ(disk.write("NOTES", FileType::Text, {}), Error::FileExists);

  const Dos33::Entry big = *disk.find("TWO LISTS");
  EXPECT_EQ(big.sectors, 157 + 2);
  EXPECT_EQ(disk.read(big).bytes, counting(40000));
  EXPECT_EQ(disk.read(big).address, 0x800);
  EXPECT_EQ(disk.read(*disk.find("NOTES")).bytes, counting(200));

  disk.remove(big);
  EXPECT_FALSE(disk.find("TWO LISTS"));
  EXPECT_EQ(disk.sectorsFree(), kBlankSectors - 2);
}

TEST(Dos33, AWriteThatDoesNotFitChangesNothing) {
  Dos33 disk = Dos33::blank();
  EXPECT_EQ(disk.write("HUGE", FileType::Text, Bytes(130000, 'X')), Error::DiskFull);
  EXPECT_EQ(disk.image(), Dos33::blank().image());

  for (int i = 0; i < 105; ++i)
    ASSERT_EQ(disk.write("F" + std::to_string(i), FileType::Text, {}), Error::None);
  EXPECT_EQ(disk.write("ONE MORE", FileType::Text, {}), Error::DiskFull);
}

TEST(Dos33, ClosingOnACopyGivesASoundDiskAndLeavesTheFileOpen) {
  Dos33 disk = Dos33::blank();
  Error error = Error::None;
  Dos33File file = *Dos33File::create(disk, "OPEN", FileType::Text, error);
  ASSERT_EQ(file.write(disk, 'A'), Error::None);
  Dos33 copy = disk;
  file.close(copy);
  EXPECT_EQ(copy.sectorsFree(), kBlankSectors - 2);
  EXPECT_EQ(copy.find("OPEN")->sectors, 2);
  EXPECT_EQ(disk.sectorsFree(), kBlankSectors - Dos33::kSectorsPerTrack);
}

TEST(Dos33, ProDosOrderIsRecognised) {
  Dos33 disk = Dos33::blank();
  disk.setGreeting("HELLO");
  ASSERT_EQ(disk.write("HELLO", FileType::Applesoft, counting(3000)), Error::None);
  Bytes reordered;
  for (std::uint8_t track = 0; track < Dos33::kStandardTracks; ++track) {
    for (const std::uint8_t sector : {0, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 15})
      std::ranges::copy(disk.data({track, sector}), std::back_inserter(reordered));
  }
  std::string whyNot;
  EXPECT_EQ(Dos33::open(reordered, whyNot)->image(), disk.image());
  EXPECT_EQ(Dos33::open(disk.image(), whyNot, Dos33::Order::ProDos)->greeting(), "HELLO");
}

TEST(Dos33, OtherImagesAreRefusedWithTheCause) {
  Bytes image(Dos33::blank().image().size());
  EXPECT_NE(whyRefused(Bytes(70000)).find("cut short"), std::string::npos);
  EXPECT_NE(whyRefused(image).find("no DOS 3.3 catalogue"), std::string::npos);
}

TEST(Dos33, BadChainsAreReported) {
  Dos33 disk = Dos33::blank();
  ASSERT_EQ(disk.write("BIG", FileType::Binary, counting(40000)), Error::None);
  const Dos33::Entry big = *disk.find("BIG");
  link(disk, big.firstList, big.firstList);
  EXPECT_EQ(disk.read(big).error, Error::LoopingChain);
  link(disk, big.firstList, {99, 0});
  EXPECT_EQ(disk.read(big).error, Error::IllegalSector);

  for (int i = 0; i < 6; ++i)
    ASSERT_EQ(disk.write("F" + std::to_string(i), FileType::Text, {}), Error::None);
  link(disk, {17, 15}, {17, 15});
  EXPECT_EQ(disk.catalogue().error, Error::LoopingChain);
  EXPECT_EQ(disk.catalogue().entries.size(), 7);
}

TEST(Dos33, AnyDamageIsSafe) {
  std::mt19937 random(1);
  Dos33 sound = Dos33::blank();
  ASSERT_EQ(sound.write("FILE", FileType::Binary, counting(600)), Error::None);
  for (int round = 0; round < 100; ++round) {
    Dos33 disk = sound;
    for (const Dos33::Sector sector : {Dos33::Sector{17, 0}, {17, 15}, {18, 15}}) {
      for (int i = 0; i < 12; ++i)
        disk.change(sector)[random() % 64] = random() % (i % 2 ? 256 : 36);
    }
    disk.write("NEW", FileType::Text, counting(255));
    for (const Dos33::Entry& entry : disk.catalogue().entries) {
      EXPECT_LE(disk.read(entry).bytes.size(), disk.image().size());
      disk.remove(entry);
    }
  }
}

TEST(Console, KeysAreThoseOfAKeyboardWithNoSmallLetters) {
  const Apple2 apple;
  EXPECT_EQ(apple.keyCode({.character = 'a'}), 'A');
  EXPECT_EQ(apple.keyCode({.character = 'c', .control = true}), 3);
  EXPECT_EQ(apple.keyCode({.special = host::SpecialKey::Backspace}), 8);
  EXPECT_EQ(apple.keyCode({.special = host::SpecialKey::Right}), 21);
  EXPECT_EQ(apple.keyCode({.special = host::SpecialKey::F1}), std::nullopt);
  EXPECT_EQ(apple.scriptCode(U'é'), std::nullopt);
}

TEST(Console, MixedLoresHasBlocksAboveText) {
  const Apple2 apple;
  display = {.text = false, .mixed = true};
  ram(kTextPage) = 0xF0;
  ram(kTextPage + textRowOffset(20)) = 0x01;
  host::TextScreen screen;
  apple.drawText(screen);
  EXPECT_EQ(screen.cells[0], (host::Cell{U'▀', 0x000000, 0xFFFFFF}));
  EXPECT_EQ(screen.cells[20 * kColumns], (host::Cell{U'A', 0x000000, 0xFFFFFF}));
}

TEST(Console, EightyColumnsBeginInAuxiliaryMemory) {
  const Apple2 apple;
  display = {.eightyColumns = true, .otherCharacters = true};
  wideCell(kTextPage, 0) = 0x48;
  ram(kTextPage) = 0x61;
  host::TextScreen screen;
  apple.drawText(screen);
  EXPECT_EQ(screen.columns, 80);
  EXPECT_EQ(screen.cells[0], (host::Cell{U'←', 0xFFFFFF, 0x000000}));
  EXPECT_EQ(screen.cells[1], (host::Cell{U'a', 0x000000, 0xFFFFFF}));
}

TEST(Console, DoubleHiresHasTheLoresColours) {
  const Apple2 apple;
  display = {.text = false, .hires = true, .eightyColumns = true, .doubleGraphics = true};
  constexpr std::array<std::uint8_t, 4> kMagenta = {0x08, 0x11, 0x22, 0x44};
  for (int column = 0; column < 4; ++column)
    wideCell(kHiresPageSize, column) = kMagenta[column];
  host::Picture picture;
  apple.drawPicture(picture);
  ASSERT_EQ(std::pair(picture.width, picture.height), std::pair(608, 432));
  for (int x = 2; x < 26; ++x)
    EXPECT_EQ(picture.pixels[(picture.borderHeight + 1) * picture.width + picture.borderWidth + x],
              video::apple::kLoresColours[1]);
}

TEST(Rom, HasItsIdentityConstantsAndKeywords) {
  EXPECT_EQ(readRom(0xFBB3), 0xEA);
  EXPECT_EQ(readRom(0xEA50), 0x84);  // The exponent of 10.
  EXPECT_EQ(readRom(0xD0D2), high('D'));
  EXPECT_EQ(readRom(0xD25E), high('$'));
}

TEST(Rom, TellsAZeroThatItHasFromAByteThatItLacks) {
  EXPECT_FALSE(romByteIsMissing(0xE914));  // In the mantissa of 1.
  EXPECT_FALSE(romByteIsMissing(0xD25F));  // After the last keyword.
  EXPECT_TRUE(romByteIsMissing(0xF000));
  EXPECT_EQ(readRom(0xF000), 0);
}

}  // namespace
}  // namespace typein::apple2

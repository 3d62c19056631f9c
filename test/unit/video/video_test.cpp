#include "runtime/video/vic/collisions.h"
#include "runtime/video/vic/picture.h"
#include "runtime/video/vic/raster_log.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <set>

namespace typein::video::vic {
namespace {

constexpr int kScreen = 1024;
constexpr int kOwnGlyphs = 0x3000;
constexpr int kFirstShape = 0x2000;

class Vic : public testing::Test {
protected:
  Vic() {
    registers.bytes[kControl1] = 0x1B;
    registers.bytes[kControl2] = 0x08;
    registers.bytes[kMemoryPointers] = 0x14;
    std::fill_n(&ram[kScreen], kColumns * kRows, ' ');
    colours.fill(1);
  }

  std::uint8_t* placeSprite(int sprite, int x, int y) {
    registers.bytes[2 * sprite] = x;
    registers.bytes[2 * sprite + 1] = y;
    registers.bytes[kSpriteXHigh] = (registers.bytes[kSpriteXHigh] & ~(1 << sprite)) | x >> 8 << sprite;
    registers.bytes[kSpritesEnabled] |= 1 << sprite;
    registers.bytes[kSpriteColour + sprite] = 2;
    ram[kScreen + 1016 + sprite] = kFirstShape / 64 + sprite;
    return &ram[kFirstShape + 64 * sprite];
  }

  void copyGlyphs() {
    for (int code = 0; code < 256; ++code)
      setGlyph(code, characters[code]);
    registers.bytes[kMemoryPointers] = 0x1C;
  }

  void setGlyph(int code, const Bitmap& bitmap) { std::ranges::copy(bitmap, &ram[kOwnGlyphs + kGlyphSize * code]); }

  const host::Picture& drawFrame() {
    draw(frame, registers, memory, picture);
    return picture;
  }

  const host::Picture& drawSteady() {
    frame.fill(registers);
    return drawFrame();
  }

  int countDots(int colour) { return std::ranges::count(drawSteady().pixels, kPalette[colour]); }

  host::Colour dotAt(int x, int line) const {
    return picture
        .pixels[(line - kTextTop + picture.borderHeight) * picture.width + x - kTextLeft + picture.borderWidth];
  }

  std::vector<std::uint8_t> ram = std::vector<std::uint8_t>(0x10000);
  std::array<std::uint8_t, 1024> colours{};
  const CharacterRom characters = makeCharacterRom();
  const Memory memory{ram.data(), colours.data(), &characters};
  Registers registers;
  Frame frame;
  host::Picture picture;
  RasterLog log;
};

TEST(Glyphs, EveryCharacterHasItsOwnShape) {
  std::set<Bitmap> thin;
  for (char32_t character = ' '; character <= '~'; ++character)
    thin.insert(thinGlyph(character));
  EXPECT_EQ(thin.size(), 95U);

  // The machine has a second space, and some lines at two codes.
  const CharacterRom rom = makeCharacterRom();
  EXPECT_EQ(std::set<Bitmap>(&rom[0], &rom[128]).size(), 128U - 5);
  EXPECT_EQ(std::set<Bitmap>(&rom[256], &rom[384]).size(), 128U - 3);
}

TEST(Glyphs, RoundCornersMeetStraightLines) {
  const CharacterRom rom = makeCharacterRom();
  const Bitmap& upright = rom[93];
  const Bitmap& across = rom[64];
  const Bitmap& topLeft = rom[85];
  EXPECT_EQ(topLeft.back(), upright.front());
  EXPECT_EQ(topLeft & box(7, 0, 1, 8), across & box(7, 0, 1, 8));
}

// Whatever collides hides a dot of the other in the picture.
TEST_F(Vic, CollisionsAgreeWithThePicture) {
  std::mt19937 random(1);
  int hits = 0;
  constexpr int kTrials = 24;
  for (int trial = 0; trial < kTrials; ++trial) {
    for (const int sprite : {0, 1}) {
      std::uint8_t* shape = placeSprite(sprite, 240 + random() % 24, 100 + random() % 16);
      std::generate_n(shape, 63, [&] { return random() % 2 << random() % 8; });
    }
    registers.bytes[kSpritesWide] = random();
    registers.bytes[kSpritesTall] = random();
    registers.bytes[kSpriteColour] = 3;
    const bool collides = findCollisions(registers, memory).withSprites == 3;
    const int together = countDots(2);
    registers.bytes[kSpritesEnabled] = 2;
    EXPECT_EQ(collides, together < countDots(2)) << trial;
    hits += collides;
  }
  EXPECT_GT(hits, 0);
  EXPECT_LT(hits, kTrials);
}

TEST_F(Vic, SpritesCollideBehindTheBorderButNotWithHiddenText) {
  placeSprite(0, 0, 10)[0] = 0x80;
  placeSprite(7, 496, 10)[1] = 0x80;
  EXPECT_EQ(findCollisions(registers, memory).withSprites, 0x81);

  ram[kScreen] = 160;
  placeSprite(0, 24, 50);
  EXPECT_EQ(findCollisions(registers, memory).withForeground, 1);
  registers.bytes[kControl1] = 0x13;
  EXPECT_EQ(findCollisions(registers, memory).withForeground, 0);
}

TEST_F(Vic, TheLastDotOfAWideSpriteHitsScrolledText) {
  ram[kScreen + 10] = 160;
  registers.bytes[kControl2] = 0x0D;
  registers.bytes[kSpritesWide] = 1;
  constexpr int kCellLeft = kTextLeft + 80 + 5;
  placeSprite(0, kCellLeft - 48, 50)[2] = 1;
  EXPECT_EQ(findCollisions(registers, memory).withForeground, 0);
  placeSprite(0, kCellLeft - 47, 50);
  EXPECT_EQ(findCollisions(registers, memory).withForeground, 1);
}

TEST_F(Vic, ThePair01IsBackground) {
  copyGlyphs();
  registers.bytes[kControl2] = 0x18;
  colours[0] = 9;
  ram[kScreen] = 0;
  placeSprite(0, 24, 50)[0] = 0xFF;
  setGlyph(0, {0x55});
  EXPECT_EQ(findCollisions(registers, memory).withForeground, 0);
  setGlyph(0, {0x56});
  EXPECT_EQ(findCollisions(registers, memory).withForeground, 1);
}

TEST_F(Vic, OnlyARegisterThatChangesTwiceSplitsTheFrame) {
  constexpr int kStart = 5 * kLines;
  log.record((kStart + 100) * kCyclesPerLine, kBorderColour, 0);
  log.record((kStart + 150) * kCyclesPerLine, kBackgroundColour, 0);
  log.record((kStart + 200) * kCyclesPerLine, kBorderColour, 7);
  registers.bytes[kBackgroundColour] = 6;
  log.replay(registers, (kStart + kLines + 20) * kCyclesPerLine, frame);
  for (int line = 0; line < kLines; ++line) {
    EXPECT_EQ(frame[line].bytes[kBorderColour], line > 100 && line <= 200 ? 7 : 0) << line;
    EXPECT_EQ(frame[line].bytes[kBackgroundColour], 6) << line;
  }
  log.replay(registers, (kStart + 2 * kLines) * kCyclesPerLine, frame);
  EXPECT_EQ(std::ranges::count(frame, registers), kLines);
}

TEST_F(Vic, ASpriteCanBeShownTwice) {
  std::fill_n(placeSprite(0, 100, 60), 63, 0xFF);
  frame.fill(registers);
  placeSprite(0, 100, 150);
  std::fill(frame.begin() + 70, frame.end(), registers);
  drawFrame();
  EXPECT_EQ(dotAt(100, 81), kPalette[2]);
  EXPECT_EQ(dotAt(100, 82), kPalette[0]);
  EXPECT_EQ(dotAt(100, 151), kPalette[2]);
}

TEST_F(Vic, CellsArePlainUnlessASpriteOrANewGlyphIsThere) {
  copyGlyphs();
  ram[kScreen] = 1;
  ram[kScreen + 1] = 2;
  drawSteady();
  EXPECT_FALSE(showsGraphics(frame, registers, memory));

  setGlyph(1, chequer(1));
  drawSteady();
  EXPECT_TRUE(showsGraphics(frame, registers, memory));
  placeSprite(0, kTextLeft + 16, 50)[0] = 1;
  const std::vector<bool>& plain = drawSteady().plainCells;
  EXPECT_EQ(std::vector<bool>(plain.begin(), plain.begin() + 4), (std::vector<bool>{false, true, false, true}));
}

TEST_F(Vic, ANewTypefaceIsTextButTilesAreNot) {
  copyGlyphs();
  ram[kScreen] = 1;
  for (int code = 1; code <= 26; ++code)
    setGlyph(code, thinGlyph('@' + code));
  EXPECT_TRUE(drawSteady().plainCells[0]);
  for (int code = 1; code <= 26; ++code)
    setGlyph(code, characters[kSecondSet + code]);
  EXPECT_TRUE(drawSteady().plainCells[0]);

  std::mt19937 random(1);
  std::generate_n(&ram[kOwnGlyphs], 27 * kGlyphSize, std::ref(random));
  EXPECT_FALSE(drawSteady().plainCells[0]);
  for (int code = 1; code <= 26; ++code)
    setGlyph(code, inverted(box(code % 7, code / 7, 2, 2)));
  EXPECT_FALSE(drawSteady().plainCells[0]);
}

}  // namespace
}  // namespace typein::video::vic

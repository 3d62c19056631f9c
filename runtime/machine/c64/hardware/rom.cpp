#include "runtime/machine/c64/hardware/rom.h"

#include "runtime/basic/microsoft/errors.h"
#include "runtime/basic/microsoft/text.h"
#include "runtime/charset/keywords.h"
#include "runtime/charset/petscii.h"
#include "runtime/host/roms.h"
#include "runtime/machine/c64/hardware/board.h"
#include "runtime/machine/c64/hardware/controls.h"
#include "runtime/machine/c64/kernal/control_codes.h"
#include "runtime/machine/c64/kernal/editor.h"
#include "runtime/machine/c64/kernal/files.h"
#include "runtime/machine/c64/kernal/vectors.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace typein::c64 {
namespace {

constexpr Address kErrorTexts = 0xA19E;
constexpr int kBreakError = 30;  // Its text is not in the list.
constexpr Address kColourCodes = 0xE8DA;
constexpr Address kRowLowBytes = 0xECF0;
constexpr Address kRevision = 0xFF80;
constexpr int kBlue = 6;
constexpr int kLightBlue = 14;

struct Word {
  Address address;
  Address value;
};

constexpr Word kWords[] = {
    {0xA000, 0xE394},  // Cold start
    {0xA002, 0xE37B},  // Warm start
    {0xA362, 0xA383},  // The last error's text, BREAK
    {0xFFFA, 0xFE43},  // NMI
    {0xFFFC, 0xFCE2},  // Reset
    {0xFFFE, 0xFF48},  // IRQ
};

// Extensions of BASIC read these tables.
constexpr Address kStatementRoutines[] = {0xA831, 0xA742, 0xAD1E, 0xA8F8, 0xABA5, 0xABBF, 0xB081, 0xAC06, 0xA9A5,
                                          0xA8A0, 0xA871, 0xA928, 0xA81D, 0xA883, 0xA8D2, 0xA93B, 0xA82F, 0xA94B,
                                          0xB82D, 0xE168, 0xE156, 0xE165, 0xB3B3, 0xB824, 0xAA80, 0xAAA0, 0xA857,
                                          0xA69C, 0xA65E, 0xAA86, 0xE12A, 0xE1BE, 0xE1C7, 0xAB7B, 0xA642};
constexpr Address kFunctionRoutines[] = {0xBC39, 0xBCCC, 0xBC58, 0x0310, 0xB37D, 0xB39E, 0xBF71, 0xE097,
                                         0xB9EA, 0xBFED, 0xE264, 0xE26B, 0xE2B4, 0xE30E, 0xB80D, 0xB77C,
                                         0xB465, 0xB7AD, 0xB78B, 0xB6EC, 0xB700, 0xB72C, 0xB737};

// Programs read the jump table to learn where a routine is, or which vector it goes through.
constexpr Word kJumps[] = {
    {0xFF81, 0xFF5B}, {0xFF84, 0xFDA3}, {0xFF87, 0xFD50}, {0xFF8A, 0xFD15}, {0xFF8D, 0xFD1A}, {0xFF90, 0xFE18},
    {0xFF93, 0xEDB9}, {0xFF96, 0xEDC7}, {0xFF99, 0xFE25}, {0xFF9C, 0xFE34}, {0xFF9F, 0xEA87}, {0xFFA2, 0xFE21},
    {0xFFA5, 0xEE13}, {0xFFA8, 0xEDDD}, {0xFFAB, 0xEDEF}, {0xFFAE, 0xEDFE}, {0xFFB1, 0xED0C}, {0xFFB4, 0xED09},
    {0xFFB7, 0xFE07}, {0xFFBA, 0xFE00}, {0xFFBD, 0xFDF9}, {0xFFC0, 0x031A}, {0xFFC3, 0x031C}, {0xFFC6, 0x031E},
    {0xFFC9, 0x0320}, {0xFFCC, 0x0322}, {0xFFCF, 0x0324}, {0xFFD2, 0x0326}, {0xFFD5, 0xF49E}, {0xFFD8, 0xF5DD},
    {0xFFDB, 0xF6E4}, {0xFFDE, 0xF6DD}, {0xFFE1, 0x0328}, {0xFFE4, 0x032A}, {0xFFE7, 0x032C}, {0xFFEA, 0xF69B},
    {0xFFED, 0xE505}, {0xFFF0, 0xE50A}, {0xFFF3, 0xE500},
};

struct Text {
  Address address;
  std::string_view letters;
};

constexpr Text kTexts[] = {
    {0xA004, "CBMBASIC"}, {0xA364, "\rOK\r"},    {0xA369, "  ERROR"},          {0xA371, " IN "},
    {0xA376, kReady},     {0xA381, "\r\nBREAK"}, {0xACFC, "?EXTRA IGNORED\r"}, {0xAD0C, "?REDO FROM START\r"},
    {0xE460, kBytesFree}, {0xE473, kGreeting},
};

struct Constant {
  Address address;
  double value;
};

// Machine code hands these addresses to the floating-point routines. BASIC's pi is one unit in the last place low.
constexpr Constant kConstants[] = {
    {0xAEA8, std::numbers::pi - 0x1p-30},
    {0xB1A5, -32768},
    {0xB9BC, 1},
    {0xB9D6, std::numbers::sqrt2 / 2},
    {0xB9DB, std::numbers::sqrt2},
    {0xB9E0, -0.5},
    {0xB9E5, std::numbers::ln2},
    {0xBAF9, 10},
    {0xBDBD, 1E9},
    {0xBF11, 0.5},
    {0xBFBF, std::numbers::log2e},
    {0xE2E0, std::numbers::pi / 2},
    {0xE2E5, std::numbers::pi * 2},
    {0xE2EA, 0.25},
};

struct KeyTable {
  Address address;
  charset::Modifier modifier;
};

constexpr KeyTable kKeyTables[] = {{0xEB81, charset::Modifier::None},
                                   {0xEBC2, charset::Modifier::Shift},
                                   {0xEC03, charset::Modifier::Commodore},
                                   {0xEC78, charset::Modifier::Control}};

// The keys that type nothing have their bit of PEEK(653).
std::uint8_t keyTableEntry(std::uint8_t key, charset::Modifier modifier) {
  const std::uint8_t flag = modifier == charset::Modifier::Control ? 0 : shiftFlagOf(key);
  return flag != 0 ? flag : charset::c64KeyCode(key, modifier).value_or(0xFF);
}

class RomImage {
public:
  RomImage() {
    for (const Word& word : kWords)
      putWord(word.address, word.value);
    for (const Vector& vector : kKernalVectors)
      putWord(kDefaultVectors + vector.address - kIrqVector.address, vector.standard);
    for (const Constant& constant : kConstants)
      putFloat(constant.address, constant.value);
    for (const Text& text : kTexts)
      putText(text.address, text.letters);
    putRoutines();
    putInstructions();
    putKeywords();
    putErrors();
    putEditorTables();
    (*this)[kRevision] = 3;
    std::ranges::copy(host::ownRom(host::Rom::C64Basic), &(*this)[kBasicRom]);
    std::ranges::copy(host::ownRom(host::Rom::C64Kernal), &(*this)[kKernalRom]);
  }

  std::uint8_t& operator[](int address) { return bytes[address - kBasicRom]; }

private:
  void putWord(Address address, Address value) {
    (*this)[address] = value;
    (*this)[address + 1] = value >> 8;
  }

  void putFloat(Address address, double value) {
    int exponent = 0;
    std::uint32_t mantissa = std::llround(std::ldexp(std::frexp(std::fabs(value), &exponent), 32));
    if (value > 0) mantissa &= 0x7FFFFFFF;
    (*this)[address] = 128 + exponent;
    for (int index = 4; index > 0; --index, mantissa >>= 8)
      (*this)[address + index] = mantissa;
  }

  Address putText(Address address, std::string_view text) {
    for (const char letter : text)
      (*this)[address++] = letter;
    return address;
  }

  Address putEntry(Address address, std::string_view text) {
    const Address end = putText(address, text);
    (*this)[end - 1] |= microsoft::kLastLetter;
    return end;
  }

  void putRoutines() {
    for (std::size_t index = 0; index < std::size(kStatementRoutines); ++index)
      putWord(kStatementTable + 2 * index, kStatementRoutines[index] - 1);
    for (std::size_t index = 0; index < std::size(kFunctionRoutines); ++index)
      putWord(kFunctionTable + 2 * index, kFunctionRoutines[index]);
  }

  void putInstructions() {
    constexpr std::uint8_t kCallOpcode = 0x20;
    constexpr Address kReadLineNumber = 0xA96B;
    constexpr std::uint8_t kJumpOpcode = 0x4C;
    constexpr std::uint8_t kIndirectJumpOpcode = 0x6C;
    for (const Word& jump : kJumps) {
      (*this)[jump.address] = jump.value < kKernalRom ? kIndirectJumpOpcode : kJumpOpcode;
      putWord(jump.address + 1, jump.value);
    }
    (*this)[kGotoRoutine] = kCallOpcode;
    putWord(kGotoRoutine + 1, kReadLineNumber);
    (*this)[kFirstTextColour] = (*this)[kFirstBorderColour] = kLightBlue;
    (*this)[kFirstBackgroundColour] = kBlue;
    (*this)[kQuestionMark] = '?';
    (*this)[kDefaultDevice] = kernal::kTape;
  }

  void putKeywords() {
    Address address = kKeywords;
    for (int token = microsoft::kFirstToken; !charset::c64Keyword(token).empty(); ++token)
      address = putEntry(address, charset::c64Keyword(token));
  }

  void putErrors() {
    Address address = kErrorTexts;
    for (int code = 1; code < kBreakError; ++code) {
      putWord(kErrorPointers + 2 * code, address);
      address = putEntry(address, microsoft::errorText(code));
    }
  }

  void putEditorTables() {
    for (int colour = 0; colour < 16; ++colour)
      (*this)[kColourCodes + colour] = code::kColours[colour];
    for (int row = 0; row < editor::kRows; ++row)
      (*this)[kRowLowBytes + row] = row * editor::kColumns;
    for (const KeyTable& table : kKeyTables)
      for (int key = 0; key <= charset::kNoMatrixKey; ++key)
        (*this)[table.address + key] = keyTableEntry(key, table.modifier);
  }

  std::vector<std::uint8_t> bytes = std::vector<std::uint8_t>(microsoft::kMemorySize - kBasicRom);
};

RomImage& image() {
  static RomImage built;
  return built;
}

}  // namespace

std::uint8_t romByte(Address address) {
  return image()[address];
}

Address addressOfMessage(std::string_view usual) {
  return std::ranges::find(kTexts, usual, &Text::letters)->address;
}

}  // namespace typein::c64

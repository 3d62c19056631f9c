// The IIe's other 80K: auxiliary memory, and a language card on each side. tp_memory always holds main memory from 512
// to 49151, where BASIC keeps its text and variables; pages that are switched away are device pages.
#pragma once

#include "runtime/machine/apple2/addresses.h"

#include <array>

namespace typein::apple2 {

class Banks {
public:
  bool readsAuxiliary = false;
  bool writesAuxiliary = false;
  bool ownRomInSlots = false;
  bool cardRomInSlot3 = false;

  void remap();  // After a change to the first two, or to the display's 80STORE, PAGE2 or HIRES.

  void selectZeroPage(bool auxiliary);  // And the stack and the language card.
  void touchCardSwitch(int number, bool isRead);
  bool hasAuxiliaryZeroPage() const { return auxiliaryZeroPage; }
  bool readsCard() const { return cardIsRead; }
  bool isSetToCopyRom() const { return !cardIsRead && !cardIsProtected && oddSwitchWasRead; }
  bool hasSecondBank() const { return !firstBank; }

  // What an access below 49152 reaches.
  std::uint8_t& toRead(Address address) { return side(isAuxiliary(address, readsAuxiliary), address); }
  std::uint8_t& toWrite(Address address) { return side(isAuxiliary(address, writesAuxiliary), address); }
  std::uint8_t& side(bool auxiliary, Address address) { return auxiliary ? auxiliaryRam[address] : ram(address); }

  void writeCard(Address address, std::uint8_t value);

private:
  static constexpr int kCardSize = 0x4000;  // Bank 1 lies before bank 2.

  bool isAuxiliary(Address address, bool otherwise) const;
  std::uint8_t& inCard(Address address);
  void exchangeCard();

  bool auxiliaryZeroPage = false;
  bool cardIsRead = false;
  bool cardIsProtected = false;
  bool oddSwitchWasRead = false;
  bool firstBank = false;

  std::array<std::uint8_t, kDevices> auxiliaryRam{};
  std::array<std::array<std::uint8_t, kCardSize>, 2> cards{};
};

inline Banks banks;

// At 80 columns, a row has its even cells in auxiliary memory.
inline std::uint8_t& wideCell(Address row, int column) {
  return banks.side(column % 2 == 0, row + column / 2);
}

// For the ROM's routines that draw: the byte that they change, on whichever side is switched in.
inline std::uint8_t& switchedRam(Address address) {
  return microsoft::pageKinds[address >> 8] & microsoft::page::kWritesDevice ? banks.toWrite(address) : ram(address);
}

}  // namespace typein::apple2

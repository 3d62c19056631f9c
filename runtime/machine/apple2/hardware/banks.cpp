#include "runtime/machine/apple2/hardware/banks.h"

#include "runtime/machine/apple2/hardware/display.h"

#include <algorithm>
#include <utility>

namespace typein::apple2 {

namespace page = microsoft::page;

namespace {

constexpr Address kAfterBanks = 0xE000;
constexpr int kBankSize = kAfterBanks - kRom;

// The stretches of memory that are always switched together.
constexpr std::array<Address, 6> kBoundaries = {kAfterStack,    kTextPage,          2 * kTextPage,
                                                kHiresPageSize, 2 * kHiresPageSize, kDevices};
std::array<std::uint8_t, kBoundaries.size() - 1> stretchKinds{};

}  // namespace

bool Banks::isAuxiliary(Address address, bool otherwise) const {
  if (address < kAfterStack) return false;
  const bool isShown = address / kTextPage == 1 || (display.hires && address / kHiresPageSize == 1);
  return display.storesByPage && isShown ? display.secondPage : otherwise;
}

void Banks::remap() {
  for (std::size_t i = 0; i < stretchKinds.size(); ++i) {
    const Address first = kBoundaries[i];
    const std::uint8_t kind = (isAuxiliary(first, readsAuxiliary) ? page::kReadsDevice : 0) |
                              (isAuxiliary(first, writesAuxiliary) ? page::kWritesDevice : 0);
    if (std::exchange(stretchKinds[i], kind) != kind)
      microsoft::setPages(first >> 8, (kBoundaries[i + 1] >> 8) - 1, kind);
  }
}

std::uint8_t& Banks::inCard(Address address) {
  return cards[auxiliaryZeroPage][address - kDevices - (firstBank && address < kAfterBanks ? kBankSize : 0)];
}

// While the card is read, it changes places with the zeros that tp_memory has for the ROM. So the processor runs it at
// full speed, and a copy of the ROM in it still reaches the services.
void Banks::exchangeCard() {
  if (!cardIsRead) return;
  std::swap_ranges(&ram(kRom), &ram(kAfterBanks), &inCard(kRom));
  std::swap_ranges(&ram(kAfterBanks), tp_memory + microsoft::kMemorySize, &inCard(kAfterBanks));
}

void Banks::selectZeroPage(bool auxiliary) {
  if (auxiliary == auxiliaryZeroPage) return;
  exchangeCard();
  auxiliaryZeroPage = auxiliary;
  std::swap_ranges(&ram(0), &ram(kAfterStack), auxiliaryRam.begin());
  exchangeCard();
}

// Writing is allowed by the second of two reads of an odd switch.
void Banks::touchCardSwitch(int number, bool isRead) {
  const bool isOdd = (number & 1) != 0;
  const bool wantsRead = isOdd == ((number & 2) != 0);
  const bool wantsFirstBank = (number & 8) != 0;
  cardIsProtected = !isOdd || (cardIsProtected && !(isRead && oddSwitchWasRead));
  oddSwitchWasRead = isOdd && isRead;
  if (wantsRead != cardIsRead || wantsFirstBank != firstBank) {
    exchangeCard();
    cardIsRead = wantsRead;
    firstBank = wantsFirstBank;
    exchangeCard();
  }
  microsoft::setPages(kRom >> 8, 0xFF, !cardIsRead ? page::kRom : cardIsProtected ? page::kWritesDevice : page::kRam);
}

// Only while the ROM is read: otherwise a card that may be written is plain RAM.
void Banks::writeCard(Address address, std::uint8_t value) {
  if (!cardIsProtected) inCard(address) = value;
}

}  // namespace typein::apple2

// What the Microsoft dialects have in common.
#pragma once

#include "ir/core/traits.h"
#include "runtime/abi/rom_layout.h"

#include <array>

namespace typein::ir {

constexpr ErrorWords kMicrosoftErrors{.returnWithoutGosub = "?RETURN WITHOUT GOSUB",
                                      .nextWithoutFor = "?NEXT WITHOUT FOR",
                                      .outOfMemory = "?OUT OF MEMORY",
                                      .undefinedLine = "?UNDEF'D STATEMENT",
                                      .illegalQuantity = "?ILLEGAL QUANTITY",
                                      .badSubscript = "?BAD SUBSCRIPT"};

constexpr AddressRange pointerAt(int address) {
  return {address, address + 2};
}

// Those that both ROMs have, and then a dialect's own.
constexpr auto tellingWordsOf(const microsoft::Layout& layout, const auto&... own) {
  return std::array{TellingWord{layout.currentLine, Aspect::LineNumbers, "the number of the line that is running"},
                    TellingWord{layout.oldLine, Aspect::LineNumbers, "the number of the line that ran last"},
                    TellingWord{layout.oldText, Aspect::Text, "the address of the statement that is running"},
                    TellingWord{layout.dataLine, Aspect::LineNumbers, "the number of the DATA line"},
                    TellingWord{layout.dataPointer, Aspect::Text, "the address of the next DATA"},
                    TellingWord{layout.textPointer, Aspect::Text, "BASIC's place in the text"},
                    own...};
}

}  // namespace typein::ir

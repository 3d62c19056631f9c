// Commodore BASIC V2, on the Commodore 64.
#include "ir/core/dialects/microsoft.h"
#include "runtime/abi/microsoft_roms.h"
#include "runtime/charset/keywords.h"

#include <array>

namespace typein::ir {
namespace {

constexpr const microsoft::Layout& kLayout = microsoft::kCommodoreLayout;

constexpr std::uint8_t kRem = 143;
constexpr std::uint8_t kNew = 162;
constexpr std::uint8_t kGo = 203;

constexpr KeywordHelp kHelp[] = {
#include "ir/core/dialects/c64_keywords.def"
#include "ir/core/dialects/microsoft_keywords.def"
};

// The key that is down, in two places, and the ports of the joysticks.
constexpr std::array kControls{AddressRange{197, 198}, AddressRange{203, 204}, AddressRange{0xdc00, 0xdc02}};
// The count of keys in the buffer, the buffer, and the vector that reads a line.
constexpr std::array kKeySources{AddressRange{198, 199}, AddressRange{631, 641}, AddressRange{804, 806}};
constexpr std::array kPointers{pointerAt(kLayout.programStart), pointerAt(kLayout.variables),
                               pointerAt(kLayout.oldText), pointerAt(kLayout.dataPointer),
                               pointerAt(kLayout.textPointer)};
constexpr std::array kJumps{0xa8a0, 0xa8a3, 0xa8c5};
constexpr std::array kLineFinders{0xa613, 0xa617, 0xa883, 0xa96b};
constexpr std::array kStackResets{0xa67a, 0xa67e};
// READY, the cold and warm starts of BASIC, and the steps of a reset.
constexpr std::array kExits{0xa474, 0xe37b, 0xe394, 0xfce2, 0xfcef, 0xfcf8, 0xfcfb, 0xfcfe, 0xfcff, 0xfe66};
constexpr std::array kRom{AddressRange{0xa000, 0xc000}, AddressRange{0xe000, 0x10000}};
constexpr std::array kEmptyRam{AddressRange{0x02a7, 0x0300}, AddressRange{0x0334, 0x0400}, AddressRange{0x0800, 0xa000},
                               AddressRange{0xc000, 0xd000}};

constexpr auto kTellingWords =
    tellingWordsOf(kLayout, TellingWord{kLayout.variables, Aspect::Size, "where the program ends"});

constexpr NamedPlace kPlaces[] = {
#define PLACE(...) {__VA_ARGS__},
#include "ir/core/dialects/c64_places.def"
#undef PLACE
#define SERVICE(address, name, description, ...) {address, 1, name, description},
#include "runtime/machine/c64/services.def"
#undef SERVICE
// A routine that only the other ROM has is at 0, and takes no room.
#define SERVICE(address, onApple, name, description, ...) {address, (address) == 0 ? 0 : 1, name, description},
#include "runtime/basic/microsoft/services.def"
#undef SERVICE
};

constexpr int kServed[] = {
#define SERVICE(address, ...) address,
#include "runtime/basic/microsoft/services.def"
#include "runtime/machine/c64/services.def"
#undef SERVICE
};

}  // namespace

constinit const Traits kC64Traits{

    .dialect = Dialect::C64,
    .name = "c64",
    .machine = "C64",
    .language = {.alphabet = Alphabet::Petscii,
                 .keyword = charset::c64Keyword,
                 .startsStatement = [](std::uint8_t token) { return token <= kNew || token == kGo; },
                 .help = kHelp,
                 .keepsBlanks = true,
                 .comment = kRem,
                 .data = kLayout.dataToken,
                 .lastLine = 63999,
                 .longestLine = 251,
                 .longestTyped = 80},
    .files = {.usualExtension = ".prg",
              .programExtensions = "PRG",
              .diskExtensions = "D64 D71 D81",
              .startsWithAddress = true},
    .floats = number::Rom::Commodore,
    .significantCharacters = 2,
    .ownVariables = "TI TI$ ST",
    .clockVariable = "TI$",
    .stack = {.gosubFrame = 7, .forFrame = 18, .gosubLimit = 182, .forLimit = 179},
    .errors = kMicrosoftErrors,
    .imageAddress = kLayout.firstProgramByte,
    .firstDeviceAddress = 0xd000,
    .memory = {.endOfPrograms = kLayout.firstMemoryTop,
               .rom = kRom,
               .emptyRam = kEmptyRam,
               .places = kPlaces,
               .programStartPage = kLayout.programStart + 1,
               .dataPointer = pointerAt(kLayout.dataPointer),
               .textPointer = pointerAt(kLayout.textPointer),
               .controls = kControls,
               .keySources = kKeySources,
               .pointersToText = kPointers,
               .tellingWords = kTellingWords},
    .routines = {.served = kServed,
                 .stackResets = kStackResets,
                 .jumps = kJumps,
                 .lineFinders = kLineFinders,
                 .exits = kExits,
                 .loader = 0xffd5},
    .rom = &kLayout,
};

}  // namespace typein::ir

// Applesoft II, on the Apple II.
#include "ir/core/dialects/microsoft.h"
#include "runtime/abi/microsoft_roms.h"
#include "runtime/charset/keywords.h"

#include <array>

namespace typein::ir {
namespace {

constexpr const microsoft::Layout& kLayout = microsoft::kAppleLayout;

constexpr std::uint8_t kOnError = 165;
constexpr std::uint8_t kRem = 178;
constexpr std::uint8_t kNew = 191;

constexpr KeywordHelp kHelp[] = {
#include "ir/core/dialects/applesoft_keywords.def"
#include "ir/core/dialects/microsoft_keywords.def"
};

// The keyboard and the buttons.
constexpr std::array kControls{AddressRange{0xc000, 0xc001}, AddressRange{0xc061, 0xc064}};
// The input hook, DOS's copy of it, and DOS's flag for an open EXEC file.
constexpr std::array kKeySources{AddressRange{56, 58}, AddressRange{0xaa55, 0xaa57}, AddressRange{0xaab3, 0xaab4}};
constexpr std::array kPointers{pointerAt(kLayout.programStart), pointerAt(kLayout.variables),
                               pointerAt(kLayout.oldText),      pointerAt(kLayout.dataPointer),
                               pointerAt(kLayout.foundEntry),   pointerAt(kLayout.programEnd),
                               pointerAt(kLayout.textPointer),  pointerAt(microsoft::applesoft::kErrorText)};
constexpr std::array kJumps{0xd93e, 0xd941, 0xd95e};
constexpr std::array kLineFinders{0xd61a, 0xd61e, 0xd921, 0xda0c};
constexpr std::array kStackResets{0xd683};
// The warm and cold starts of DOS and of BASIC, a boot from slot 6, reset, and the monitor.
constexpr std::array kExits{0x03d0, 0x03d3, 0x9d84, 0x9dbf, 0xc600, 0xe000,
                            0xe003, 0xfa62, 0xfaa6, 0xff59, 0xff65, 0xff69};
constexpr std::array kRom{AddressRange{0xd000, 0x10000}};
constexpr std::array kEmptyRam{AddressRange{0x0300, 0x03d0}, AddressRange{0x0800, 0x9600}};

constexpr auto kTellingWords = tellingWordsOf(
    kLayout, TellingWord{kLayout.variables, Aspect::Size, "where the variables begin, which is after the program"},
    TellingWord{kLayout.programEnd, Aspect::Size, "where the program ends"},
    TellingWord{microsoft::applesoft::kErrorLine, Aspect::LineNumbers, "the number of the line that had an error"},
    TellingWord{microsoft::applesoft::kErrorText, Aspect::Text, "the address of the statement that had an error"});

constexpr NamedPlace kPlaces[] = {
#define PLACE(...) {__VA_ARGS__},
#include "ir/core/dialects/applesoft_places.def"
#undef PLACE
#define SERVICE(address, name, description, ...) {address, 1, name, description},
#include "runtime/machine/apple2/services.def"
#undef SERVICE
// A routine that only the other ROM has is at 0, and takes no room.
#define SERVICE(onC64, address, name, description, ...) {address, (address) == 0 ? 0 : 1, name, description},
#include "runtime/basic/microsoft/services.def"
#undef SERVICE
};

constexpr int kServed[] = {
#define SERVICE(onC64, address, ...) address,
#include "runtime/basic/microsoft/services.def"
#undef SERVICE
#define SERVICE(address, ...) address,
#include "runtime/machine/apple2/dos/services.def"
#include "runtime/machine/apple2/prodos/services.def"
#include "runtime/machine/apple2/services.def"
#define COMMAND(word, address, ...) address,
#include "runtime/machine/apple2/dos/commands.def"
#undef COMMAND
#undef SERVICE
};

}  // namespace

constinit const Traits kApplesoftTraits{

    .dialect = Dialect::Applesoft,
    .name = "applesoft",
    .machine = "Apple II",
    .language = {.keyword = charset::applesoftKeyword,
                 .startsStatement = [](std::uint8_t token) { return token <= kNew; },
                 .help = kHelp,
                 .comment = kRem,
                 .data = kLayout.dataToken,
                 .onError = kOnError,
                 .lastLine = 63999,
                 .longestLine = 251,
                 .longestTyped = 239},
    .files = {.usualExtension = ".bin",
              .programExtensions = "ATOK",
              .listingExtension = "ABAS",
              .diskExtensions = "DSK DO PO HDV 2MG"},
    .floats = number::Rom::Apple,
    .trueValue = 1,
    .logicIsBitwise = false,
    .significantCharacters = 2,
    .listEndsRun = false,
    .emptySubstringFails = true,
    .printsDiskCommands = true,
    .stack = {.gosubFrame = 7, .forFrame = 18, .gosubLimit = 189, .forLimit = 187},
    .errors = kMicrosoftErrors,
    .imageAddress = kLayout.firstProgramByte,
    .negativeAddresses = true,
    .firstDeviceAddress = 0xc000,
    .memory = {.endOfPrograms = kLayout.firstMemoryTop,
               .rom = kRom,
               .emptyRam = kEmptyRam,
               .places = kPlaces,
               .errorTrapFlag = microsoft::applesoft::kErrorsTrapped,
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
                 .errorStackFix = 0xf328},
    .rom = &kLayout,
};

}  // namespace typein::ir

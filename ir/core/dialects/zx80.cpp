// The Sinclair ZX80, with its 4K ROM.
#include "ir/core/traits.h"
#include "runtime/charset/keywords.h"
#include "runtime/charset/zx80_codes.h"

#include <array>

namespace typein::ir {
namespace {

constexpr KeywordHelp kHelp[] = {
#include "ir/core/dialects/zx80_keywords.def"
};

// NEW, SAVE, LOAD, LIST, the editor, and the stop with a report.
constexpr std::array kExits{0x0000, 0x01b6, 0x0206, 0x0256, 0x0283, 0x0488};
// VARS, and the address of the character that is being read.
constexpr std::array kPointers{AddressRange{16392, 16394}, AddressRange{16422, 16424}};
constexpr std::array kRom{AddressRange{0x0000, 0x4000}};
constexpr std::array kEmptyRam{AddressRange{0x4028, 0x8000}};

constexpr TellingWord kTellingWords[] = {
    {16386, Aspect::LineNumbers, "the number of the line that is running"},
    {16407, Aspect::LineNumbers, "the number of the line for CONTINUE"},
};

constexpr NamedPlace kPlaces[] = {
#define PLACE(...) {__VA_ARGS__},
#include "ir/core/dialects/zx80_places.def"
#undef PLACE
#define SERVICE(address, function, description) {address, 1, #function, description},
#include "runtime/machine/zx80/services.def"
#undef SERVICE
};

constexpr int kServed[] = {
#define SERVICE(address, ...) address,
#include "runtime/machine/zx80/services.def"
#undef SERVICE
};

}  // namespace

constinit const Traits kZx80Traits{

    .dialect = Dialect::Zx80,
    .name = "zx80",
    .machine = "ZX80",
    .language = {.alphabet = Alphabet::Zx80,
                 .keyword = charset::zx80Keyword,
                 .startsStatement = [](std::uint8_t token) { return token >= zx80::kFirstStatement; },
                 .help = kHelp,
                 .findsKeywordsInNames = false,
                 .quote = zx80::kQuote,
                 .comment = zx80::kRem,
                 .endOfLine = zx80::kNewline,
                 .linksLines = false,
                 .firstLine = 1,
                 .lastLine = 9999,
                 .longestLine = 16384},
    .files = {.usualExtension = ".o",
              .programExtensions = "O 80",
              .listingExtension = "B80",
              .headerSize = 40,
              .holdsVariables = true},
    .numbersAreWords = true,
    .unsetVariablesFail = true,
    .missingLineMeansNext = true,
    .loopsAreOnStack = false,
    .clearEmptiesStack = false,
    .errors = {.returnWithoutGosub = "report 7",
               .nextWithoutFor = "report 1 or 2",
               .outOfMemory = "report 4",
               .illegalQuantity = "report 6",
               .badSubscript = "report 3",
               .arithmeticFault = "report 6"},
    .imageAddress = 16384,
    .memory = {.endOfPrograms = 0x8000,
               .rom = kRom,
               .emptyRam = kEmptyRam,
               .places = kPlaces,
               .pointersToText = kPointers,
               .tellingWords = kTellingWords},
    .routines = {.served = kServed, .exits = kExits},
};

}  // namespace typein::ir

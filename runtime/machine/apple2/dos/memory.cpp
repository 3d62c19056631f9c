#include "runtime/machine/apple2/dos/memory.h"

#include "runtime/machine/apple2/clock.h"
#include "runtime/machine/apple2/dos/buffers.h"
#include "runtime/machine/apple2/dos/catalogue.h"
#include "runtime/machine/apple2/dos/commands.h"
#include "runtime/machine/apple2/dos/drive.h"
#include "runtime/machine/apple2/dos/hooks.h"
#include "runtime/machine/apple2/dos/state.h"
#include "runtime/machine/apple2/power_on.h"
#include "runtime/machine/apple2/system.h"

#include <algorithm>
#include <utility>

namespace typein::apple2::dos {

namespace {

constexpr Address kColdStart = 0x9D84;
constexpr Address kWarmStart = 0x9DBF;
constexpr Address kPointerToList = 0x9D0E;
constexpr Address kPointerToRequest = 0xAAC1;

constexpr std::pair<Address, Address> kJumps[] = {
    {kWarmStartJump, kWarmStart},
    {kColdStartJump, kColdStart},
    {0x3D6, 0xAAFD},  // The file manager
    {0x3D9, 0xB7B5},  // RWTS
    {0x3EA, 0xA851},  // Takes the hooks
};

constexpr std::uint8_t kBeforeVectors[] = {0xEA, 0xEA, 0x4C};  // On the old monitor, a JMP through the first.

constexpr std::pair<Address, Address> kPointers[] = {
    {kResetVector, kWarmStart},
    {kFirstBuffer, 0x9CD3},
    {kIntercepts, kInputIntercept},
    {kIntercepts + 2, kOutputIntercept},
    {0x9D06, kFileName},
    {0x9D08, kSecondFileName},
    {0x9D0A, kLoadedLength},
    {0x9D0C, kFirstByte},
    {kPointerToList, kFileManagerList},
    {0x9D56, 0xA4FC},  // How CHAIN and RUN enter Applesoft.
    {0x9D58, 0xA4FC},
    {kErrorVector, kApplesoftError},
    {0x9D5C, kBasicEntry},
    {kPromptVector, kApplesoftPrompt},
    {0x9D60, 0xD4F2},  // How it relinks a program.
    {kPointerToRequest, kSectorRequest},
    {kPointerToRequest + 2, kContentsBuffer},
    {kPointerToRequest + 4, kCatalogueBuffer},
    {kPointerToRequest + 6, kDevices},
    {kSectorRequest + request::kDescription, 0xB7FB},
};

// Operands that programs read to learn whether DOS has been changed.
constexpr std::pair<Address, std::uint8_t> kSettings[] = {
    {40514, kRunCommand},  // The command that starts the greeting program
    {44033, 17},           // The catalogue's track
    {44703, 17},           // The same, for INIT
    {48894, 35},           // The tracks that INIT formats
};

// The commands' and the file manager's. RWTS is left out: its patches change speed and formats, and its gaps hold code.
constexpr std::pair<Address, Address> kCode[] = {{kColdStart, kWords}, {0xAAFD, kCatalogueSector}};

bool isAsAtFirst(Address address) {
  const auto* setting = std::ranges::find(kSettings, address, &std::pair<Address, std::uint8_t>::first);
  return setting != std::end(kSettings) && setting->second == ram(address);
}

// Programs call these, or follow their operands.
void placeLoadOfPointer(Address place, Address pointer) {
  constexpr std::uint8_t kLoadA = 0xAD;
  constexpr std::uint8_t kLoadY = 0xAC;
  ram(place) = kLoadA;
  setWord(place + 1, pointer + 1);
  ram(place + 3) = kLoadY;
  setWord(place + 4, pointer);
  ram(place + 6) = kReturnOpcode;
}

void initialiseSectorRequest() {
  ram(kSectorRequest) = 1;
  noteRequest(kDriveSlot, 1);
  ram(kSectorRequest + request::kCommand) = 1;
}

// As a RUN of the first program leaves them.
void rememberFirstProgram() {
  clearNames();
  if (drive.select(kDriveSlot, 1, 0) != Error::None) return;
  const std::string& name = run.program().name;
  const std::optional<disk::Dos33::Entry> entry = drive.disk().find(name);
  rememberCatalogue(entry);
  if (!entry) return;
  putName(kFileName, name);
  files.close(openNamed(name));
  setWord(kLoadedLength, static_cast<int>(drive.disk().read(*entry).bytes.size()));
}

}  // namespace

void initialise() {
  constexpr std::uint8_t kApplesoftInRom = 0x40;
  for (const auto& [place, target] : kJumps)
    placeJump(place, target);
  for (const auto& [place, value] : kPointers)
    setWord(place, value);
  for (const auto& [place, value] : kSettings)
    ram(place) = value;
  approveResetVector();
  std::ranges::copy(kBeforeVectors, &ram(kBreakVector - std::size(kBeforeVectors)));
  placeLoadOfPointer(0x3DC, kPointerToList);
  placeLoadOfPointer(0x3E3, kPointerToRequest);
  ram(kBufferCount) = ram(kDefaultBufferCount) = 3;
  ram(kDrive) = 1;
  ram(kSlot) = kDriveSlot;
  ram(kCommandCharacter) = control('D');
  ram(kActiveBasic) = kApplesoftInRom;
  initialiseCommands();
  initialiseOptions();
  initialiseMessages();
  initialiseCatalogueStyle();
  buildBuffers();
  rememberFirstProgram();
  initialiseSectorRequest();
  connect();
}

void lookForPatches() {
  for (const auto& [first, end] : kCode) {
    for (Address address = first; address < end; ++address) {
      if (ram(address) == 0 || isAsAtFirst(address) || isCatalogueStyle(address)) continue;
      if (!isReplacedRoutine(address)) return system::warnOfPatch(address);
      while (address < end && wordAt(address) != 0)
        ++address;
    }
  }
}

void startAfresh() {
  connect();
  ram(kMonitored) = 0;
  files.closeAll();
  endReadAndWrite();
  ram(kBufferCount) = ram(kDefaultBufferCount);
  buildBuffers();
  if (files.exec && files.exec->buffer != 0) putName(files.exec->buffer, files.exec->file.entry().name);
}

void restart() {
  startAfresh();
  coldStart();
}

}  // namespace typein::apple2::dos

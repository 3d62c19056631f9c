#include "runtime/machine/apple2/prodos/system_calls.h"

#include "runtime/basic/microsoft/layout.h"
#include "runtime/machine/apple2/prodos/mli/files.h"

namespace typein::apple2::prodos {

namespace field = mli::field;

namespace {

constexpr Address kCreateList = 0xBEA0;
constexpr Address kPathList = 0xBEAC;
constexpr Address kRenameList = 0xBEAF;
constexpr Address kPositionList = 0xBEC6;
constexpr Address kOpenList = 0xBECB;
constexpr Address kNewlineList = 0xBED1;
constexpr Address kTransferList = 0xBED5;
constexpr Address kCloseList = 0xBEDD;

constexpr int kCommandLevel = 15;

Address listFor(Call call) {
  switch (call) {
  case Call::Create:
    return kCreateList;
  case Call::Destroy:
  case Call::SetPrefix:
  case Call::GetPrefix:
    return kPathList;
  case Call::Rename:
    return kRenameList;
  case Call::SetInformation:
  case Call::GetInformation:
    return kInformation;
  case Call::Open:
    return kOpenList;
  case Call::Newline:
    return kNewlineList;
  case Call::Read:
  case Call::Write:
    return kTransferList;
  case Call::Close:
  case Call::Flush:
    return kCloseList;
  default:
    return kPositionList;
  }
}

void shareFileNumber(int file) {
  for (const Address list : {kPositionList, kTransferList, kCloseList})
    ram(list + field::kSubject) = file;
}

}  // namespace

void initialiseLists() {
  for (const Call call : {Call::Create, Call::Destroy, Call::Rename, Call::GetInformation, Call::Open})
    setWord(listFor(call) + field::kSubject, kPath);
  for (auto call = static_cast<int>(Call::Create); call <= static_cast<int>(Call::GetBuffer); ++call)
    ram(listFor(static_cast<Call>(call))) = mli::fieldCount(static_cast<Call>(call));
  setWord(kRenameList + field::kNewPath, kSecondPath);
  ram(kCreateList + field::kAccess) = ProDos::kUnlocked;
  ram(kNewlineList + field::kNewlineMask) = 0x7F;
  ram(kNewlineList + field::kNewline) = '\r';
}

bool callSystem(Call call) {
  const mli::Error error = mli::perform(call, listFor(call));
  return error == mli::Error::None || failWith(errorFor(error));
}

bool getInformation() {
  ram(kInformation) = mli::fieldCount(Call::GetInformation);
  return callSystem(Call::GetInformation);
}

bool setInformation() {
  ram(kInformation) = mli::fieldCount(Call::SetInformation);
  return callSystem(Call::SetInformation);
}

bool setAuxType(std::uint16_t auxType) {
  setWord(kFileAuxType, auxType);
  setNumber(kInformation + field::kModified, 0, 4);
  return setInformation();
}

bool createFile(FileType type, std::uint16_t auxType) {
  if (ram(kOpenCount) + isSet(kExecActive) >= mli::kMostOpenFiles) return failWith(Error::NoBuffers);
  const auto storage = type == FileType::Directory ? ProDos::Storage::Directory : ProDos::Storage::Seedling;
  ram(kCreateList + field::kAccess) = ProDos::kUnlocked;
  ram(kCreateList + field::kType) = static_cast<std::uint8_t>(type);
  setWord(kCreateList + field::kAuxType, auxType);
  ram(kCreateList + field::kStorage) = static_cast<std::uint8_t>(storage);
  return callSystem(Call::Create) && getInformation();
}

bool openFile(int bufferPage, int level, int& file) {
  setWord(kOpenList + field::kBufferToOpen, bufferPage << 8);
  ram(kLevel) = level;
  if (!callSystem(Call::Open)) return false;
  file = ram(kOpenList + field::kOpenedFile);
  shareFileNumber(file);
  return true;
}

bool openForCommand(FileType usual, std::uint8_t access, int& file) {
  if (ram(kFileType) != (wasGiven(takes::kType) ? ram(kType) : static_cast<std::uint8_t>(usual)))
    return failWith(Error::FileTypeMismatch);
  if ((ram(kFileAccess) & access) == 0) return failWith(Error::FileLocked);
  return openFile(ram(microsoft::layout.memoryTop + 1), kCommandLevel, file);
}

void closeCommandsFile() {
  ram(kLevel) = kCommandLevel;
  useFile(Call::Close, 0);
}

bool useFile(Call call, int file) {
  ram(listFor(call) + field::kSubject) = file;
  return callSystem(call);
}

bool setPosition(Call call, int file, std::uint32_t position) {
  setNumber(kPositionList + field::kData, position, 3);
  return useFile(call, file);
}

std::uint32_t position(Call call, int file) {
  return useFile(call, file) ? numberAt(kPositionList + field::kData, 3) : 0;
}

bool transfer(Call call, int file, Address data, int length) {
  setWord(kTransferList + field::kData, data);
  setWord(kTransferList + field::kWanted, length);
  return useFile(call, file);
}

int transferred() {
  return wordAt(kTransferList + field::kTransferred);
}

bool stopAtReturn(int file, bool stops) {
  ram(kNewlineList + field::kNewlineMask) = stops ? 0x7F : 0;
  return useFile(Call::Newline, file);
}

bool nameOfVolume(std::uint8_t unit, std::string& name) {
  constexpr Address kAnswer = kLineBuffer + 1;
  setWord(kPositionList + field::kData, kAnswer);
  if (!useFile(Call::OnLine, unit)) return false;
  name.assign(&ram(kAnswer + 1), &ram(kAnswer + 1) + (ram(kAnswer) & 0xF));
  return true;
}

}  // namespace typein::apple2::prodos

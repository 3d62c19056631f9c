// OPEN, CLOSE, READ, WRITE, APPEND, POSITION, FLUSH and EXEC.
#include "runtime/machine/apple2/prodos/catalogue.h"
#include "runtime/machine/apple2/prodos/commands.h"
#include "runtime/machine/apple2/prodos/hooks.h"
#include "runtime/machine/apple2/prodos/open_files.h"
#include "runtime/machine/apple2/prodos/system_calls.h"

#include <algorithm>

namespace typein::apple2::prodos {

namespace {

bool skipLines(int file, int count) {
  if (!stopAtReturn(file, true)) return false;
  for (int i = 0; i < count; ++i) {
    if (!transfer(Call::Read, file, kLineBuffer, kLongestField)) return false;
  }
  return true;
}

// For POSITION and EXEC, R means what F does.
bool skipGivenLines(int file) {
  if (wasGiven(takes::kFields) == wasGiven(takes::kRecord)) return failWith(Error::InvalidParameter);
  return skipLines(file, wordAt(wasGiven(takes::kRecord) ? kRecord : kFields));
}

// F and B count from the mark.
bool passFieldsAndBytes(int file, std::uint32_t& wanted) {
  if (wasGiven(takes::kFields) && !skipLines(file, wordAt(kFields))) return false;
  if (!wasGiven(takes::kByte)) return true;
  wanted = position(Call::GetMark, file) + numberAt(kByte, 3);
  return wanted <= ProDos::kLargestFile ? setPosition(Call::SetMark, file, wanted) : failWith(Error::Range);
}

// `wanted` is left at the position that was last tried.
bool seek(const TextFile& file, std::uint32_t& wanted) {
  if (wasGiven(takes::kRecord)) {
    wanted = std::uint32_t{wordAt(kRecord)} * file.recordLength;
    if (wanted > ProDos::kLargestFile) return failWith(Error::Range);
    if (!setPosition(Call::SetMark, file.number, wanted)) return false;
  }
  return passFieldsAndBytes(file.number, wanted);
}

// After that F and B are counted afresh, so a B that leads past the end is an error still.
bool extendTo(const TextFile& file, std::uint32_t size) {
  return setPosition(Call::SetEnd, file.number, size) && setPosition(Call::SetMark, file.number, size) &&
         passFieldsAndBytes(file.number, size);
}

TextFile* writableFile() {
  TextFile* file = namedFile();
  return !file || !file->isDirectory || failWith(Error::FileLocked) ? file : nullptr;
}

}  // namespace

// A text file keeps its record length.
bool open() {
  if (namedFile()) return failWith(Error::FileBusy);
  const auto type = wasGiven(takes::kType) ? static_cast<FileType>(ram(kType)) : FileType::Text;
  if (!wasGiven(takes::kLength)) setWord(kLength, 0);
  if (fileIsNew && wasGiven(takes::kType)) return failWith(Error::PathNotFound);
  if (fileIsNew && !createFile(type, wordAt(kLength))) return false;
  if (static_cast<FileType>(ram(kFileType)) != type) return failWith(Error::FileTypeMismatch);
  if (type == FileType::Text && !wasGiven(takes::kLength)) setWord(kLength, wordAt(kFileAuxType));
  TextFile* file = openNamedFile(false);
  if (file) file->recordLength = wordAt(kLength);
  return file != nullptr;
}

bool close() {
  if (!wasGiven(takes::kName)) return closeAllFiles();
  const TextFile* file = namedFile();
  return !file || closeFile(*file);
}

bool read() {
  const TextFile* file = namedFile();
  if (!file) return false;
  if (file->isDirectory) {
    beginDirectoryRows();
    if (wasGiven(takes::kRecord)) setPosition(Call::SetMark, file->number, 0);
    beginRead(*file, std::nullopt);
    return true;
  }
  std::uint32_t wanted = 0;
  if (!seek(*file, wanted)) return false;
  const bool hasLength = wasGiven(takes::kLength);
  if (hasLength && wordAt(kLength) >= kLongestField) return failWith(Error::Range);
  beginRead(*file, hasLength ? std::optional(wordAt(kLength)) : std::nullopt);
  return stopAtReturn(file->number, !hasLength);
}

bool write() {
  const TextFile* file = writableFile();
  if (!file) return false;
  std::uint32_t wanted = 0;
  if (!seek(*file, wanted) && (failure != Error::Range || wanted > ProDos::kLargestFile || !extendTo(*file, wanted)))
    return false;
  beginWrite(*file);
  return true;
}

// It goes on at the start of a record.
bool append() {
  if (!namedFile() && !open()) return false;
  TextFile* file = writableFile();
  if (!file) return false;
  file->recordLength = wordAt(wasGiven(takes::kLength) ? kLength : kFileAuxType);
  const std::uint32_t step = std::max(file->recordLength, 1);
  if (!extendTo(*file, (position(Call::GetEnd, file->number) + step - 1) / step * step)) return false;
  beginWrite(*file);
  return true;
}

bool skipFields() {
  const TextFile* file = namedFile();
  return file && (file->isDirectory || skipGivenLines(file->number));
}

bool flush() {
  if (!wasGiven(takes::kName)) return useFile(Call::Flush, 0);
  const TextFile* file = namedFile();
  return file && useFile(Call::Flush, file->number);
}

bool exec() {
  if (const TextFile* open = namedFile(); open && !open->isExec) return failWith(Error::FileBusy);
  closeExec();
  if (static_cast<FileType>(ram(kFileType)) != FileType::Text) return failWith(Error::FileTypeMismatch);
  const TextFile* file = openNamedFile(true);
  if (!file) return false;
  setFlag(kExecActive, true);
  if (wasGiven(takes::kFields | takes::kRecord) ? skipGivenLines(file->number) : stopAtReturn(file->number, true))
    return true;
  closeExec();
  return false;
}

}  // namespace typein::apple2::prodos

#include "runtime/machine/apple2/dos/errors.h"

#include "runtime/basic/microsoft/errors.h"
#include "runtime/basic/microsoft/stack.h"
#include "runtime/machine/apple2/clock.h"
#include "runtime/machine/apple2/dos/hooks.h"
#include "runtime/machine/apple2/monitor/output.h"

#include <array>

namespace typein::apple2::dos {

Error errorFor(disk::Dos33::Error error) {
  switch (error) {
  case disk::Dos33::Error::None:
    return Error::None;
  case disk::Dos33::Error::EndOfData:
    return Error::EndOfData;
  case disk::Dos33::Error::FileLocked:
    return Error::FileLocked;
  case disk::Dos33::Error::DiskFull:
    return Error::DiskFull;
  default:
    return Error::Io;
  }
}

std::string_view errorText(int code) {
  static constexpr std::array<const char*, 16> kTexts = {
      "",
      "LANGUAGE NOT AVAILABLE",
      "RANGE ERROR",
      "RANGE ERROR",
      "WRITE PROTECTED",
      "END OF DATA",
      "FILE NOT FOUND",
      "VOLUME MISMATCH",
      "I/O ERROR",
      "DISK FULL",
      "FILE LOCKED",
      "SYNTAX ERROR",
      "NO BUFFERS AVAILABLE",
      "FILE TYPE MISMATCH",
      "PROGRAM TOO LARGE",
      "NOT DIRECT COMMAND",
  };
  return static_cast<std::size_t>(code) < kTexts.size() ? kTexts[code] : "";
}

void fail(Error error) {
  endReadAndWrite();
  if (!microsoft::errorsAreTrapped()) {
    monitor::outputText("\r\a\r");
    monitor::outputText(errorText(static_cast<int>(error)));
    monitor::output(kReturn);
  }
  microsoft::statementDepth += stackInUse;
  run.fail(static_cast<int>(error));
}

}  // namespace typein::apple2::dos

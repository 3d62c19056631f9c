// An open relative file: records of one length, which are read and written in any order.
#pragma once

#include "runtime/machine/c64/devices/dos_status.h"
#include "runtime/machine/c64/devices/serial_device.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace typein::c64 {

class RelativeFile {
public:
  // `room` is the number of blocks that the file may fill, side sectors included.
  RelativeFile(std::vector<std::uint8_t> records, int recordLength, int room);

  const std::vector<std::uint8_t>& records() const { return bytes; }
  int recordLength() const { return static_cast<int>(length); }
  bool isChanged() const { return changed; }

  DosStatus seek(int record, int position);  // Both count from 1.
  std::optional<SerialByte> read();          // Nothing past the last record.
  DosStatus write(std::uint8_t value);
  void endRecord();

private:
  bool hasRecord() const { return start + length <= bytes.size(); }
  DosStatus grow();
  void nextRecord();

  std::vector<std::uint8_t> bytes;
  std::size_t length;
  std::size_t blockLimit;
  std::size_t start = 0;  // Of the current record.
  std::size_t used = 0;   // How far into it.
  bool writing = false;
  bool changed = false;
};

}  // namespace typein::c64

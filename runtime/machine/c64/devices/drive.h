// The 1541 disk drive. A file is written to the disk whole when it is closed, so the image is always consistent.
#pragma once

#include "runtime/disk/d64.h"
#include "runtime/machine/c64/devices/dos_status.h"
#include "runtime/machine/c64/devices/dos_text.h"
#include "runtime/machine/c64/devices/relative_file.h"
#include "runtime/machine/c64/devices/serial_device.h"

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace typein::c64 {

class Drive final : public SerialDevice {
public:
  static constexpr int kLoadChannel = 0;
  static constexpr int kSaveChannel = 1;
  static constexpr int kCommandChannel = 15;

  explicit Drive(disk::D64& inserted);

  void open(int channel, std::string_view name) override;
  void close(int channel) override;
  void write(int channel, std::uint8_t value) override;
  void endOfWriting(int channel) override;
  std::optional<SerialByte> read(int channel) override;

  // Before the disk comes out. What was written is kept, unless half a file would replace a whole one.
  void finishFiles();
  void insert(disk::D64& inserted) { disk = &inserted; }
  void report(DosStatus status, int track = 0, int sector = 0);

  bool changedDisk = false;  // For the owner to clear.
  bool ranOwnCode = false;   // The program asked for something that takes the drive's own CPU.

private:
  struct Channel {
    enum class Use : std::uint8_t { Closed, Reading, Writing, Relative, Buffer };

    Use use = Use::Closed;
    FileRequest request;
    std::vector<std::uint8_t> bytes;
    std::size_t position = 0;
    std::size_t limit = 0;  // Writing: the room on the disk. Buffer: the last byte to read.
    std::optional<RelativeFile> relative;
  };

  // drive_files.cpp
  DosStatus openFile(int channel, FileRequest request);
  DosStatus openForReading(Channel& channel, const disk::D64::Entry& entry);
  DosStatus openForWriting(Channel& channel, const std::optional<disk::D64::Entry>& entry);
  DosStatus openRelative(Channel& channel, const std::optional<disk::D64::Entry>& entry);
  void openDirectory(int channel, std::string_view request);
  bool isBeingWritten(std::string_view name) const;
  void store(const FileRequest& request, const std::vector<std::uint8_t>& bytes);
  SerialByte readStatus();

  // drive_commands.cpp
  void execute(std::string_view text);
  void scratch(std::string_view names);
  DosStatus renameOrCopy(char letter, std::string_view text);
  void format(std::string_view text);
  DosStatus seekRecord(std::string_view text);
  void userCommand(std::string_view text);
  void blockCommand(char letter, std::string_view parameters);
  void transferBlock(char letter, Channel& channel, disk::D64::Block block);
  void allocate(disk::D64::Block block);
  void memoryCommand(char letter, std::string_view parameters);
  DosStatus changed(disk::D64::Error error);

  disk::D64* disk;
  std::array<Channel, kCommandChannel> channels;
  std::string command;
  std::string answer;  // What is left to read on the command channel.
  std::array<std::uint8_t, 2048> memory{};
};

}  // namespace typein::c64

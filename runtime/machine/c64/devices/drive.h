// The 1541 disk drive. It works a block at a time, with the five buffers and four channels of the real one.
#pragma once

#include "runtime/machine/c64/devices/drive/blocks.h"
#include "runtime/machine/c64/devices/drive/command.h"
#include "runtime/machine/c64/devices/drive/relative_file.h"
#include "runtime/machine/c64/devices/serial_device.h"

#include <array>
#include <optional>
#include <string_view>
#include <vector>

namespace typein::c64 {

class Drive final : public SerialDevice {
public:
  static constexpr int kLoadChannel = 0;
  static constexpr int kSaveChannel = 1;
  static constexpr int kCommandChannel = 15;

  explicit Drive(disk::CbmDisk& inserted);
  Drive(const Drive&) = delete;
  Drive& operator=(const Drive&) = delete;

  void open(int channel, std::string_view name) override;
  void close(int channel) override;
  Reception write(int channel, std::uint8_t value) override;
  void endOfWriting(int channel) override;
  std::optional<SerialByte> read(int channel) override;

  int deviceNumber() const;
  void insert(disk::CbmDisk& inserted);
  void reportFailedSave() { answer.fail(DosStatus::WriteError); }
  void hasLoaded(disk::CbmBlock program);  // As if LOAD had just read the file that begins there.

  // Before the disk comes out. What was written is kept, unless half a file would replace a whole one.
  void finishFiles();

  // The disk to keep, if a job has changed it. The files that are still being written are as they were before.
  std::optional<disk::CbmDisk> takeChangedDisk();

  bool ranOwnCode = false;  // The program asked for something that takes the drive's own CPU.

private:
  using Block = disk::CbmBlock;
  using Entry = disk::CbmDisk::Entry;
  using Type = disk::CbmDisk::FileType;
  using Slot = disk::CbmDisk::Slot;

  static constexpr int kNoBuffer = -1;
  static constexpr int kBufferCount = 5;
  static constexpr int kSearchChannel = 15;  // The DOS's own two, which last for one command.
  static constexpr int kCopyChannel = 16;

  struct Channel {
    enum class Use : std::uint8_t { Closed, Reading, Listing, Direct, Writing, Relative };
    enum class Purpose : std::uint8_t { Create, Replace, Append };

    Use use = Use::Closed;
    int buffer = kNoBuffer;
    int spare = kNoBuffer;  // For the next block. Any channel that needs it may take it.
    int side = kNoBuffer;
    std::optional<Slot> slot;
    Block block;                      // That the buffer is for.
    std::uint8_t pointer = 0;         // In the buffer.
    std::uint8_t last = 0;            // The last byte to read from it; 0 if another block follows.
    std::optional<SerialByte> ahead;  // The next byte to give.
    std::size_t count = 0;            // Of blocks read or written, or of the listing's bytes.

    Purpose purpose = Purpose::Create;
    std::vector<Block> written;  // The blocks that it has had, the present one last.
    std::uint8_t oldType = 0;    // Appending: of the entry, and the link of the last block.
    Block oldEnd;

    std::vector<std::uint8_t> listing;
    std::optional<RelativeFile> relative;
  };

  struct Request;

  // Those that give false have put their error in the answer.

  // drive.cpp: the bus, and the channels' buffers.
  void obey(int channel);
  void finishJob(int channel, bool hasSucceeded);
  void reset();
  void initialise();
  std::uint8_t* bufferOf(const Channel& channel);
  bool isTaken(int buffer) const;
  bool holdMap();
  bool takeBuffer(int& buffer);
  bool claim(Channel& channel, Channel::Use use, int buffer = kNoBuffer);
  bool swapBuffers(Channel& channel);

  // streams.cpp: sequential files, a byte at a time.
  bool load(Channel& channel, Block block);
  bool startReading(Channel& channel, Block first);
  bool advance(Channel& channel);
  bool readAhead(Channel& channel);
  bool startWriting(Channel& channel);
  bool startAppending(Channel& channel, const Entry& entry);
  bool put(Channel& channel, std::uint8_t value);
  bool writeFullBlock(Channel& channel);
  bool closeFile(Channel& channel);
  bool writeLastBlock(Channel& channel);
  bool closeEntry(const Channel& channel);
  static void undo(const Channel& channel, disk::CbmDisk& disk, disk::CbmMap& map);

  // opening.cpp
  bool openChannel(int number);
  bool openListing(Channel& channel);
  bool openFile(int number, std::optional<Type> onlyType);
  Request takeRequest(int number) const;
  bool openToRead(Channel& channel, const Request& request);
  bool openToWrite(Channel& channel, const Request& request);
  bool openRelative(Channel& channel, const Entry& entry);
  bool create(Channel& channel, Type type, int recordLength);
  bool search(std::vector<Entry>& matches, std::optional<Type> onlyType, bool stopsAtFirst);

  // file_commands.cpp
  bool execute();
  bool takeNames();
  bool isForDriveZero();
  bool scratch();
  bool findSources();
  bool rename();
  bool copy();
  bool copyBytes(Channel& to, const Entry& source);
  bool format();
  bool validate();
  bool markInUse(Block first);
  bool seekRecord();

  // direct_access.cpp
  bool openBuffer(Channel& channel);
  void showPointer(Channel& channel);
  void advanceInBuffer(Channel& channel);
  bool userCommand();
  bool blockCommand(std::uint8_t letter);
  bool transferBlock(std::uint8_t letter, Channel& channel, Block block);
  bool allocate(Block block);
  bool memoryCommand();
  std::uint8_t readMemory(int address);
  void runJob(int buffer);

  DosAnswer answer;
  DosBlocks blocks;
  DosCommand command;
  std::array<Channel, kCopyChannel + 1> channels;
  std::array<std::uint8_t, 2048> memory{};
  int mapBuffer = kNoBuffer;
  int lostBuffer = kNoBuffer;
  Block lastProgram;  // LOAD "*" takes it again.
  // After an error the drive is deaf, until the computer has ended its message.
  Reception reception = Reception::Taken;
  bool hasFinishedJob = false;
};

}  // namespace typein::c64

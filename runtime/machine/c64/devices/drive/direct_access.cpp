// The commands that go past the files: buffers, blocks, the drive's memory and its queue of jobs.
#include "runtime/disk/cbm_structures.h"
#include "runtime/machine/c64/devices/drive.h"
#include "runtime/machine/c64/devices/drive/memory_map.h"

#include <algorithm>
#include <utility>

namespace typein::c64 {
namespace {

using namespace drive_memory;
using disk::cbm::kLastByte;

constexpr std::uint8_t kCursorRight = 29;  // PRINT# may put it after a number.
constexpr std::size_t kMostNumbers = 4;

enum Job : std::uint8_t { kRead = 0x80, kWrite = 0x90, kVerify = 0xA0, kSeek = 0xB0, kBump = 0xC0 };
enum JobResult : std::uint8_t { kDone = 1, kNoHeader = 2, kNoDrive = 15 };
constexpr int kErrorOfResult = 18;  // Added to a job's result, it gives the number of DOS's error.

// A number is its last three digits, and : to ? are digits too. Any other character counts as a 0.
std::vector<std::uint8_t> numbersFrom(const DosCommand& command, int at) {
  std::vector<std::uint8_t> numbers;
  do {
    if (command[at] == ' ' || command[at] == ',' || command[at] == kCursorRight) continue;
    std::array<int, 3> digits{};
    for (; at < command.size() && command[at] >= '0' && command[at] <= '?'; ++at)
      digits = {digits[1], digits[2], command[at] - '0'};
    numbers.push_back(digits[0] * 100 + digits[1] * 10 + digits[2]);
  } while (++at < command.size());
  return numbers;
}

}  // namespace

// "#", or "#2" for a certain buffer. The first byte that is read is the buffer's number.
bool Drive::openBuffer(Channel& channel) {
  int wanted = kNoBuffer;
  if (command.size() > 1) {
    const std::vector<std::uint8_t> numbers = numbersFrom(command, 1);
    wanted = numbers.empty() ? 0 : numbers.front();
    if (wanted >= kBufferCount || isTaken(wanted)) return answer.fail(DosStatus::NoChannel);
  }
  if (!claim(channel, Channel::Use::Direct, wanted)) return false;
  channel.pointer = 1;
  channel.last = kLastByte;
  channel.ahead = {static_cast<std::uint8_t>(channel.buffer)};
  return true;
}

// Once the end has been signalled, only reading that byte or a new block takes the signal back.
void Drive::showPointer(Channel& channel) {
  if (!channel.ahead) return;
  channel.ahead = {bufferOf(channel)[channel.pointer], channel.ahead->isLast || channel.pointer == channel.last};
}

// After the last byte it begins again, at the second.
void Drive::advanceInBuffer(Channel& channel) {
  channel.pointer = channel.pointer == channel.last ? 1 : channel.pointer + 1;
  channel.ahead->isLast = false;
  showPointer(channel);
}

// U1 is also UA, and so on. UI+ and UI- only choose the speed of the bus.
bool Drive::userCommand() {
  constexpr int kWarmStart = 9;
  constexpr int kColdStart = 10;
  const int number = command[1] & 0x0F;
  if (number == 1 || number == 2) return blockCommand('0' + number);
  if (command[1] == '0' || (number == kWarmStart && (command[2] == '+' || command[2] == '-'))) return true;
  if (number == kWarmStart || number == kColdStart)
    reset();
  else
    ranOwnCode = true;
  return true;
}

// The numbers are the channel, except for B-A and B-F, and then the drive, track and sector.
bool Drive::blockCommand(std::uint8_t letter) {
  const int afterColon = command.findColon();
  std::vector<std::uint8_t> numbers = numbersFrom(command, afterColon != 0 ? afterColon : 3);
  if (numbers.size() > kMostNumbers) return answer.fail(DosStatus::BadSyntax);
  numbers.resize(kMostNumbers);
  const bool changesMap = letter == 'A' || letter == 'F';
  const bool isFileChannel = numbers[0] > kSaveChannel && numbers[0] < kCommandChannel - 1;
  Channel& channel = channels[isFileChannel ? numbers[0] : kSearchChannel];
  if (!changesMap && (channel.use == Channel::Use::Closed || channel.use == Channel::Use::Writing))
    return answer.fail(DosStatus::NoChannel);
  if (letter == 'P') {
    channel.pointer = numbers[1];
    showPointer(channel);
    return true;
  }
  const std::uint8_t* place = &numbers[changesMap ? 0 : 1];
  const Block block = Block::at(place + 1);
  if (!blocks.isLegal(block)) return false;
  if ((place[0] & 1) != 0) return answer.fail(DosStatus::NotReady, block);
  if (letter == 'F') blocks.setFree(block, true);
  if (letter == 'E') ranOwnCode = true;
  return letter == 'A' ? allocate(block) : changesMap || transferBlock(letter, channel, block);
}

// U1 and U2 move whole blocks. B-R and B-W keep the place of the last byte in the first.
bool Drive::transferBlock(std::uint8_t letter, Channel& channel, Block block) {
  std::uint8_t* buffer = bufferOf(channel);
  if (letter == 'W') {
    buffer[0] = std::max<int>(channel.pointer, 2) - 1;
    channel.pointer = 1;
    showPointer(channel);
  }
  if (letter == 'W' || letter == '2') {
    std::uint8_t* content = blocks.change(block);
    if (content) std::copy_n(buffer, Block::kSize, content);
    return content != nullptr;
  }
  // A block with a bad checksum still comes into the buffer, and copiers rely on that.
  std::ranges::copy(blocks.disk->data(block), buffer);
  if (!blocks.read(block)) return false;
  channel.pointer = letter == 'R' ? 1 : 0;
  channel.last = letter == 'R' ? buffer[0] : kLastByte;
  channel.ahead = SerialByte{};
  showPointer(channel);
  return true;
}

// For a block that is in use, the status names the next free one.
bool Drive::allocate(Block block) {
  for (int track = block.track; track <= blocks.disk->format().tracks; ++track) {
    Block free = track == block.track ? block : Block{static_cast<std::uint8_t>(track), 0};
    if (!blocks.findFree(free)) return false;
    if (!blocks.disk->exists(free)) continue;
    if (free != block) return answer.fail(DosStatus::NoBlock, free);
    blocks.setFree(block, false);
    answer.clear();
    return true;
  }
  return answer.fail(DosStatus::NoBlock);
}

// M-R and M-W, then an address, a count and bytes, all raw. A read stops at the end of its page.
bool Drive::memoryCommand() {
  constexpr int kFirstByte = 6;
  const int address = command[3] | command[4] << 8;
  if (command[1] != '-' || (command[2] != 'R' && command[2] != 'W' && command[2] != 'E'))
    return answer.fail(DosStatus::UnknownCommand);
  if (command[2] == 'E') ranOwnCode = true;
  if (command[2] == 'R') {
    const int count = command.size() < kFirstByte ? 1 : command[5] == 0 ? Block::kSize : command[5];
    std::string bytes;
    for (int at = address; at < address + count && (at == address || at % Block::kSize != 0); ++at)
      bytes += static_cast<char>(readMemory(at));
    answer.give(std::move(bytes));
  }
  for (int index = 0; command[2] == 'W' && index < std::max<int>(command[5], 1); ++index) {
    if (address + index < std::ssize(memory)) memory[address + index] = command[kFirstByte + index];
    if (address + index == kInterleave) blocks.interleave = command[kFirstByte + index];
    if (address + index == kDiskVersion) blocks.version = command[kFirstByte + index];
  }
  for (int buffer = 0; buffer < kBufferCount; ++buffer)
    runJob(buffer);
  return true;
}

// Of the ROM there is only the name of the model; the rest reads as zeros.
std::uint8_t Drive::readMemory(int address) {
  constexpr std::string_view kModel = "154\xB1";
  constexpr std::uint8_t kWritable = 0xF0;
  const int inMap = address - kBuffers - mapBuffer * Block::kSize;
  if (mapBuffer != kNoBuffer && inMap >= 0 && inMap < Block::kSize) return blocks.map.header()[inMap];
  if (address == kBlocksFreeLow) return blocks.map.blocksFree();
  if (address == kBlocksFreeHigh) return blocks.map.blocksFree() >> 8;
  if (address == kInterleave) return blocks.interleave;
  if (address == kDiskVersion) return blocks.version;
  if (address / 2 == kDiskId / 2 || address / 2 == kHeaderId / 2) return blocks.disk->id()[address % 2];
  if (address == kDiskPort) return kWritable;
  if (address >= kModelName && address < kModelName + std::ssize(kModel)) return kModel[address - kModelName];
  return address < std::ssize(memory) ? memory[address] : 0;
}

// Disk checkers and copy protection ask the controller for a block themselves, and read its result.
void Drive::runJob(int buffer) {
  std::uint8_t& job = memory[kJobs + buffer];
  if (job < kRead) return;
  const int kind = job & 0xF0;
  Block block = Block::at(&memory[kJobBlocks + 2 * buffer]);
  if (kind == kSeek) block.sector = 0;
  std::uint8_t* content = &memory[kBuffers + buffer * Block::kSize];
  ranOwnCode |= kind > kBump;
  if ((job & 1) != 0 || kind >= kBump || !blocks.disk->exists(block)) {
    job = (job & 1) != 0 ? kNoDrive : kind >= kBump ? kDone : kNoHeader;
    return;
  }
  if (kind == kRead) std::ranges::copy(blocks.disk->data(block), content);
  if (kind == kWrite) {
    std::copy_n(content, Block::kSize, blocks.disk->data(block).begin());
    blocks.isChanged = true;
  }
  const int error = blocks.disk->readError(block);
  job = error == 0 ? kDone : std::min<int>(error - kErrorOfResult, kNoDrive);
}

}  // namespace typein::c64

// The drive's command channel. A command is known by its first letter, so S:NAME and SCRATCH0:NAME are the same.
#include "runtime/machine/c64/devices/drive.h"

#include <algorithm>

namespace typein::c64 {
namespace {

using disk::D64;
constexpr std::size_t kNotFound = std::string_view::npos;
constexpr std::size_t kLongestCommand = 58;
constexpr int kMappedTracks = 35;

std::uint8_t byteAt(std::string_view text, std::size_t index) {
  return index < text.size() ? text[index] : 0;
}

// PRINT# leaves blanks around numbers, and programs add commas as they please.
std::array<std::uint8_t, 4> parseNumbers(std::string_view text) {
  std::array<std::uint8_t, 4> numbers{};
  std::size_t at = 0;
  for (std::uint8_t& number : numbers)
    for (at = text.find_first_of("0123456789", at); at < text.size() && text[at] >= '0' && text[at] <= '9'; ++at)
      number = number * 10 + text[at] - '0';
  return numbers;
}

}  // namespace

void Drive::execute(std::string_view text) {
  text = withoutReturn(text);
  if (text.empty()) return;
  if (text.size() > kLongestCommand) return report(DosStatus::CommandTooLong);
  report(DosStatus::Ok);
  const char letter = text[0];
  if (std::string_view("CNRS").find(letter) != kNotFound && text.find(':') == kNotFound)
    return report(DosStatus::NameMissing);
  const std::size_t dash = text.find('-');
  switch (letter) {
  case 'I':
    return;
  case 'V':
    return report(changed(disk->validate()));
  case 'N':
    return format(afterColon(text));
  case 'S':
    return scratch(afterColon(text));
  case 'C':
  case 'R':
    return report(renameOrCopy(letter, afterColon(text)));
  case 'P':
    return report(seekRecord(text));
  case 'U':
    return userCommand(text);
  case 'B':
    if (dash != kNotFound) return blockCommand(byteAt(text, dash + 1), text.substr(dash));
    break;
  case 'M':
    if (dash == 1 && text.size() >= 3) return memoryCommand(text[2], text.substr(3));
    break;
  }
  report(DosStatus::UnknownCommand);
}

void Drive::scratch(std::string_view names) {
  int count = 0;
  for (const std::string_view pattern : splitNames(names)) {
    for (const D64::Entry& entry : disk->directory().entries) {
      if (entry.locked || !D64::matches(pattern, entry.name)) continue;
      disk->scratch(entry);
      changedDisk = true;
      ++count;
    }
  }
  report(DosStatus::FilesScratched, count);
}

// NEW=OLD. A copy may join several files.
DosStatus Drive::renameOrCopy(char letter, std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == kNotFound) return DosStatus::BadSyntax;
  const std::string_view name = text.substr(0, equals);
  if (name.empty()) return DosStatus::NameMissing;
  if (hasWildcard(name)) return DosStatus::WildcardInName;
  std::vector<D64::Entry> sources;
  for (const std::string_view pattern : splitNames(text.substr(equals + 1))) {
    const std::optional<D64::Entry> entry = disk->find(pattern);
    if (!entry) return DosStatus::FileNotFound;
    sources.push_back(*entry);
  }
  if (disk->find(name)) return DosStatus::FileExists;
  if (letter == 'R') {
    disk->rename(sources.front(), name);
    return changed(D64::Error::None);
  }
  D64::Bytes bytes;
  for (const D64::Entry& source : sources) {
    const D64::Contents contents = disk->read(source);
    if (contents.error != D64::Error::None) return statusOf(contents.error);
    bytes.insert(bytes.end(), contents.bytes.begin(), contents.bytes.end());
  }
  return changed(disk->write(name, sources.front().type, bytes, sources.front().recordLength));
}

void Drive::format(std::string_view text) {
  const std::vector<std::string_view> parts = splitNames(text);
  channels = {};
  *disk = D64::blank(parts[0], parts.size() > 1 ? std::string(parts[1]) : disk->id());
  changedDisk = true;
}

// P, then the channel, the record and the position as raw bytes.
DosStatus Drive::seekRecord(std::string_view text) {
  const int channel = byteAt(text, 1) & 0x0F;
  if (channel == kCommandChannel || channels[channel].use == Channel::Use::Closed) return DosStatus::NoChannel;
  if (channels[channel].use != Channel::Use::Relative) return DosStatus::FileTypeMismatch;
  return channels[channel].relative->seek(byteAt(text, 2) | byteAt(text, 3) << 8, byteAt(text, 4));
}

// U1 is also UA, and so on.
void Drive::userCommand(std::string_view text) {
  const int number = byteAt(text, 1) & 0x0F;
  if (number == 1 || number == 2) return blockCommand('0' + number, text.substr(2));
  if (number == 0 || text == "UI+" || text == "UI-") return;
  if (number < 9) {
    ranOwnCode = true;
    return;
  }
  finishFiles();
  report(DosStatus::PowerOn);
}

void Drive::blockCommand(char letter, std::string_view parameters) {
  const std::array<std::uint8_t, 4> numbers = parseNumbers(parameters);
  if (letter == 'E') ranOwnCode = true;
  if (std::string_view("AFPRW12").find(letter) == kNotFound) return report(DosStatus::UnknownCommand);
  const bool changesMap = letter == 'A' || letter == 'F';
  Channel* channel = numbers[0] < kCommandChannel ? &channels[numbers[0]] : nullptr;
  if (!changesMap && (!channel || channel->use != Channel::Use::Buffer)) return report(DosStatus::NoChannel);
  if (letter == 'P') {
    channel->position = numbers[1];
    return;
  }
  const D64::Block block = changesMap ? D64::Block{numbers[1], numbers[2]} : D64::Block{numbers[2], numbers[3]};
  if (!disk->exists(block)) return report(DosStatus::IllegalBlock, block.track, block.sector);
  if (!changesMap) return transferBlock(letter, *channel, block);
  if (letter == 'A') return allocate(block);
  disk->setFree(block, true);
  changedDisk = true;
}

// U1 and U2 move whole blocks. B-R and B-W keep the length of the data in the first byte.
void Drive::transferBlock(char letter, Channel& channel, D64::Block block) {
  if (letter == '1' || letter == 'R') {
    std::ranges::copy(disk->data(block), channel.bytes.begin());
    channel.position = letter == 'R' ? 1 : 0;
    channel.limit = letter == 'R' ? channel.bytes[0] : D64::kBlockSize - 1;
    return;
  }
  if (letter == 'W') {
    channel.bytes[0] = std::max<std::size_t>(channel.position, 2) - 1;
    channel.position = 1;
  }
  std::ranges::copy(channel.bytes, disk->data(block).begin());
  changedDisk = true;
}

// For a block that is in use, the status names the next free one.
void Drive::allocate(D64::Block block) {
  if (disk->isFree(block)) {
    disk->setFree(block, false);
    changedDisk = true;
    return;
  }
  for (; block.track <= kMappedTracks; ++block.track, block.sector = 0)
    for (; disk->exists(block); ++block.sector)
      if (disk->isFree(block)) return report(DosStatus::NoBlock, block.track, block.sector);
  report(DosStatus::NoBlock);
}

// The drive's RAM only keeps what is written to it, apart from the count of free blocks, which programs read.
void Drive::memoryCommand(char letter, std::string_view parameters) {
  constexpr int kBlocksFreeLow = 0x02FA;
  constexpr int kBlocksFreeHigh = 0x02FC;
  memory[kBlocksFreeLow] = disk->blocksFree();
  memory[kBlocksFreeHigh] = disk->blocksFree() >> 8;
  const std::size_t address = byteAt(parameters, 0) | byteAt(parameters, 1) << 8;
  const std::size_t count = byteAt(parameters, 2);
  if (letter == 'R') {
    answer.clear();
    for (std::size_t at = address; at < address + std::max<std::size_t>(count, 1); ++at)
      answer += static_cast<char>(at < memory.size() ? memory[at] : 0);
  } else if (letter == 'W') {
    for (std::size_t index = 0; index < count && address + index < memory.size(); ++index)
      memory[address + index] = byteAt(parameters, 3 + index);
  } else if (letter == 'E') {
    ranOwnCode = true;
  } else {
    report(DosStatus::UnknownCommand);
  }
}

DosStatus Drive::changed(D64::Error error) {
  if (error == D64::Error::None) changedDisk = true;
  return statusOf(error);
}

}  // namespace typein::c64

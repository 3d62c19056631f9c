// OPEN on a data channel: "@0:SCORES,S,W", "$", "#".
#include "runtime/disk/cbm_structures.h"
#include "runtime/machine/c64/devices/drive.h"
#include "runtime/machine/c64/devices/drive/listing.h"

#include <algorithm>
#include <utility>

namespace typein::c64 {

using disk::CbmDisk;
using namespace disk::cbm;

struct Drive::Request {
  // In the order of their letters. M reads a file that was never closed.
  enum class Mode : std::uint8_t { Read, Write, Append, Modify };

  Mode mode = Mode::Read;
  Type type = Type::Deleted;  // Until one is named.
  int recordLength = 0;

  // Only the first letter of an option counts.
  void take(std::uint8_t letter) {
    constexpr std::size_t kNone = std::string_view::npos;
    if (const std::size_t found = std::string_view("RWAM").find(static_cast<char>(letter)); found != kNone)
      mode = static_cast<Mode>(found);
    if (const std::size_t found = std::string_view("DSPUL").find(static_cast<char>(letter)); found != kNone)
      type = static_cast<Type>(found);
  }
};

bool Drive::openChannel(int number) {
  Channel& channel = channels[number];
  if (command[0] == '#') return openBuffer(channel);
  if (command[0] == '$' && number == kLoadChannel) return openListing(channel);
  // On any other channel, the directory is its raw blocks from the header on.
  if (command[0] == '$') return isForDriveZero() && startReading(channel, blocks.disk->format().header);
  if (command[0] != '*' || number != kLoadChannel) return openFile(number, std::nullopt);
  if (lastProgram.track != 0) return startReading(channel, lastProgram);
  initialise();
  return openFile(number, Type::Program);
}

// $, $0, $0:A*,B*=P, or with no colon $A*.
bool Drive::openListing(Channel& channel) {
  std::optional<Type> onlyType;
  if (command.size() == 1 || (command.size() == 2 && (command[1] == '0' || command[1] == '1'))) {
    command.takeAllFiles(command.size() == 2 && command[1] == '1');
  } else {
    const int afterColon = command.findColon();
    if (afterColon == 0) command.restart();
    command.splitSides(afterColon == 0 ? 1 : afterColon - 2);
    if (command.right.count > 1 || command.right.hasPattern) return answer.fail(DosStatus::BadSyntax);
    onlyType = command.takeTypeFilter();
    command.takeDrives();
  }
  std::vector<Entry> entries;
  if (!holdMap() || !claim(channel, Channel::Use::Listing) || !search(entries, onlyType, false)) return false;
  channel.listing = directoryProgram(*blocks.disk, blocks.map, entries);
  channel.ahead = {channel.listing.front()};
  return true;
}

// Without a colon, an @ is a part of the name.
bool Drive::openFile(int number, std::optional<Type> onlyType) {
  const int afterColon = command.findColon();
  if (afterColon != 0 && command.hasPassedComma()) return answer.fail(DosStatus::BadSyntax);
  command.splitFileName(std::max(afterColon - 2, 0));
  command.takeDrives();
  std::vector<Entry> entries;
  if (!search(entries, onlyType, true)) return false;
  const Request request = takeRequest(number);
  Channel& channel = channels[number];
  if (!(request.mode == Request::Mode::Write ? openToWrite(channel, request) : openToRead(channel, request)))
    return false;
  if (number > kSaveChannel || channel.relative) return true;
  // After an @, the drive remembers the directory's block in place of the file's.
  lastProgram = channel.purpose == Channel::Purpose::Replace ? channel.slot->block : channel.block;
  return true;
}

// The record length after L is a raw byte.
Drive::Request Drive::takeRequest(int number) const {
  const DosCommand::Field& name = command.fields[0];
  Request request;
  if (command.left.count > 1) request.take(command[command.fields[1].start]);
  if (command.left.count > 2 && request.type == Type::Relative) {
    request.recordLength = command[command.fields[2].start];
    if (!name.exists()) request.mode = Request::Mode::Write;
  } else if (command.left.count > 2) {
    request.take(command[command.fields[2].start]);
  }
  if (number <= kSaveChannel) request.mode = number == kLoadChannel ? Request::Mode::Read : Request::Mode::Write;
  if (request.type == Type::Deleted)
    request.type = number <= kSaveChannel ? Type::Program : name.exists() ? name.found->type : Type::Sequential;
  return request;
}

bool Drive::openToRead(Channel& channel, const Request& request) {
  if (!command.fields[0].exists()) return answer.fail(DosStatus::FileNotFound);
  const Entry& entry = *command.fields[0].found;
  const bool appends = request.mode == Request::Mode::Append;
  if (!entry.closed && request.mode != Request::Mode::Modify) return answer.fail(DosStatus::WriteFileOpen);
  if (entry.type != request.type || (appends && entry.type == Type::Relative))
    return answer.fail(DosStatus::FileTypeMismatch);
  if (request.recordLength != 0 && request.recordLength != entry.recordLength)
    return answer.fail(DosStatus::RecordNotPresent);
  if (appends) return startAppending(channel, entry);
  if (!(entry.type == Type::Relative ? openRelative(channel, entry) : startReading(channel, entry.first))) return false;
  channel.slot = entry.slot;
  return true;
}

// A file that was never closed gives up its entry, though not its blocks.
bool Drive::openToWrite(Channel& channel, const Request& request) {
  const DosCommand::Field& name = command.fields[0];
  if (!name.isPattern && name.found && !name.found->closed) {
    std::uint8_t* fields = blocks.change(name.found->slot);
    if (!fields) return false;
    fields[kEntryType] = 0;
    return create(channel, request.type, request.recordLength);
  }
  if (!name.isPattern && !name.exists()) return create(channel, request.type, request.recordLength);
  if (command[0] != '@') return answer.fail(name.isPattern ? DosStatus::WildcardInName : DosStatus::FileExists);
  if (!name.found || name.found->type != request.type || request.type == Type::Relative)
    return answer.fail(DosStatus::FileTypeMismatch);

  // The old file stays until the new one is closed, so the disk must have room for both.
  std::uint8_t* fields = startWriting(channel) ? blocks.change(name.found->slot) : nullptr;
  if (!fields) return false;
  fields[kEntryType] |= kReplacingBit;
  channel.block.putAt(fields + kEntryReplacement);
  channel.purpose = Channel::Purpose::Replace;
  channel.slot = name.found->slot;
  return true;
}

bool Drive::openRelative(Channel& channel, const Entry& entry) {
  if (entry.recordLength == 0 || entry.recordLength > Block::kDataSize) return answer.fail(DosStatus::OverflowInRecord);
  RelativeFile file(blocks, entry.recordLength);
  if (!file.open(entry) || !claim(channel, Channel::Use::Relative)) return false;
  channel.relative = std::move(file);
  return true;
}

// The entry is made at once, with no blocks. Only a relative file's is marked as closed.
bool Drive::create(Channel& channel, Type type, int recordLength) {
  std::optional<RelativeFile> relative;
  if (type == Type::Relative && (recordLength == 0 || recordLength > Block::kDataSize))
    return answer.fail(DosStatus::OverflowInRecord);
  if (!startWriting(channel)) return false;
  const Block first = channel.block;
  if (type == Type::Relative) {
    relative.emplace(blocks, recordLength);
    if (!takeBuffer(channel.side) || !relative->create(first) || !holdMap()) return false;
  }
  channel.slot = blocks.findSlot();
  std::uint8_t* fields = channel.slot ? blocks.change(*channel.slot) : nullptr;
  if (!fields) return false;
  std::fill(fields + kEntrySideSector, fields + kEntrySize, 0);
  fields[kEntryType] = static_cast<std::uint8_t>(type);
  first.putAt(fields + kEntryFirstBlock);
  blocks.disk->writeName(*channel.slot, command.nameOf(command.fields[0]));
  if (!relative) return true;
  fields[kEntryType] |= kClosedBit;
  fields[kEntryRecordLength] = recordLength;
  relative->firstSideSector().putAt(fields + kEntrySideSector);
  channel.use = Channel::Use::Relative;
  channel.relative = std::move(relative);
  return true;
}

// The directory is read through a channel of its own, which is why a fourth file cannot be opened. A name with no 0:
// makes the DOS look for a second drive, and the buffer that it takes for that is never given back.
bool Drive::search(std::vector<Entry>& matches, std::optional<Type> onlyType, bool stopsAtFirst) {
  if (command.mayMeanDriveOne() && lostBuffer == kNoBuffer && !takeBuffer(lostBuffer)) return false;
  if (command.wantsOnlyDriveOne()) return answer.fail(DosStatus::NotReady);
  Channel& channel = channels[kSearchChannel];
  if (!claim(channel, Channel::Use::Reading)) return false;
  const CbmDisk::Chain chain = blocks.disk->follow(blocks.disk->format().firstDirectoryBlock);
  for (const Block block : chain.blocks) {
    if ((block != chain.blocks.front() && !swapBuffers(channel)) || !load(channel, block)) return false;
    for (int offset = 0; offset < Block::kSize; offset += kEntrySize) {
      const std::uint8_t* fields = bufferOf(channel) + offset;
      if (fields[kEntryType] == 0) continue;
      const Entry entry = blocks.disk->entryAt({block, static_cast<std::uint8_t>(offset)});
      if (!command.match(entry, fields + kEntryName)) continue;
      if (onlyType.value_or(entry.type) == entry.type) matches.push_back(entry);
      if (command.hasFoundAll() || (stopsAtFirst && !matches.empty())) return true;
    }
  }
  return blocks.isWhole(chain);
}

}  // namespace typein::c64

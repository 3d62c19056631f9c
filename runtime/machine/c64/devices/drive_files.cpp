// The drive's data channels.
#include "runtime/machine/c64/devices/drive.h"
#include "runtime/machine/c64/kernal/control_codes.h"

#include <algorithm>
#include <utility>

namespace typein::c64 {
namespace {

using disk::D64;
using Mode = FileRequest::Mode;

// Opened as a file, the directory is its raw blocks from the header on.
D64::Entry rawDirectory() {
  return {.first = {D64::kDirectoryTrack, 0}};
}

}  // namespace

Drive::Drive(D64& inserted) : disk(&inserted) {
  report(DosStatus::PowerOn);
}

void Drive::open(int channel, std::string_view name) {
  if (channel == kCommandChannel) return execute(name);
  close(channel);
  report(DosStatus::Ok);
  if (name.starts_with('$')) return openDirectory(channel, name);
  if (name.starts_with('#')) {
    channels[channel] = {
        .use = Channel::Use::Buffer, .bytes = D64::Bytes(D64::kBlockSize), .position = 1, .limit = 255};
    return;
  }
  report(openFile(channel, parseFileRequest(name)));
}

void Drive::close(int channel) {
  if (channel == kCommandChannel) {
    for (int other = 0; other < kCommandChannel; ++other)
      close(other);
    return;
  }
  Channel closed = std::exchange(channels[channel], {});
  if (closed.use == Channel::Use::Writing) {
    if (closed.bytes.empty()) closed.bytes.push_back(code::kReturn);
    store(closed.request, closed.bytes);
  }
  if (closed.use == Channel::Use::Relative && closed.relative->isChanged())
    store(closed.request, closed.relative->records());
}

void Drive::write(int channel, std::uint8_t value) {
  if (channel == kCommandChannel) {
    command += static_cast<char>(value);
    return;
  }
  Channel& target = channels[channel];
  if (target.use == Channel::Use::Buffer) target.bytes[target.position++ % D64::kBlockSize] = value;
  if (target.use == Channel::Use::Relative) report(target.relative->write(value));
  if (target.use != Channel::Use::Writing) return;
  target.bytes.push_back(value);
  if (target.bytes.size() <= target.limit) return;
  target = {};
  report(DosStatus::DiskFull);
}

void Drive::endOfWriting(int channel) {
  if (channel == kCommandChannel) return execute(std::exchange(command, {}));
  if (channels[channel].use == Channel::Use::Relative) channels[channel].relative->endRecord();
}

std::optional<SerialByte> Drive::read(int channel) {
  if (channel == kCommandChannel) return readStatus();
  Channel& source = channels[channel];
  if (source.use == Channel::Use::Relative) {
    if (const std::optional<SerialByte> byte = source.relative->read()) return byte;
    report(DosStatus::RecordNotPresent);
    return SerialByte{code::kReturn, true};
  }
  if (source.use == Channel::Use::Buffer) {
    const std::size_t position = source.position++ % D64::kBlockSize;
    return SerialByte{source.bytes[position], position == source.limit};
  }
  if (source.use != Channel::Use::Reading || source.position == source.bytes.size()) return std::nullopt;
  const std::uint8_t value = source.bytes[source.position++];
  return SerialByte{value, source.position == source.bytes.size()};
}

void Drive::finishFiles() {
  for (Channel& channel : channels) {
    const FileRequest& request = channel.request;
    if (channel.use == Channel::Use::Writing && request.mode == Mode::Write && disk->find(request.name)) channel = {};
  }
  close(kCommandChannel);
}

void Drive::report(DosStatus status, int track, int sector) {
  answer = statusLine(status, track, sector);
}

DosStatus Drive::openFile(int channel, FileRequest request) {
  if (request.name.empty()) return DosStatus::NameMissing;
  if (isBeingWritten(request.name)) return DosStatus::WriteFileOpen;
  if (channel <= kSaveChannel) {
    request.mode = channel == kLoadChannel ? Mode::Read : Mode::Write;
    request.type = request.type.value_or(D64::FileType::Program);
  }
  std::optional<D64::Entry> entry = disk->find(request.name);
  // LOAD "*" passes over files that are not programs.
  if (request.mode == Mode::Read && request.type && hasWildcard(request.name))
    for (const D64::Entry& other : disk->directory().entries)
      if (entry && entry->type != request.type && D64::matches(request.name, other.name)) entry = other;
  if (entry && request.mode == Mode::Write && !request.replaces && request.type != D64::FileType::Relative)
    return hasWildcard(request.name) ? DosStatus::WildcardInName : DosStatus::FileExists;
  if (entry && request.type.value_or(entry->type) != entry->type) return DosStatus::FileTypeMismatch;
  if (entry) {
    request.name = entry->name;
    request.type = entry->type;
  }

  Channel& opened = channels[channel];
  opened.request = request;
  if (request.type == D64::FileType::Relative) return openRelative(opened, entry);
  if (request.mode == Mode::Write) return openForWriting(opened, entry);
  if (!entry) return DosStatus::FileNotFound;
  const DosStatus status = openForReading(opened, *entry);
  return request.mode == Mode::Append && status == DosStatus::Ok ? openForWriting(opened, entry) : status;
}

// A broken chain gives its error at once, and the bytes before the break can still be read.
DosStatus Drive::openForReading(Channel& channel, const D64::Entry& entry) {
  if (!entry.closed) return DosStatus::WriteFileOpen;
  D64::Contents contents = disk->read(entry);
  channel.use = Channel::Use::Reading;
  channel.bytes = std::move(contents.bytes);
  return statusOf(contents.error);
}

DosStatus Drive::openForWriting(Channel& channel, const std::optional<D64::Entry>& entry) {
  if (!entry && hasWildcard(channel.request.name)) return DosStatus::WildcardInName;
  channel.limit = (disk->blocksFree() + (entry ? entry->blocks : 0)) * D64::kBlockDataSize;
  if (channel.limit == 0) return DosStatus::DiskFull;
  channel.request.type = channel.request.type.value_or(D64::FileType::Sequential);
  channel.use = Channel::Use::Writing;
  return DosStatus::Ok;
}

DosStatus Drive::openRelative(Channel& channel, const std::optional<D64::Entry>& entry) {
  int& length = channel.request.recordLength;
  if (!entry && length == 0) return DosStatus::FileNotFound;
  if (!entry && hasWildcard(channel.request.name)) return DosStatus::WildcardInName;
  if (entry && length != 0 && length != entry->recordLength) return DosStatus::RecordNotPresent;
  if (entry) length = entry->recordLength;
  if (length == 0 || length > D64::kBlockDataSize) return DosStatus::OverflowInRecord;

  D64::Contents contents = entry ? disk->read(*entry) : D64::Contents{};
  if (contents.error != D64::Error::None) return statusOf(contents.error);
  channel.use = Channel::Use::Relative;
  channel.relative.emplace(std::move(contents.bytes), length, disk->blocksFree() + (entry ? entry->blocks : 0));
  return DosStatus::Ok;
}

void Drive::openDirectory(int channel, std::string_view request) {
  channels[channel].use = Channel::Use::Reading;
  channels[channel].bytes =
      channel == kLoadChannel ? directoryProgram(*disk, withoutReturn(request)) : disk->read(rawDirectory()).bytes;
}

bool Drive::isBeingWritten(std::string_view name) const {
  return std::ranges::any_of(channels, [&](const Channel& channel) {
    return channel.use == Channel::Use::Writing && channel.request.name == name;
  });
}

void Drive::store(const FileRequest& request, const std::vector<std::uint8_t>& bytes) {
  const std::optional<D64::Entry> old = disk->find(request.name);
  const DosStatus status = changed(old ? disk->replace(*old, *request.type, bytes, request.recordLength)
                                       : disk->write(request.name, *request.type, bytes, request.recordLength));
  if (status != DosStatus::Ok) report(status);
}

SerialByte Drive::readStatus() {
  const SerialByte byte{static_cast<std::uint8_t>(answer.front()), answer.size() == 1};
  answer.erase(0, 1);
  if (byte.isLast) report(DosStatus::Ok);
  return byte;
}

}  // namespace typein::c64

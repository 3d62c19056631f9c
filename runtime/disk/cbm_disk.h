// A Commodore disk, as a .d64, .d71 or .d81 image. Any bytes are safe: no chain is followed off the disk or twice.
#pragma once

#include "runtime/disk/cbm_format.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace typein::disk {

// Names are PETSCII, without their padding. A change that fails leaves the image as it was.
class CbmDisk {
public:
  using Bytes = std::vector<std::uint8_t>;
  using Block = CbmBlock;

  static constexpr std::size_t kNameLength = 16;

  enum class Error : std::uint8_t { None, FileExists, DiskFull, FileTooLarge, IllegalBlock, LoopingChain };
  enum class FileType : std::uint8_t { Deleted, Sequential, Program, User, Relative, Partition };

  // The place of an entry in the directory.
  struct Slot {
    Block block;
    std::uint8_t offset = 0;
    bool operator==(const Slot&) const = default;
  };

  struct Entry {
    std::string name;
    FileType type = FileType::Deleted;
    bool closed = true;  // A file that was never closed is listed with a star.
    bool locked = false;
    int recordLength = 0;
    int blocks = 0;
    Block first;
    Block firstSideSector;
    Slot slot;
  };

  // With an error, these hold what came before it.
  struct Chain {
    std::vector<Block> blocks;
    Error error = Error::None;
    Block end;  // The link that was not followed.
  };
  struct Directory {
    std::vector<Entry> entries;
    Error error = Error::None;
  };
  struct Contents {
    Bytes bytes;  // A program's begin with its load address.
    Error error = Error::None;
  };

  static const CbmFormat* formatOfSize(std::size_t size);  // With or without error bytes. Null for any other size.
  static std::optional<CbmDisk> open(Bytes image, std::string& whyNot);
  static CbmDisk blank(std::string_view name, std::string_view id = "00",
                       CbmFormat::Drive drive = CbmFormat::Drive::C1541);

  static std::string_view describe(Error error);        // "its chain of sectors loops"
  static std::string_view typeName(FileType type);      // "PRG"
  static std::string asciiName(std::string_view name);  // Shifted letters are plain, and other signs are {$hh}.

  const Bytes& image() const { return bytes; }
  const CbmFormat& format() const { return *shape; }
  std::string name() const;
  std::string id() const;
  int blocksFree() const;

  Directory directory() const;
  std::optional<Slot> freeSlot() const;  // In the blocks that the directory has.
  std::optional<Entry> find(std::string_view name) const;
  Entry entryAt(Slot slot) const;
  Contents read(const Entry& entry) const;

  // A relative file gets its side sectors; `contents` is its records, end to end.
  Error write(std::string_view name, FileType type, std::span<const std::uint8_t> contents, int recordLength = 0);
  Error replace(const Entry& entry, FileType type, std::span<const std::uint8_t> contents, int recordLength = 0);
  void scratch(const Entry& entry);
  void erase();                                                     // Every block, with its read error.
  void startDirectory(std::string_view name, std::string_view id);  // An empty one, with every block free.
  void writeName(Slot slot, std::string_view name);
  void writeBlockCount(Slot slot, std::size_t count);

  // `index` is a relative file's side sectors, after the 1581's super side sector.
  std::size_t indexSizeFor(std::size_t dataBlocks) const;
  void writeIndex(std::span<const Block> index, std::span<const Block> dataBlocks, int recordLength);

  bool exists(Block block) const;
  Chain follow(Block first) const;
  std::span<std::uint8_t> data(Block block) { return {&bytes[offsetOf(block)], Block::kSize}; }
  std::span<const std::uint8_t> data(Block block) const { return {&bytes[offsetOf(block)], Block::kSize}; }
  std::uint8_t* fields(Slot slot) { return &data(slot.block)[slot.offset]; }
  const std::uint8_t* fields(Slot slot) const { return &data(slot.block)[slot.offset]; }

  // An image may end with a byte for each block, which says what the drive met there: DOS's error 20 to 29, 74, or 0.
  int readError(Block block) const;
  int readErrorIn(const Entry& entry) const;  // The first.
  void clearReadError(Block block);

private:
  CbmDisk(Bytes image, const CbmFormat& format, int trackCount)
      : bytes(std::move(image)), shape(&format), tracks(trackCount) {}

  std::size_t offsetOf(Block block) const;
  std::size_t errorOffsetOf(Block block) const;
  std::optional<Slot> claimSlot();
  Error store(Slot slot, FileType type, std::span<const std::uint8_t> contents, int recordLength);

  Bytes bytes;
  const CbmFormat* shape;
  int tracks;
};

}  // namespace typein::disk

// A disk of the Commodore 1541 drive, as a .d64 image. Any bytes are safe: no chain is followed off the disk or twice.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace typein::disk {

// Names are PETSCII, without their padding. A change that fails leaves the image as it was.
class D64 {
public:
  using Bytes = std::vector<std::uint8_t>;

  static constexpr int kBlockSize = 256;
  static constexpr int kBlockDataSize = 254;
  static constexpr int kDirectoryTrack = 18;
  static constexpr std::size_t kNameLength = 16;
  static constexpr std::size_t kBlocksPerSideSector = 120;

  enum class Error : std::uint8_t { None, FileExists, DiskFull, FileTooLarge, IllegalBlock, LoopingChain };
  enum class FileType : std::uint8_t { Deleted, Sequential, Program, User, Relative };

  struct Block {
    std::uint8_t track = 0;  // From 1.
    std::uint8_t sector = 0;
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
    std::size_t offset = 0;  // Of the entry in the image.
  };

  // With an error, these hold what came before it.
  struct Directory {
    std::vector<Entry> entries;
    Error error = Error::None;
  };
  struct Contents {
    Bytes bytes;  // A program's begin with its load address.
    Error error = Error::None;
  };

  static bool hasImageSize(std::size_t size);  // 35, 40 or 42 tracks, with or without error bytes.
  static std::optional<D64> open(Bytes image, std::string& whyNot);
  static D64 blank(std::string_view name, std::string_view id = "00");

  static std::string_view describe(Error error);                         // "its chain of sectors loops"
  static std::string_view typeName(FileType type);                       // "PRG"
  static bool matches(std::string_view pattern, std::string_view name);  // With the drive's `*` and `?`.

  const Bytes& image() const { return bytes; }
  std::string name() const;
  std::string id() const;  // Five characters, as a directory shows them: "00 2A".
  int blocksFree() const;

  Directory directory() const;
  std::optional<Entry> find(std::string_view pattern) const;
  Contents read(const Entry& entry) const;

  // A relative file gets its side sectors; `contents` is its records, end to end.
  Error write(std::string_view name, FileType type, std::span<const std::uint8_t> contents, int recordLength = 0);
  Error replace(const Entry& entry, FileType type, std::span<const std::uint8_t> contents, int recordLength = 0);
  void scratch(const Entry& entry);
  void rename(const Entry& entry, std::string_view name);
  Error validate();  // Rebuilds the map of free blocks from the directory, and drops unclosed files.

  // Blocks, for direct access. The map of free blocks covers the first 35 tracks.
  static int sectorsOn(int track);
  bool exists(Block block) const;
  std::span<std::uint8_t> data(Block block) { return {&bytes[offsetOf(block)], kBlockSize}; }
  std::span<const std::uint8_t> data(Block block) const { return {&bytes[offsetOf(block)], kBlockSize}; }
  bool isFree(Block block) const;
  void setFree(Block block, bool free);

private:
  struct Chain {
    std::vector<Block> blocks;
    Error error = Error::None;
  };

  D64(Bytes image, int trackCount) : bytes(std::move(image)), tracks(trackCount) {}

  static std::size_t offsetOf(Block block);
  Chain follow(Block first) const;
  Chain blocksOf(const Entry& entry) const;
  Entry entryAt(std::size_t offset) const;
  void freeAllBlocks();
  std::optional<Block> allocateOnTrack(int track, int firstChoice);
  std::optional<Block> allocateAfter(Block previous);
  std::optional<std::size_t> claimEntry();
  std::optional<std::vector<Block>> writeChain(std::span<const std::uint8_t> contents);
  std::optional<std::vector<Block>> writeSideSectors(const std::vector<Block>& blocks, int recordLength);
  Error store(std::size_t entryOffset, FileType type, std::span<const std::uint8_t> contents, int recordLength);
  void writeName(std::size_t offset, std::string_view name);

  Bytes bytes;
  int tracks;
};

}  // namespace typein::disk

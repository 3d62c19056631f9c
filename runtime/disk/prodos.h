// A ProDOS volume of any size. Any bytes are safe: no chain is followed off the volume or for ever.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace typein::disk {

// A path here is within the volume, in capitals, with no slash at either end: "GAMES/CHESS". The empty one is the
// volume's own directory.
class ProDos {
public:
  using Bytes = std::vector<std::uint8_t>;

  static constexpr int kBlockSize = 512;
  static constexpr int kFloppyBlocks = 280;
  static constexpr int kMostBlocks = 0xFFFF;
  static constexpr std::size_t kNameLength = 15;
  static constexpr std::uint32_t kLargestFile = 0xFFFFFF;

  // With the numbers that the MLI gives.
  enum class Error : std::uint8_t {
    None = 0,
    BadCall = 0x01,
    BadCount = 0x04,
    InterruptsFull = 0x25,
    Io = 0x27,  // Here, a pointer that leaves the volume.
    NoDevice = 0x28,
    BadPath = 0x40,
    TooManyOpen = 0x42,
    NotOpen = 0x43,
    PathNotFound = 0x44,
    VolumeNotFound = 0x45,
    FileNotFound = 0x46,
    FileExists = 0x47,
    VolumeFull = 0x48,
    DirectoryFull = 0x49,
    IncompatibleFormat = 0x4A,
    UnknownStorage = 0x4B,
    EndOfFile = 0x4C,
    PastTheEnd = 0x4D,
    AccessDenied = 0x4E,
    FileOpen = 0x50,
    DamagedDirectory = 0x51,
    NotProDos = 0x52,
    BadParameter = 0x53,
    BadBuffer = 0x56,
    DuplicateVolume = 0x57,
  };

  // Any other byte is a type too.
  enum class FileType : std::uint8_t {
    Text = 0x04,
    Binary = 0x06,
    Directory = 0x0F,
    Integer = 0xFA,
    Applesoft = 0xFC,
    Variables = 0xFD,
    System = 0xFF,
  };

  // A seedling is one block of data, a sapling has an index of up to 256, and a tree an index of those indexes.
  enum class Storage : std::uint8_t { Deleted = 0, Seedling = 1, Sapling = 2, Tree = 3, Directory = 13, Volume = 15 };

  static constexpr std::uint8_t kMayRead = 0x01;
  static constexpr std::uint8_t kMayWrite = 0x02;
  static constexpr std::uint8_t kNeedsBackup = 0x20;
  static constexpr std::uint8_t kMayRename = 0x40;
  static constexpr std::uint8_t kMayDestroy = 0x80;
  static constexpr std::uint8_t kUnlocked = kMayRead | kMayWrite | kMayRename | kMayDestroy;

  struct Entry {
    std::string name;
    Storage storage = Storage::Seedling;
    FileType type = FileType::Binary;
    std::uint16_t auxType = 0;  // A load address, or a text file's record length.
    std::uint8_t access = kUnlocked;
    std::uint32_t created = 0;  // The date in the low word, and the time in the high one.
    std::uint32_t modified = 0;
    std::uint32_t size = 0;
    std::uint16_t blocks = 0;
    std::uint16_t keyBlock = 0;
    std::uint16_t parentBlock = 0;  // The key block of its directory.
    std::size_t offset = 0;         // Of the entry in the image.

    bool isDirectory() const { return storage == Storage::Directory || storage == Storage::Volume; }
    bool isLocked() const { return (access & kUnlocked) != kUnlocked; }
  };

  struct File {
    std::string path;
    Entry entry;
  };

  // With an error, these hold what could be read.
  struct Catalogue {
    std::vector<File> files;
    Error error = Error::None;
  };
  struct Contents {
    Bytes bytes;  // With no header. Text has bit 7 clear, and a hole is zeros.
    Error error = Error::None;
  };

  static bool isVolume(std::span<const std::uint8_t> image);  // In the order of its blocks.
  // Also takes an image of whole tracks in DOS 3.3's order.
  static std::optional<ProDos> open(Bytes image, std::string& whyNot);
  static ProDos fromBlocks(Bytes image);  // Asks nothing: it may be no volume at all.
  // With no boot code. `directoryBlocks` hold 13 files each, less one for the header.
  static ProDos blank(std::string_view name, int blocks = kFloppyBlocks, int directoryBlocks = 4);
  static Bytes inOtherOrder(Bytes image);  // Between the order of blocks and DOS 3.3's. Wants whole tracks.

  static bool isName(std::string_view name);            // A capital, and up to 14 capitals, digits and full stops.
  static std::string legalName(std::string_view text);  // The nearest: "my game" gives MY.GAME.
  static std::string typeName(FileType type);           // As CAT shows it: "BAS", "$B3".
  static std::string_view describe(Error error);        // "the disk is full"

  const Bytes& image() const { return bytes; }  // In the order of its blocks.
  std::uint64_t revision() const { return changes; }
  std::string name() const { return root().name; }
  int blocksInAll() const;  // As the header has it. An image may hold fewer.
  int blocksFree() const;

  Entry root() const;
  Error find(std::string_view path, Entry& found) const;
  Catalogue catalogue() const;  // Every file, each directory just before what it holds.
  Contents read(const Entry& file) const;

  // Makes a whole new file, and the directories on its path. If that fails, none of them is left.
  Error write(std::string_view path, FileType type, std::span<const std::uint8_t> contents, std::uint16_t auxType = 0);

  // An empty file or directory, with the storage, types, access and date of `entry`, which becomes the new one's.
  Error create(std::string_view path, Entry& entry);
  Error remove(const Entry& entry);
  Error rename(const Entry& entry, std::string_view name);

  // A directory reads as its blocks. Neither of the two that change a file stores its entry.
  Error readAt(const Entry& file, std::uint32_t position, std::span<std::uint8_t> to) const;
  Error writeAt(Entry& file, std::uint32_t& position, std::span<const std::uint8_t> from);
  Error resize(Entry& file, std::uint32_t size);
  void store(const Entry& entry);

  bool exists(int block) const { return block >= 0 && static_cast<std::size_t>(block) < bytes.size() / kBlockSize; }
  std::span<const std::uint8_t> data(int block) const { return {&bytes[offsetOf(block)], kBlockSize}; }
  std::span<std::uint8_t> change(int block) { return {changeAt(offsetOf(block)), kBlockSize}; }

private:
  struct Chain {
    std::vector<int> blocks;
    Error error = Error::None;
  };

  explicit ProDos(Bytes image) : bytes(std::move(image)) {}

  static std::size_t offsetOf(int block) { return static_cast<std::size_t>(block) * kBlockSize; }
  std::uint8_t* changeAt(std::size_t offset);

  // Directories: prodos_directory.cpp.
  Chain follow(int keyBlock, std::vector<bool>& seen) const;
  Chain follow(int keyBlock) const;
  static std::vector<std::size_t> slotsIn(const Chain& chain);
  Entry entryAt(std::size_t offset, int parentBlock) const;
  Error findIn(const Entry& directory, std::string_view name, Entry& found) const;
  Error findFreeSlot(Entry& directory, std::size_t& offset);
  void writeHeader(const Entry& directory);
  void countFiles(int keyBlock, int difference);

  // Blocks and files: prodos_file.cpp.
  int usableBlocks() const;
  std::size_t mapOffset() const;
  int allocate();  // Cleared; or 0, when the volume is full.
  void release(int block);
  int pointerIn(int index, int place) const;
  void setPointer(int index, int place, int block);
  std::optional<int> dataBlock(const Entry& file, int number) const;  // 0 for a hole, and nothing if it is damaged.
  Error provideBlock(Entry& file, int number, int& block);
  int addBlock(Entry& file);
  void releaseFrom(Entry& file, int index, int firstPlace);
  void releaseAfter(Entry& file, int lastKept);

  Bytes bytes;
  std::uint64_t changes = 0;
};

// As updateDos33, for images in the order of their blocks.
std::optional<ProDos::Bytes> updateProDos(const ProDos::Bytes& saved, const ProDos::Bytes& before,
                                          const ProDos::Bytes& after);

}  // namespace typein::disk

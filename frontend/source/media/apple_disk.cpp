// From any image of an Apple disk to its sectors, and to the file system on them.
#include "frontend/source/input_file.h"
#include "frontend/source/media/apple.h"
#include "frontend/source/media/apple_tracks.h"
#include "frontend/source/media/bytes.h"
#include "frontend/tokenise/listing.h"
#include "ir/core/input_error.h"
#include "runtime/disk/dos33.h"
#include "runtime/disk/dos33_structures.h"
#include "runtime/disk/prodos.h"

#include <fmt/core.h>

#include <algorithm>

namespace typein::frontend {
namespace {

using disk::Dos33;
using disk::ProDos;

constexpr std::size_t kFloppySize = std::size_t{Dos33::kStandardTracks} * Dos33::kTrackSize;
constexpr std::size_t kOldSectorsPerTrack = 13;
constexpr std::size_t kOldTrackSize = kOldSectorsPerTrack * Dos33::kSectorSize;
constexpr std::size_t kOldFloppySize = Dos33::kStandardTracks * kOldTrackSize;

// What MacBinary and Disk Copy put before an image.
constexpr std::size_t kHeaderSizes[] = {0, 128, 84};

// The header of a .2mg file.
constexpr std::string_view kTwoImgSignature = "2IMG";
constexpr std::size_t kTwoImgHeaderSize = 64;
constexpr std::size_t kTwoImgHeaderLength = 8;
constexpr std::size_t kTwoImgVersion = 10;
constexpr std::size_t kTwoImgFormat = 12;
constexpr std::size_t kTwoImgBlocks = 20;
constexpr std::size_t kTwoImgDataOffset = 24;
constexpr std::size_t kTwoImgDataLength = 28;
enum TwoImgFormat : std::uint8_t { kDosOrder, kProDosOrder, kNibbles };

bool isTwoImg(ByteView bytes) {
  return asText(bytes).starts_with(kTwoImgSignature) && contains(asText(bytes), std::string_view("\0", 1));
}

ByteView diskInTwoImg(const std::string& file, ByteView bytes) {
  const std::size_t offset = std::max(littleEndian(bytes, kTwoImgDataOffset, 4), kTwoImgHeaderSize);
  if (offset >= bytes.size()) refuse(file, "the disk image is cut short: it ends before its first sector");
  std::size_t length = littleEndian(bytes, kTwoImgDataLength, 4);
  if (length == 0) length = littleEndian(bytes, kTwoImgBlocks, 4) * ProDos::kBlockSize;
  return partOf(bytes, offset, length == 0 ? SIZE_MAX : length);
}

Bytes inTwoImg(const Volume& volume) {
  const bool isProDos = volume.system == &proDosFileSystem();
  Bytes file(kTwoImgHeaderSize);
  std::ranges::copy(std::string(kTwoImgSignature) + "TYPE", file.begin());
  file[kTwoImgHeaderLength] = kTwoImgHeaderSize;
  file[kTwoImgVersion] = 1;
  file[kTwoImgFormat] = isProDos ? kProDosOrder : kDosOrder;
  setWord(file, kTwoImgBlocks, isProDos ? volume.image.size() / ProDos::kBlockSize : 0);
  file[kTwoImgDataOffset] = kTwoImgHeaderSize;
  setWord(file, kTwoImgDataLength, volume.image.size());
  setWord(file, kTwoImgDataLength + 2, volume.image.size() >> 16);
  file.insert(file.end(), volume.image.begin(), volume.image.end());
  return file;
}

// Transfers cut a few bytes from an image, or pad it. 0 if it is too far from whole tracks.
std::size_t wholeTracksSize(std::size_t size) {
  constexpr std::size_t kMostLost = 1024;
  const std::size_t whole = (size + kMostLost) / Dos33::kTrackSize * Dos33::kTrackSize;
  return Dos33::hasImageSize(whole) ? whole : 0;
}

// The greeting's name is as far into DOS 3.2's image as into DOS 3.3's, but the first track is three sectors shorter.
void moveGreeting(Bytes& image) {
  using namespace disk::dos33;
  std::optional<Dos33> disk = Dos33::fromDosOrder(image);
  if (!disk || !disk->hasPlaceForGreeting()) return;
  const auto name =
      disk->data({kGreetingSector.track, kGreetingSector.number + 3}).subspan(kGreetingName, Dos33::kNameLength);
  std::ranges::copy(name, &disk->change(kGreetingSector)[kGreetingName]);
  image = disk->image();
}

// As the MUFFIN program would leave it, but with every file where it was: each track gains three free sectors.
void makeSixteenSectors(Bytes& image) {
  using namespace disk::dos33;
  constexpr int kTracksOfDos = 3;
  constexpr int kAddedSectors = 0xE000;
  std::uint8_t* contents = &image[std::size_t{kCatalogueTrack} * Dos33::kTrackSize];
  if (contents[kSectorCount] != kOldSectorsPerTrack) return;
  contents[kSectorCount] = Dos33::kSectorsPerTrack;
  for (int track = 0; track < Dos33::kStandardTracks; ++track) {
    std::uint8_t* map = &contents[kFreeMap + track * kFreeMapStride];
    const int free =
        (map[0] << 8 | map[1]) >> 3 | (track >= kTracksOfDos && track != kCatalogueTrack ? kAddedSectors : 0);
    map[0] = free >> 8;
    map[1] = free;
  }
  moveGreeting(image);
}

Bytes fromThirteenSectors(ByteView bytes) {
  Bytes image(kFloppySize);
  for (std::size_t track = 0; track < Dos33::kStandardTracks; ++track)
    std::ranges::copy(bytes.subspan(track * kOldTrackSize, kOldTrackSize), &image[track * Dos33::kTrackSize]);
  makeSixteenSectors(image);
  return image;
}

bool hasPrograms(const Volume& volume) {
  return std::ranges::any_of(volume.files, [](const VolumeFile& file) { return static_cast<bool>(file.program); });
}

// An image of tracks says which sector is which, and an image of sectors does not.
constexpr std::optional<Dos33::Order> kKnownOrder;

// A disk that was formatted twice, or made for both systems, has both directories.
std::optional<Volume> readSectors(const std::string& file, ByteView bytes, std::optional<Dos33::Order> likely) {
  Bytes image = copyOf(bytes);
  std::optional<Volume> dos;
  std::string whyNot;
  if (const std::size_t size = wholeTracksSize(image.size()); size != 0) {
    Bytes tracks = image;
    tracks.resize(size);
    if (const std::optional<Dos33> disk = Dos33::open(tracks, whyNot, likely.value_or(Dos33::Order::Dos)))
      dos = dos33FileSystem().read(file, likely ? disk->image() : tracks);
    if (image.size() % ProDos::kBlockSize != 0) image = std::move(tracks);
  }
  const std::optional<ProDos> disk = ProDos::open(std::move(image), whyNot);
  if (!disk) return dos;
  Volume proDos = proDosFileSystem().read(file, disk->image());
  if (dos && hasPrograms(*dos) && !hasPrograms(proDos)) return dos;
  if (const std::size_t stated = disk->blocksInAll(); stated * ProDos::kBlockSize > proDos.image.size())
    proDos.warning = fmt::format("the image holds only {} of its volume's {} blocks",
                                 proDos.image.size() / ProDos::kBlockSize, stated);
  return proDos;
}

std::string whyNoVolume(ByteView bytes) {
  if (bytes.size() < kFloppySize && wholeTracksSize(bytes.size()) == 0)
    return fmt::format("it is cut short: it has {} bytes, and a DOS 3.3 disk has {}", bytes.size(), kFloppySize);
  return "it has neither a DOS 3.3 catalogue nor a ProDOS directory; it may be copy-protected, start itself with no "
         "DOS, or belong to Pascal or CP/M";
}

Volume readImage(const std::string& file, ByteView bytes, Dos33::Order likely) {
  if (bytes.size() == kOldFloppySize && !ProDos::isVolume(bytes))
    if (auto volume = readSectors(file, fromThirteenSectors(bytes), kKnownOrder)) return std::move(*volume);
  for (const std::size_t header : kHeaderSizes)
    if (auto volume = readSectors(file, partOf(bytes, header), likely)) return std::move(*volume);
  refuse(file, whyNoVolume(bytes));
}

void markUnread(VolumeFile& file) {
  constexpr std::string_view kProblem = "some of its sectors cannot be read";
  file.hasUnreadSectors = true;
  if (file.program || file.program.damaged)
    file.program = {.problem = std::string(kProblem), .damaged = true};
  else
    file.warning = kProblem;
}

// Which files lie on sectors that were not read shows when those sectors are given other bytes.
void markUnreadFiles(const std::string& file, Volume& volume, const DecodedDisk& decoded) {
  Bytes filled = decoded.image;
  for (std::size_t at = 0; at < filled.size(); ++at)
    if (!decoded.isRead[at / Dos33::kSectorSize]) filled[at] = UINT8_MAX;
  const std::optional<Volume> other = readSectors(file, filled, kKnownOrder);
  if (!other || other->system != volume.system) return;
  const std::vector<LooseFile> files = volume.system->readFiles(volume);
  const std::vector<LooseFile> twins = volume.system->readFiles(*other);
  for (std::size_t index = 0; index < std::min(files.size(), twins.size()); ++index)
    if (files[index].bytes != twins[index].bytes || files[index].problem != twins[index].problem)
      markUnread(volume.files[index]);
}

Volume readTracks(const std::string& file, DecodedDisk decoded) {
  if (decoded.sectorsPerTrack == kOldSectorsPerTrack) makeSixteenSectors(decoded.image);
  std::string warning;
  if (decoded.missingSectors > 0)
    warning =
        fmt::format("the disk is copy-protected or damaged: {} of its sectors cannot be read", decoded.missingSectors);
  else if (decoded.alteredSectors > 0)
    warning = "the disk is copy-protected: its sectors have altered marks, but all of them could be read";
  std::optional<Volume> volume = readSectors(file, decoded.image, kKnownOrder);
  if (!volume) refuse(file, warning.empty() ? whyNoVolume(decoded.image) : warning + ", and no catalogue was found");
  if (decoded.missingSectors > 0) markUnreadFiles(file, *volume, decoded);
  if (!warning.empty()) volume->warning = warning;
  return std::move(*volume);
}

}  // namespace

bool isMarkedAppleDisk(ByteView bytes) {
  return isTwoImg(bytes) || isWoz(bytes) || isNib(bytes) ||
         std::ranges::any_of(kHeaderSizes, [&](std::size_t header) { return ProDos::isVolume(partOf(bytes, header)); });
}

bool hasAppleDiskSize(std::size_t size) {
  return size == kOldFloppySize || wholeTracksSize(size) != 0;
}

Volume readAppleDisk(const std::string& file, ByteView bytes) {
  const std::string extension = extensionOf(file);
  if (isWoz(bytes)) return readTracks(file, decodeWoz(file, bytes));
  if (isTwoImg(bytes)) {
    const std::size_t format = littleEndian(bytes, kTwoImgFormat, 4);
    if (format == kNibbles) return readTracks(file, decodeNib(diskInTwoImg(file, bytes)));
    return readImage(file, diskInTwoImg(file, bytes),
                     format == kProDosOrder ? Dos33::Order::ProDos : Dos33::Order::Dos);
  }
  if (isNib(bytes) || (extension == "NIB" && !hasAppleDiskSize(bytes.size())))
    return readTracks(file, decodeNib(bytes));
  if (extension == "WOZ" && !hasAppleDiskSize(bytes.size())) refuse(file, "it does not begin as a WOZ image does");
  return readImage(file, bytes, extension == "PO" ? Dos33::Order::ProDos : Dos33::Order::Dos);
}

Bytes appleDiskFile(const std::string& file, const Volume& volume, std::string_view extension) {
  if (extension == "2MG") return inTwoImg(volume);
  const bool wantsBlocks = isAmong(extension, "PO HDV");
  if (wantsBlocks == (volume.system == &proDosFileSystem())) return volume.image;
  if (!Dos33::hasImageSize(volume.image.size()))
    throw ir::InputError(diagnostic(file, {}, "error", "the volume is not a 140K floppy; write a .po, .hdv or .2mg"),
                         ir::InputError::kUsageOrUnreadable);
  return ProDos::inOtherOrder(volume.image);
}

}  // namespace typein::frontend

#include "runtime/machine/apple2/dos/drive.h"

#include "runtime/machine/apple2/clock.h"
#include "runtime/machine/apple2/dos/files.h"

#include <algorithm>

namespace typein::apple2::dos {

using disk::Dos33;

namespace {

constexpr std::uint64_t kQuietCycles = 5ULL * kCyclesPerSecond;

}  // namespace

Error checkDrive(int slot, int driveNumber, int volume) {
  if (slot != kDriveSlot || driveNumber != 1) return Error::Io;
  return volume == 0 || volume == kDiskVolume ? Error::None : Error::VolumeMismatch;
}

void Drive::load() {
  for (const abi::Disk& given : run.manifest().disks)
    add(given.name, Dos33::fromDosOrder(given.image).value_or(Dos33::blank()));
  if (disks.empty()) add("disk.dsk", Dos33::blank());
}

void Drive::add(std::string name, const Dos33& original) {
  if (std::ranges::count(disks, name, &Disk::savedName) != 0) name = std::to_string(disks.size() + 1) + "-" + name;
  std::optional<Dos33> contents = original;
  if (auto saved = run.host().loadSaved(name)) contents = Dos33::fromDosOrder(std::move(*saved));
  if (!contents) {
    run.end(host::Ending::Error,
            "the saved copy of " + name + " is not a whole disk image; move it away to start afresh");
    contents = original;
  }
  disks.push_back({.contents = *contents, .savedName = name, .triedRevision = contents->revision()});
}

void Drive::save(int index) {
  Disk& changed = disks[index];
  Dos33 settled = changed.contents;
  files.closeOnCopy(index, settled);
  changed.lastSaveFailed = !run.host().save(changed.savedName, settled.image());
  changed.triedRevision = changed.contents.revision();
}

void Drive::save() {
  for (std::size_t i = 0; i < disks.size(); ++i) {
    if (disks[i].contents.revision() != disks[i].triedRevision) save(static_cast<int>(i));
  }
}

void Drive::saveIfIdle() {
  if (!files.anyOpen()) save();
}

void Drive::saveIfQuiet() {
  if (disk().revision() != quietRevision) {
    quietRevision = disk().revision();
    quietSince = run.cycles;
  } else if (run.cycles - quietSince > kQuietCycles) {
    saveIfIdle();
  }
}

void Drive::saveAtEnd() {
  for (std::size_t i = 0; i < disks.size(); ++i) {
    if (disks[i].lastSaveFailed || disks[i].contents.revision() != disks[i].triedRevision) save(static_cast<int>(i));
  }
}

}  // namespace typein::apple2::dos

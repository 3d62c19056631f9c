#include "runtime/machine/apple2/system.h"

#include "runtime/machine/apple2/clock.h"
#include "runtime/machine/apple2/dos/entry_points.h"
#include "runtime/machine/apple2/dos/files.h"
#include "runtime/machine/apple2/dos/hooks.h"
#include "runtime/machine/apple2/dos/memory.h"
#include "runtime/machine/apple2/dos/state.h"
#include "runtime/machine/apple2/hardware/drives.h"
#include "runtime/machine/apple2/hardware/model.h"
#include "runtime/machine/apple2/prodos/entry_points.h"
#include "runtime/machine/apple2/prodos/errors.h"
#include "runtime/machine/apple2/prodos/mli/files.h"
#include "runtime/machine/apple2/prodos/state.h"

#include <string>
#include <utility>

namespace typein::apple2::system {

void start() {
  const abi::Manifest& manifest = run.manifest();
  const bool hasDisk = !manifest.disks.empty() && !manifest.disks.front().isInSecondDrive;
  runsProDos = hasDisk ? disk::ProDos::isVolume(manifest.disks[drives.current()].image) : manifest.settings.proDos;
  startsAsIIe = runsProDos || manifest.settings.appleModel == abi::AppleModel::IIe;
  drives.load();
  if (startsAsIIe) becomeIIe();
  if (runsProDos)
    prodos::initialise();
  else
    dos::initialise();
}

void boot() {
  if (drives.disk(drives.current()).isOtherSystems())
    return run.refuse("this disk is for the other of DOS 3.3 and ProDOS; start from it with --disk");
  if (runsProDos)
    prodos::boot();
  else
    dos::boot();
}

bool require(Kind kind) {
  const bool isProDos = kind == Kind::ProDos;
  if (isProDos == runsProDos) return true;
  run.refuse(isProDos ? "the program calls a routine of ProDOS; build it with --os prodos"
                      : "the program calls a routine of DOS 3.3, which ProDOS does not have");
  return false;
}

void warnOfPatch(Address address) {
  static bool hasWarned = false;
  if (std::exchange(hasWarned, true)) return;
  run.host().warn(std::string("the program has changed ") + (runsProDos ? "BASIC.SYSTEM" : "DOS") + "'s code at " +
                  std::to_string(address) + "; typein does that job itself, so the change may have no effect");
}

std::string_view takeErrorText(int code) {
  return runsProDos ? prodos::takeRaisedText() : dos::errorText(code);
}

bool programIsRunning() {
  return runsProDos ? ram(prodos::kRunning) != 0 : dos::programIsRunning();
}

bool hasExecFile() {
  return runsProDos ? prodos::isSet(prodos::kExecActive) : ram(dos::kExecActive) != 0;
}

bool isWritingFile() {
  return dos::files.anyBeingWritten() || prodos::mli::anyBeingWritten();
}

Disk withFilesClosed(int index) {
  const Disk& disk = drives.disk(index);
  Disk copy = disk;
  if (copy.sectors) dos::files.closeOnCopy(index, *copy.sectors);
  if (disk.blocks && copy.blocks) prodos::mli::flushOnCopy(*disk.blocks, *copy.blocks);
  return copy;
}

}  // namespace typein::apple2::system

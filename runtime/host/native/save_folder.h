// Saves as ordinary files in one folder, which several runs may use at once.
#pragma once

#include "runtime/host/launch.h"
#include "runtime/host/portable/save_store.h"

#include <utility>

namespace typein::host {

// Under the XDG data folder. Empty if the user has no home.
std::string defaultSaveFolder();

class SaveFolder final : public SaveStore {
public:
  // The folder is made by the first save.
  SaveFolder(std::string path, Identity program, DiskUpdater updater = nullptr)
      : folder(std::move(path)), identity(std::move(program)), updateDisk(updater) {}

  Loaded load(std::string_view name) override;
  Saved save(std::string_view name, std::span<const std::uint8_t> bytes) override;
  Saved append(std::string_view name, std::string_view text) override;
  std::string placeOf(std::string_view name) override { return slotFor(name).path; }

private:
  struct Slot {
    std::string name;
    std::string path;
    std::optional<std::string> content;  // As this run last saw it.
  };

  const abi::Disk* findDisk(std::string_view name) const;
  Loaded bringUpToDate(Slot& slot, const abi::Disk& disk) const;
  bool write(const std::string& path, std::string_view content, const abi::Disk* disk) const;
  Slot& slotFor(std::string_view name);
  std::string fileName(std::string_view name) const;
  Saved saveLocked(Slot& slot, std::string_view content);

  std::string folder;
  Identity identity;
  DiskUpdater updateDisk;
  std::vector<Slot> slots;
};

}  // namespace typein::host

// Saves as ordinary files in one folder, which several runs may use at once.
#pragma once

#include "runtime/host/launch.h"
#include "runtime/host/portable/save_store.h"

namespace typein::host {

// Under the XDG data folder. Empty if the user has no home.
std::string defaultSaveFolder();

class SaveFolder final : public SaveStore {
public:
  // The folder is made by the first save.
  SaveFolder(std::string path, Identity program) : folder(std::move(path)), identity(std::move(program)) {}

  Loaded load(std::string_view name) override;
  Saved save(std::string_view name, std::span<const std::uint8_t> bytes) override;

private:
  struct Slot {
    std::string name;
    std::string path;
    std::optional<std::string> content;  // As this run last saw it.
  };

  Slot& slotFor(std::string_view name);
  std::string fileName(std::string_view name) const;
  Saved saveLocked(Slot& slot, std::string_view content);

  std::string folder;
  Identity identity;
  std::vector<Slot> slots;
};

}  // namespace typein::host

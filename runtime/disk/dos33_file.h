// An open file on a DOS 3.3 disk: a run of bytes with holes where nothing was ever written.
#pragma once

#include "runtime/disk/dos33.h"

namespace typein::disk {

// Every call is given the disk that the file is on. Bytes go straight to the image; the catalogue and the map of free
// sectors are right only after `close`.
class Dos33File {
public:
  using Error = Dos33::Error;

  Dos33File(const Dos33& disk, Dos33::Entry existing);
  static std::optional<Dos33File> create(Dos33& disk, std::string_view name, Dos33::FileType type, Error& error);

  const Dos33::Entry& entry() const { return file; }

  std::uint32_t position = 0;

  Error read(const Dos33& disk, std::uint8_t& byte);  // A hole is the end of the data.
  Error write(Dos33& disk, std::uint8_t byte);
  // Leaves this object as it is, so closing on a copy of the disk gives a sound image while the file stays open.
  void close(Dos33& disk) const;

private:
  Dos33File() = default;

  std::optional<Dos33::Sector> allocate(Dos33& disk);
  Error addList(Dos33& disk);

  Dos33::Entry file;
  Dos33::Chain lists;
  Dos33::Claim claim;
  bool hasGrown = false;
};

}  // namespace typein::disk

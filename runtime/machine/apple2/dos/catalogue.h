// CATALOG, and the copies of the disk's catalogue that DOS leaves in memory.
#pragma once

#include "runtime/disk/dos33.h"
#include "runtime/machine/apple2/addresses.h"

#include <cstdint>
#include <optional>

namespace typein::apple2::dos {

void initialiseCatalogueStyle();
bool isCatalogueStyle(Address address);  // A byte of its code that is obeyed when it is changed.
void printCatalogue();
void endCatalogueRow();  // Pauses at the end of a page.
void printNumber(std::uint8_t number);

// The table of contents, and the catalogue's sector that holds the file, or else the last that was looked at.
void rememberCatalogue(const std::optional<disk::Dos33::Entry>& file);

}  // namespace typein::apple2::dos

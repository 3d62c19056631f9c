// DOS for machine code: sectors through RWTS, and files through the file manager. Each sets the carry after an error.
#pragma once

namespace typein::apple2::dos {

void transferSector();  // A and Y point to the request.
void callFileManager();

void boot();  // PR#6: runs the greeting program of the disk in the drive.

}  // namespace typein::apple2::dos

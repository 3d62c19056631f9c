// A program as the machine would hold it, with the way back to the text that it came from.
#pragma once

#include "runtime/abi/manifest.h"

#include <cstdint>
#include <string>
#include <vector>

namespace typein::ir {

// Offsets into Source::image.
struct Range {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  bool operator==(const Range&) const = default;
};

// The text that one byte of the image came from. Rows and columns count from 1; columns and widths are in bytes.
struct Position {
  std::uint32_t row = 0;
  std::uint32_t column = 0;
  std::uint32_t width = 0;
};

// Something that the front end noticed on the way. The lint rule of that id reports it.
struct Remark {
  std::string rule;
  std::string message;
  Range range;
};

// The rows of an included file come after all of the listing's own, so that a row's number is always an index.
struct Include {
  std::string file;
  std::uint32_t firstRow = 0;
  Position directive;
};

struct Source {
  std::string file;  // As the user named it.
  std::string name;  // On its disk, in ASCII.

  // C64 and Applesoft: memory from 2049, with the links right for that address, the two closing zeros, and whatever
  // the file had after them. ZX80: a tape image, which is memory from 16384 up to E_LINE.
  std::vector<std::uint8_t> image;

  std::vector<std::string> rows;    // The file's text in UTF-8, or else a listing of the image.
  std::vector<Position> positions;  // One for each byte of the image. Row 0 where no text stands for it.
  bool isText = true;               // Whether `rows` are the file's own.
  std::vector<Remark> remarks;

  std::vector<Include> includes;        // In the order of their rows.
  std::vector<abi::Poke> pokes;         // From #poke and #load.
  std::vector<std::string> otherFiles;  // All that its directives have read.

  bool isOnDisk() const { return !isText && !name.empty(); }
};

}  // namespace typein::ir

#include "test/fuzz/check_input.h"

#include "ir/core/input_error.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace typein::fuzz {
namespace {

void require(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "does not hold: %s\n", what);
  std::abort();
}

void requirePrintable(const std::string& text) {
  require(frontend::printable(text) == text, "text is safe for a terminal");
}

void checkSource(const ir::Source& source) {
  requirePrintable(source.name);
  std::ranges::for_each(source.rows, requirePrintable);
  require(source.positions.size() == source.image.size(), "each byte has a position");
  for (const ir::Position& position : source.positions) {
    if (position.row == 0) continue;
    require(position.row <= source.rows.size() && position.column >= 1, "a position is in the file");
    require(position.column - 1 + position.width <= source.rows[position.row - 1].size(), "a position is in its row");
  }
  for (const ir::Remark& remark : source.remarks) {
    requirePrintable(remark.message);
    require(remark.range.begin < remark.range.end && remark.range.end <= source.image.size(),
            "a remark is in the image");
  }
}

void checkRoundTrip(ir::Dialect dialect, const ir::Source& source) {
  const std::string listing = frontend::listingOf(dialect, source);
  const frontend::Inputs again = frontend::loadFiles({{"listing", {listing.begin(), listing.end()}}}, {});
  require(again.dialect == dialect && again.programs.front().image == source.image, "a listing gives the same bytes");
}

}  // namespace

void checkInput(const std::string& name, std::span<const std::uint8_t> bytes, std::optional<ir::Dialect> dialect) {
  frontend::Inputs inputs;
  try {
    inputs = frontend::loadFiles({{name, {bytes.begin(), bytes.end()}}}, {.dialect = dialect});
  } catch (const ir::InputError& error) {
    requirePrintable(error.what());
    return;
  }
  require(inputs.start < inputs.programs.size(), "there is a program to start");
  std::ranges::for_each(inputs.notes, requirePrintable);
  for (const ir::Source& source : inputs.programs) {
    checkSource(source);
    checkRoundTrip(inputs.dialect, source);
  }
}

frontend::Bytes diskWith(std::span<const std::uint8_t> bytes, std::size_t offset, std::size_t diskSize) {
  frontend::Bytes disk(diskSize);
  std::copy_n(bytes.begin(), std::min(bytes.size(), diskSize - offset), &disk[offset]);
  return disk;
}

}  // namespace typein::fuzz

// The texts that the 1541 takes and gives: file names with their options, and the directory.
#pragma once

#include "runtime/disk/d64.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace typein::c64 {

// "@0:SCORES,S,W"
struct FileRequest {
  enum class Mode : std::uint8_t { Read, Write, Append };

  std::string name;
  bool replaces = false;
  std::optional<disk::D64::FileType> type;
  Mode mode = Mode::Read;
  int recordLength = 0;
};

FileRequest parseFileRequest(std::string_view text);

std::string_view withoutReturn(std::string_view text);
std::string_view afterColon(std::string_view text);               // The whole text if it has none.
std::vector<std::string_view> splitNames(std::string_view list);  // At its commas, and without drive numbers.
bool hasWildcard(std::string_view name);

// What LOAD "$0:A*=P" loads: a BASIC program with a line for each file.
std::vector<std::uint8_t> directoryProgram(const disk::D64& disk, std::string_view request);

}  // namespace typein::c64

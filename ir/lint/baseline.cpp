#include "ir/lint/baseline.h"

#include "ir/core/input_error.h"
#include "ir/lint/json_text.h"
#include "runtime/charset/ascii.h"

#include <algorithm>
#include <fmt/core.h>

namespace typein::lint {
namespace {

namespace fs = std::filesystem;

constexpr int kVersion = 1;

// Without blanks, and without the numbers that renumbering changes.
std::string steadyText(std::string_view row) {
  std::string text;
  bool isInLineNumber = true;
  for (const char letter : row) {
    if (charset::isBlank(letter) || (isInLineNumber && charset::isDigit(letter))) continue;
    text += charset::toUpper(letter);
    isInLineNumber = (isInLineNumber && letter == ',') || text.ends_with("GOTO") || text.ends_with("GOSUB") ||
                     text.ends_with("THEN") || text.ends_with("RUN");
  }
  return text;
}

}  // namespace

Baseline::Baseline(const fs::path& file) : path(file) {}

Baseline::Key Baseline::keyOf(const ir::Source& source, const Finding& finding) const {
  const std::uint32_t row = std::max(ir::locate(source, finding.range).row, 1U);
  const std::string file = ir::placeOf(source, row).file;
  std::error_code ignored;
  const fs::path folder = fs::absolute(path, ignored).parent_path();
  return {ir::printable(fs::proximate(file, folder, ignored).generic_string()),
          source.isOnDisk() ? ir::printable(source.name) : "", finding.rule,
          row <= source.rows.size() ? ir::printable(steadyText(source.rows[row - 1])) : ""};
}

void Baseline::read(std::string_view json) {
  const auto refuse = [&](std::string_view why) {
    throw ir::InputError(ir::printable(fmt::format("{}: error: {}", path.string(), why)),
                         ir::InputError::kUsageOrUnreadable);
  };
  try {
    const Json all = Json::parse(json);
    if (all.at("version") != kVersion) refuse("this baseline is from a later typein");
    for (const Json& entry : all.at("findings"))
      counts[{entry.at("file"), entry.value("program", ""), entry.at("rule"), entry.at("text")}] +=
          entry.value("count", 1);
  } catch (const Json::exception&) {
    refuse("this is not a baseline; make one with typein lint --write-baseline");
  }
}

std::string Baseline::toJson() const {
  Json findings = Json::array();
  for (const auto& [key, count] : counts) {
    Json entry{{"file", key.file}};
    if (!key.program.empty()) entry["program"] = key.program;
    entry["rule"] = key.rule;
    entry["text"] = key.text;
    if (count > 1) entry["count"] = count;
    findings.push_back(std::move(entry));
  }
  return dump({{"version", kVersion}, {"findings", std::move(findings)}});
}

void Baseline::add(const std::vector<Report>& reports) {
  for (const Report& report : reports) {
    for (const Finding& finding : report.findings)
      ++counts[keyOf(report.source, finding)];
  }
}

std::size_t Baseline::dropKnown(std::vector<Report>& reports) const {
  std::map<Key, int> left = counts;
  std::size_t dropped = 0;
  for (Report& report : reports)
    dropped += std::erase_if(report.findings,
                             [&](const Finding& finding) { return left[keyOf(report.source, finding)]-- > 0; });
  std::erase_if(reports, [](const Report& report) { return report.findings.empty(); });
  return dropped;
}

}  // namespace typein::lint

#include "ir/lint/json.h"

#include "ir/lint/json_text.h"

#include <algorithm>

namespace typein::lint {
namespace {

// A place in another file than the finding's own, which is one that the listing includes, names that file.
void addPlace(const ir::Source& source, ir::Position place, const std::string& ownFile, Json& json) {
  const ir::RowPlace row = ir::placeOf(source, place.row);
  if (row.file != ownFile) json["file"] = row.file;
  json["row"] = row.row;
  json["column"] = place.column;
}

Json jsonOf(const ir::Source& source, const Fix& fix, const std::string& ownFile) {
  Json json{{"title", fix.title}, {"sure", fix.isSure}};
  for (const Replacement& edit : fix.edits) {
    Json entry;
    addPlace(source, edit.place, ownFile, entry);
    entry["width"] = edit.place.width;
    entry["text"] = edit.text;
    json["edits"].push_back(std::move(entry));
  }
  return json;
}

Json jsonOf(const ir::Source& source, const Finding& finding) {
  const ir::Position place = ir::locate(source, finding.range);
  const ir::RowPlace row = ir::placeOf(source, std::max(place.row, 1U));
  Json json{{"rule", finding.rule},
            {"severity", ir::nameOf(finding.severity)},
            {"message", finding.message},
            {"file", row.file},
            {"row", row.row},
            {"column", std::max(place.column, 1U)},
            {"width", place.width},
            {"line", finding.line}};
  if (finding.lastLine >= 0) json["last_line"] = finding.lastLine;
  if (source.isOnDisk()) json["program"] = source.name;
  json["notes"] = Json::array();
  for (const ir::Note& note : finding.notes) {
    Json entry{{"message", note.message}};
    if (const ir::Position noted = ir::locate(source, note.range); noted.row != 0)
      addPlace(source, noted, row.file, entry);
    json["notes"].push_back(std::move(entry));
  }
  json["fixes"] = Json::array();
  for (const Fix& fix : finding.fixes)
    json["fixes"].push_back(jsonOf(source, fix, row.file));
  return json;
}

}  // namespace

std::string toJson(const std::vector<Report>& reports) {
  Json all = Json::array();
  for (const Report& report : reports) {
    for (const Finding& finding : report.findings)
      all.push_back(jsonOf(report.source, finding));
  }
  return dump(all);
}

}  // namespace typein::lint

#include "ir/lint/json.h"
#include "ir/lint/json_text.h"
#include "ir/lint/lint.h"
#include "runtime/charset/ascii.h"
#include "runtime/charset/unicode.h"

namespace typein::lint {
namespace {

std::string uriOf(const std::string& file) {
  std::string uri = file.starts_with('/') ? "file://" : "";
  for (const char letter : file) {
    const bool isPlain = charset::isAlphanumeric(letter) || std::string_view("-._~/").find(letter) != std::string::npos;
    uri += isPlain ? std::string(1, letter) : fmt::format("%{:02X}", static_cast<unsigned char>(letter));
  }
  return uri;
}

// SARIF counts characters, where a Position counts bytes.
std::size_t characterColumn(std::string_view row, std::size_t column) {
  return 1 + charset::countCharacters(row.substr(0, column - 1));
}

// Braces in a SARIF message mark its arguments, and square brackets its links.
Json messageOf(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    if (letter == '{' || letter == '}') escaped += letter;
    if (letter == '[' || letter == ']') escaped += '\\';
    escaped += letter;
  }
  return {{"text", escaped}};
}

Json artifactOf(const ir::Source& source, ir::Position place) {
  return {{"uri", uriOf(source.isText && place.row != 0 ? ir::placeOf(source, place.row).file : source.file)}};
}

// GitHub takes no result without a region. A tokenised program has no rows of its own, so it gets the file's start.
Json regionOf(const ir::Source& source, ir::Position place) {
  if (!source.isText || place.row == 0 || place.row > source.rows.size())
    return {{"startLine", 1}, {"startColumn", 1}, {"endLine", 1}, {"endColumn", 1}};
  const std::string& text = source.rows[place.row - 1];
  const std::uint32_t row = ir::placeOf(source, place.row).row;
  return {{"startLine", row},
          {"startColumn", characterColumn(text, place.column)},
          {"endLine", row},
          {"endColumn", characterColumn(text, place.column + place.width)}};
}

Json fixOf(const ir::Source& source, const Fix& fix) {
  Json change{{"artifactLocation", artifactOf(source, fix.edits.front().place)}};
  for (const Replacement& edit : fix.edits)
    change["replacements"].push_back(
        {{"deletedRegion", regionOf(source, edit.place)}, {"insertedContent", {{"text", edit.text}}}});
  return {{"description", messageOf(fix.title)},
          {"artifactChanges", Json::array({std::move(change)})},
          {"properties", {{"sure", fix.isSure}}}};
}

// Where no region can show the line, the message says it.
std::string withLine(const ir::Source& source, const Finding& finding) {
  if (source.isText) return finding.message;
  return fmt::format("{}line {}: {}", source.isOnDisk() ? source.name + ", " : "", finding.line, finding.message);
}

Json locationOf(const ir::Source& source, ir::Range range) {
  const ir::Position place = ir::locate(source, range);
  Json location{
      {"physicalLocation", {{"artifactLocation", artifactOf(source, place)}, {"region", regionOf(source, place)}}}};
  if (source.isOnDisk()) {
    location["logicalLocations"] = Json::array({Json{{"name", source.name}, {"kind", "module"}}});
  }
  return location;
}

Json resultOf(const ir::Source& source, const Finding& finding) {
  const auto rules = allRules();
  Json result{{"ruleId", finding.rule},
              {"ruleIndex", std::ranges::find(rules, finding.rule, &Rule::id) - rules.begin()},
              {"level", ir::nameOf(finding.severity)},
              {"message", messageOf(withLine(source, finding))},
              {"locations", Json::array({locationOf(source, finding.range)})},
              {"properties", {{"line", finding.line}}}};
  for (const ir::Note& note : finding.notes) {
    Json related = locationOf(source, note.range == ir::Range{} ? finding.range : note.range);
    related["id"] = &note - finding.notes.data();
    related["message"] = messageOf(note.message);
    result["relatedLocations"].push_back(std::move(related));
  }
  for (const ir::Range step : finding.path)
    result["codeFlows"][0]["threadFlows"][0]["locations"].push_back({{"location", locationOf(source, step)}});
  for (const Fix& fix : finding.fixes)
    result["fixes"].push_back(fixOf(source, fix));
  return result;
}

Json driver() {
  Json rules = Json::array();
  for (const Rule* rule : allRules()) {
    const std::string_view explanation = rule->explain.substr(1);
    Json help = messageOf(explanation);
    help["markdown"] = explanation;
    rules.push_back({{"id", rule->id},
                     {"shortDescription", messageOf(rule->summary)},
                     {"fullDescription", messageOf(explanation.substr(0, explanation.find("\n\n")))},
                     {"help", std::move(help)},
                     {"defaultConfiguration", {{"enabled", rule->onByDefault}, {"level", "warning"}}}});
  }
  return {{"name", "typein"}, {"version", TYPEIN_VERSION}, {"rules", std::move(rules)}};
}

}  // namespace

std::string toSarif(const std::vector<Report>& reports, const std::vector<std::string>& failures) {
  Json run{{"tool", {{"driver", driver()}}}, {"columnKind", "unicodeCodePoints"}, {"results", Json::array()}};
  for (const Report& report : reports) {
    for (const Finding& finding : report.findings)
      run["results"].push_back(resultOf(report.source, finding));
  }
  Json& invocation = run["invocations"][0];
  invocation["executionSuccessful"] = failures.empty();
  for (const std::string& failure : failures)
    invocation["toolExecutionNotifications"].push_back({{"level", "error"}, {"message", messageOf(failure)}});
  return dump({{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
               {"version", "2.1.0"},
               {"runs", Json::array({std::move(run)})}});
}

}  // namespace typein::lint

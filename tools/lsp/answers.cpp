#include "tools/lsp/answers.h"

#include "frontend/assist/completion.h"
#include "frontend/assist/highlight.h"
#include "frontend/assist/hover.h"
#include "frontend/edit/rename.h"
#include "frontend/edit/renumber.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

namespace typein::lsp {
namespace {

using frontend::Occurrence;
using frontend::Symbol;

// The protocol's numbers. The arrays are in the order of our own kinds.
constexpr int kIncrementalChanges = 2;
constexpr int kReadHighlight = 2;
constexpr int kWriteHighlight = 3;
constexpr int kUnnecessaryTag = 1;
constexpr int kNamespaceSymbol = 3;
constexpr int kFunctionSymbol = 12;
constexpr int kArraySymbol = 18;
constexpr int kKeySymbol = 20;
constexpr std::array kSeverities{3, 2, 1};
constexpr std::array kCompletionKinds{14, 6, 3, 18, 21, 14};
constexpr std::array kTokenTypes{"keyword", "operator", "variable", "function", "number",
                                 "string",  "comment",  "label",    "macro"};

int symbolKindOf(analysis::Role role) {
  if (role == analysis::Role::Data) return kArraySymbol;
  return role == analysis::Role::Subroutine || role == analysis::Role::Handler ? kFunctionSymbol : kNamespaceSymbol;
}

// An editor that asks for `source` wants `source.renumber` too.
bool isWanted(const Json& parameters, std::string_view kind) {
  const Json only = parameters.value("context", Json::object()).value("only", Json());
  return only.empty() ||
         std::ranges::any_of(only, [&](const Json& wanted) { return kind.starts_with(wanted.get<std::string>()); });
}

}  // namespace

Json capabilities() {
  const Json legend{{"tokenTypes", kTokenTypes}, {"tokenModifiers", Json::array()}};
  return {{"textDocumentSync", {{"openClose", true}, {"change", kIncrementalChanges}, {"save", true}}},
          {"definitionProvider", true},
          {"referencesProvider", true},
          {"documentHighlightProvider", true},
          {"renameProvider", {{"prepareProvider", true}}},
          {"hoverProvider", true},
          {"completionProvider", {{"triggerCharacters", Json::array({"{", "#"})}}},
          {"documentSymbolProvider", true},
          {"semanticTokensProvider", {{"legend", legend}, {"full", true}}},
          {"codeActionProvider", {{"codeActionKinds", Json::array({"quickfix", "source", "refactor.rewrite"})}}},
          {"executeCommandProvider", {{"commands", Json::array({kRenumberCommand, kLabelsCommand})}}}};
}

const Occurrence* Answers::occurrenceAt(const Json& parameters) const {
  const ir::Position position = view.positionOf(parameters.at("position"));
  return view.document().index.occurrenceAt(position.row, position.column);
}

Json Answers::locationOf(ir::Position place) const {
  const Location location = workspace.locationOf(view.document(), place);
  return {{"uri", location.uri}, {"range", location.span}};
}

// A variable has no definition, so its first assignment stands in.
Json Answers::definition(const Json& parameters) {
  const frontend::Document& document = view.document();
  const std::uint32_t row = view.positionOf(parameters.at("position")).row;
  for (const ir::Include& include : document.source().includes)
    if (include.directive.row == row) return Json::array({locationOf({include.firstRow, 1, 0})});
  const Occurrence* asked = occurrenceAt(parameters);
  if (asked == nullptr) return nullptr;
  const Symbol& symbol = document.index.symbols[asked->symbol];
  if (symbol.kind == Symbol::Kind::Line) {
    const std::optional<std::size_t> line = document.index.landing(symbol.line);
    return line ? Json::array({locationOf(frontend::placeOfLine(document, *line))}) : Json();
  }
  const std::vector<const Occurrence*> all = document.index.occurrencesOf(asked->symbol);
  auto found = std::ranges::find_if(all, &Occurrence::defines);
  if (found == all.end()) found = std::ranges::find_if(all, &Occurrence::sets);
  return found == all.end() ? Json() : Json::array({locationOf((*found)->place)});
}

Json Answers::references(const Json& parameters) {
  const Occurrence* asked = occurrenceAt(parameters);
  if (asked == nullptr) return nullptr;
  const bool withDefinition = parameters.value("context", Json::object()).value("includeDeclaration", true);
  Json locations = Json::array();
  for (const Occurrence* each : view.document().index.occurrencesOf(asked->symbol))
    if (withDefinition || !each->defines) locations.push_back(locationOf(each->place));
  return locations;
}

Json Answers::highlights(const Json& parameters) {
  const Occurrence* asked = occurrenceAt(parameters);
  if (asked == nullptr) return nullptr;
  Json all = Json::array();
  for (const Occurrence* each : view.document().index.occurrencesOf(asked->symbol))
    if (view.holds(each->place))
      all.push_back(
          {{"range", spanOf(each->place)}, {"kind", each->sets || each->defines ? kWriteHighlight : kReadHighlight}});
  return all;
}

Json Answers::editOf(std::vector<frontend::Replacement> replacements) const {
  std::ranges::sort(replacements, frontend::comesBefore);
  Json changes = Json::object();
  for (const frontend::Replacement& each : replacements) {
    const Location location = workspace.locationOf(view.document(), each.place);
    const Json change{{"range", location.span}, {"newText", each.text}};
    // A file that is included twice has each of its places twice.
    Json& ofFile = changes[location.uri];
    if (view.holds(each.place) || std::ranges::find(ofFile, change) == ofFile.end()) ofFile.push_back(change);
  }
  return {{"changes", std::move(changes)}};
}

Json Answers::editOf(frontend::Edit edit) {
  notes = std::move(edit.notes);
  return editOf(std::move(edit.replacements));
}

std::optional<ir::Position> Answers::splitNameAt(const Json& parameters) const {
  const ir::Position asked = view.positionOf(parameters.at("position"));
  for (const auto& [place, text] : frontend::findSplitNames(view.document(), view.examined.program()))
    if (place.row == asked.row && asked.column >= place.column && asked.column <= place.column + place.width)
      return place;
  return std::nullopt;
}

Json Answers::prepareRename(const Json& parameters) {
  const Occurrence* asked = occurrenceAt(parameters);
  const std::optional<ir::Position> split = splitNameAt(parameters);
  if (asked == nullptr && !split) return nullptr;
  const ir::Position place = split ? *split : asked->place;
  return {{"range", spanOf(place)}, {"placeholder", view.document().textAt(place)}};
}

Json Answers::rename(const Json& parameters) {
  const auto newName = parameters.at("newName").get<std::string>();
  if (const std::optional<ir::Position> split = splitNameAt(parameters))
    return editOf(frontend::rename(view.document(), view.document().textAt(*split), newName, {}));
  const Occurrence* asked = occurrenceAt(parameters);
  if (asked == nullptr) throw frontend::Refusal({}, "there is no name, label or line number here");
  return editOf(frontend::rename(view.document(), asked->symbol, newName, {}));
}

Json Answers::command(std::string_view name, const Json& options) {
  const frontend::Setting setting{.force = options.value("force", false)};
  if (name == kLabelsCommand) return editOf(frontend::toLabels(view.document(), setting));
  frontend::RenumberOptions renumbering;
  if (options.contains("first")) renumbering.first = options["first"].get<std::uint32_t>();
  renumbering.step = options.value("step", renumbering.step);
  renumbering.from = options.value("from", renumbering.from);
  renumbering.to = options.value("to", renumbering.to);
  return editOf(frontend::renumber(view.document(), renumbering, setting));
}

Json Answers::hover(const Json& parameters) {
  const ir::Position position = view.positionOf(parameters.at("position"));
  const std::optional<frontend::Hover> found = frontend::hoverAt(view.examined, position.row, position.column);
  if (!found) return nullptr;
  return {{"contents", {{"kind", "markdown"}, {"value", found->markdown}}}, {"range", spanOf(found->place)}};
}

Json Answers::completion(const Json& parameters) {
  const Point point = parameters.at("position");
  const ir::Position position = view.positionOf(point);
  const frontend::Completion found = frontend::completionAt(view.document(), position.row, position.column);
  // The empty row after the last ending is not among ours.
  const Json range = position.row == 0 ? Span{point, point} : spanOf(found.place);
  Json items = Json::array();
  for (const frontend::Candidate& each : found.candidates) {
    Json& item = items.emplace_back();
    item["label"] = each.text;
    item["kind"] = kCompletionKinds.at(static_cast<std::size_t>(each.kind));
    item["detail"] = each.detail;
    item["textEdit"]["range"] = range;
    item["textEdit"]["newText"] = each.text;
    if (!each.help.empty()) item["documentation"] = each.help;
  }
  return items;
}

// The outline's sections, with the labels and functions in each.
Json Answers::symbols(const Json& /*parameters*/) {
  const frontend::Document& document = view.document();
  Json all = Json::array();
  if (document.index.lines.empty()) return all;
  const analysis::LineText& lines = view.examined.lineText();
  std::vector<const Occurrence*> definitions;
  for (const Occurrence& each : document.index.occurrences) {
    const Symbol::Kind kind = document.index.symbols[each.symbol].kind;
    if (each.defines && (kind == Symbol::Kind::Function || kind == Symbol::Kind::Label)) definitions.push_back(&each);
  }
  for (const analysis::Section& section : analysis::findOutline(view.examined.analyses(), lines)) {
    std::set<std::uint32_t> rows;
    for (int line = section.first; line <= section.last; ++line)
      for (const std::uint32_t row : {lines.firstRow(line), lines.lastRow(line)})
        if (view.holds({row})) rows.insert(row);
    if (rows.empty()) continue;
    const auto wholeRow = [&](std::uint32_t row) {
      return spanOf({row, 1, static_cast<std::uint32_t>(document.source().rows[row - 1].size())});
    };
    Json children = Json::array();
    for (const Occurrence* each : definitions) {
      const bool isLabel = document.index.symbols[each->symbol].kind == Symbol::Kind::Label;
      if (each->place.row < *rows.begin() || each->place.row > *rows.rbegin() ||
          (isLabel && each->place.row == *rows.begin()))
        continue;
      children.push_back({{"name", fmt::format("{}{}", isLabel ? "" : "FN ", document.textAt(each->place))},
                          {"kind", isLabel ? kKeySymbol : kFunctionSymbol},
                          {"range", spanOf(each->place)},
                          {"selectionRange", spanOf(each->place)}});
    }
    all.push_back({{"name", section.name},
                   {"detail", lines.span(section.first, section.last)},
                   {"kind", symbolKindOf(section.role)},
                   {"range", Span{wholeRow(*rows.begin()).start, wholeRow(*rows.rbegin()).end}},
                   {"selectionRange", wholeRow(*rows.begin())},
                   {"children", std::move(children)}});
  }
  return all;
}

// Five numbers for each, of which the first two count from the token before.
Json Answers::semanticTokens(const Json& /*parameters*/) {
  std::vector<std::uint32_t> data;
  Point last;
  for (const frontend::Highlight& each : frontend::highlightsOf(view.document())) {
    if (!view.holds(each.place)) continue;
    const auto [start, end] = spanOf(each.place);
    data.insert(data.end(), {start.line - last.line, start.character - (start.line == last.line ? last.character : 0),
                             end.character - start.character, static_cast<std::uint32_t>(each.colour), 0});
    last = start;
  }
  return {{"data", data}};
}

// A problem in an included file that is not open is shown at the #include.
std::optional<ir::Position> Answers::placeShown(const frontend::Problem& problem) const {
  if (view.holds(problem.place)) return problem.place;
  if (problem.place.row == 0) return view.firstRow == 1 ? std::optional(ir::Position{1, 1, 0}) : std::nullopt;
  const std::vector<ir::Include>& includes = view.document().source().includes;
  ir::Position place = problem.place;
  while (!view.holds(place)) {
    const auto after = std::ranges::upper_bound(includes, place.row, {}, &ir::Include::firstRow);
    if (after == includes.begin() || workspace.files.contains(workspace.locationOf(view.document(), place).uri))
      return std::nullopt;
    place = (after - 1)->directive;
  }
  return place;
}

Json Answers::diagnosticOf(const frontend::Problem& problem, ir::Position place) const {
  Json related = Json::array();
  std::string text = problem.text;
  if (problem.place.row != 0 && problem.place.row != place.row) {
    const ir::RowPlace own = ir::placeOf(view.document().source(), problem.place.row);
    text = fmt::format("{}:{}: {}", own.file.substr(own.file.rfind('/') + 1), own.row, text);
    related.push_back({{"location", locationOf(problem.place)}, {"message", problem.text}});
  }
  for (const frontend::RelatedPlace& note : problem.notes)
    related.push_back({{"location", locationOf(note.place)}, {"message", note.text}});
  Json diagnostic{{"range", spanOf(place)},
                  {"severity", kSeverities.at(static_cast<std::size_t>(problem.severity))},
                  {"source", "typein"},
                  {"message", text}};
  if (!problem.rule.empty()) diagnostic["code"] = problem.rule;
  if (!related.empty()) diagnostic["relatedInformation"] = std::move(related);
  if (frontend::isAmong(problem.rule, "dead-line unreachable-statement"))
    diagnostic["tags"] = Json::array({kUnnecessaryTag});
  return diagnostic;
}

Json Answers::diagnostics() {
  Json all = Json::array();
  for (const frontend::Problem& problem : view.examined.problems())
    if (const std::optional<ir::Position> place = placeShown(problem)) all.push_back(diagnosticOf(problem, *place));
  return {{"uri", file.uri}, {"version", file.version}, {"diagnostics", std::move(all)}};
}

// These are commands, since an editor asks for actions at every move of the cursor.
void Answers::addRenumbering(Span selection, Json& actions) const {
  const auto add = [&](const std::string& title, std::string_view kind, std::string_view name, const Json& options) {
    const Json command{{"title", title}, {"command", name}, {"arguments", Json::array({file.uri, options})}};
    actions.push_back({{"title", title}, {"kind", kind}, {"command", command}});
  };
  const std::vector<frontend::TextLine>& lines = view.document().reading.lines;
  if (lines.empty() || view.firstRow != 1) return;
  const bool isNumbered = std::ranges::all_of(lines, &frontend::TextLine::isNumberWritten);
  add(isNumbered ? "Renumber the lines in tens" : "Turn labels into line numbers", "source", kRenumberCommand,
      Json::object());
  if (!isNumbered) return;
  add("Turn line numbers into labels", "source", kLabelsCommand, Json::object());
  std::set<std::uint32_t> selected;
  const std::uint32_t endLine = selection.end.line + (selection.end.character > 0 ? 1 : 0);
  for (const frontend::TextLine& line : lines)
    if (line.position.row > selection.start.line && line.position.row <= endLine) selected.insert(*line.number);
  if (selected.size() > 1)
    add(fmt::format("Renumber lines {} to {} in tens", *selected.begin(), *selected.rbegin()), "refactor.rewrite",
        kRenumberCommand, {{"from", *selected.begin()}, {"to", *selected.rbegin()}});
}

Json Answers::codeActions(const Json& parameters) {
  const Span selection = parameters.at("range");
  Json actions = Json::array();
  for (const frontend::Problem& problem : view.examined.problems()) {
    const std::uint32_t line = spanOf(problem.place).start.line;
    if (!view.holds(problem.place) || line < selection.start.line || line > selection.end.line) continue;
    for (const lint::Fix& fix : problem.fixes) {
      actions.push_back({{"title", fix.title},
                         {"kind", "quickfix"},
                         {"isPreferred", fix.isSure},
                         {"diagnostics", Json::array({diagnosticOf(problem, problem.place)})},
                         {"edit", editOf(fix.edits)}});
    }
  }
  addRenumbering(selection, actions);
  Json wanted = Json::array();
  std::ranges::copy_if(actions, std::back_inserter(wanted),
                       [&](const Json& each) { return isWanted(parameters, each["kind"].get<std::string>()); });
  return wanted;
}

}  // namespace typein::lsp

#include "tools/typein/edit_commands.h"

#include "frontend/edit/minify.h"
#include "frontend/edit/rename.h"
#include "frontend/source/recognise.h"
#include "ir/core/input_error.h"
#include "tools/typein/files.h"

#include <fmt/core.h>

#include <cstdio>

namespace typein::tool {
namespace {

using frontend::Document;

void tellNotes(const Document& document, std::span<const frontend::Message> messages) {
  tell(frontend::notesAmong(document.source(), messages));
}

Document documentOf(const EditedFile& edited, const frontend::LoadOptions& load) {
  const frontend::DocumentOptions options{.dialect = load.dialect, .listing = load.listing};
  Document document(edited.file.path, edited.rows, options);
  frontend::refuseErrors(document.source(), document.reading.messages);
  tellNotes(document, document.reading.messages);
  if (!document.reading.wasWrapped) return document;
  Document unwrapped(edited.file.path, frontend::unwrappedRows(document), options);
  return unwrapped.source().image == document.source().image ? std::move(unwrapped) : std::move(document);
}

// The other programs of the file, if it is a disk, and those of the other files.
frontend::Setting settingOf(const EditedFile& edited, const Document& document, const RewriteOptions& options) {
  frontend::Setting setting{.force = options.force};
  const InputOptions& input = options.edit.input;
  if (input.files.size() == 1 && edited.isText) return setting;
  frontend::Inputs inputs = frontend::load(input.files, {.dialect = document.dialect()});
  setting.ownName = frontend::nameOnDisk(edited.file.path);
  for (ir::Source& program : inputs.programs) {
    if (program.image != document.source().image)
      setting.neighbours.push_back(std::move(program));
    else if (!program.name.empty())
      setting.ownName = program.name;
  }
  for (abi::Disk& disk : inputs.disks)
    setting.disks.push_back(std::move(disk.image));
  return setting;
}

// `work` makes the edit and writes it.
template <class Work>
int rewrite(const RewriteOptions& options, Work work) {
  const EditedFile edited(options.edit);
  const Document document = documentOf(edited, options.edit.input.load);
  if (!options.edit.output.empty()) refuseToOverwrite(options.edit.output, document.source().otherFiles);
  try {
    work(edited, document, settingOf(edited, document, options));
  } catch (const frontend::Refusal& refusal) {
    std::string text = frontend::diagnostic(document.source(), {.position = refusal.position, .text = refusal.why});
    if (refusal.position.row != 0) text += '\n' + document.source().rows[refusal.position.row - 1];
    if (refusal.canBeForced) text += "\ntypein: note: --force makes the edit anyway";
    throw ir::InputError(text);
  }
  return 0;
}

void writeEdit(const EditedFile& edited, const Document& document, const frontend::Edit& edit) {
  for (const frontend::Replacement& each : edit.replacements)
    if (!document.isOwn(each.place))
      throw frontend::Refusal(each.place,
                              "the edit would change this included file too; an editor with `typein lsp` can do that");
  tellNotes(document, edit.notes);
  edited.write(frontend::applied(document.ownRows(), edit.replacements));
}

void readLineRange(std::string_view text, frontend::RenumberOptions& options) {
  const std::string_view first = text.substr(0, text.find('-'));
  const std::string_view last = text.substr(text.find('-') + 1);
  const std::optional<std::uint32_t> from = first.empty() ? options.from : frontend::parseNumber(first);
  const std::optional<std::uint32_t> to = last.empty() ? options.to : frontend::parseNumber(last);
  if (!from || !to || *from > *to) failUsage(fmt::format("--lines {}: write FIRST-LAST, such as 100-190", text));
  options.from = *from;
  options.to = *to;
}

}  // namespace

int renumberCommand(const RewriteOptions& options) {
  frontend::RenumberOptions renumbering = options.renumber;
  readLineRange(options.lines, renumbering);
  return rewrite(options, [&](const EditedFile& edited, const Document& document, const frontend::Setting& setting) {
    writeEdit(edited, document,
              options.toLabels ? frontend::toLabels(document, setting)
                               : frontend::renumber(document, renumbering, setting));
  });
}

int renameCommand(const RewriteOptions& options) {
  return rewrite(options, [&](const EditedFile& edited, const Document& document, const frontend::Setting& setting) {
    writeEdit(edited, document, frontend::rename(document, options.oldName, options.newName, setting));
  });
}

int minifyCommand(const RewriteOptions& options) {
  return rewrite(options, [&](const EditedFile& edited, const Document& document, const frontend::Setting& setting) {
    if (options.edit.inPlace && document.reading.hasOtherListings)
      throw frontend::Refusal({}, "the file has other listings, which --in-place would lose; write this one with -o");
    const frontend::Minified result = frontend::minify(document, setting);
    tellNotes(document, result.notes);
    edited.write(result.rows);
    const auto before = std::ssize(document.source().image);
    const auto after = static_cast<std::ptrdiff_t>(result.size);
    const auto room = static_cast<std::ptrdiff_t>(frontend::roomForProgram(document.dialect()));
    fmt::print(stderr, "{}: {} bytes saved, from {} to {}; {} bytes free\n", frontend::printable(edited.file.path),
               before - after, before, after, room - after);
  });
}

}  // namespace typein::tool

#include "frontend/proofread/check.h"
#include "frontend/proofread/proofread.h"
#include "tools/typein/edited_file.h"
#include "tools/typein/files.h"

#include <cstdio>

namespace typein::tool {

static std::string counted(std::size_t count, std::string_view thing) {
  return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

int fixCommand(const EditOptions& options) {
  const EditedFile edited(options);
  const frontend::Proofreading result = frontend::proofread(edited.file.path, edited.rows, options.input.load);
  // With nothing to mend, what is no listing is refused as by every other command.
  if (result.misreadings.empty()) frontend::loadFiles({edited.file}, options.input.load);
  edited.write(result.rows);

  ir::Source source{.file = edited.file.path, .rows = edited.rows};
  std::size_t mended = 0;
  for (const frontend::Misreading& misreading : result.misreadings) {
    lint::Finding finding = frontend::findingOf(misreading, source);
    mended += misreading.isSure();
    if (misreading.isSure()) {
      finding.severity = ir::Severity::Note;
      finding.message = "mended: " + finding.message;
      finding.rule.clear();
      finding.notes.clear();
    }
    fmt::print(stderr, "{}", ir::render(source, finding, errorsTakeColour()));
  }
  const std::size_t doubtful = result.misreadings.size() - mended;
  if (mended + doubtful > 0)
    fmt::print(stderr, "{}: note: mended {}{}\n", ir::displayName(source), counted(mended, "slip"),
               doubtful == 0 ? "" : fmt::format("; {} left for you to check", counted(doubtful, "other")));
  return 0;
}

}  // namespace typein::tool

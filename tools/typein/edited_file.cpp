#include "tools/typein/edited_file.h"

#include "frontend/source/decode_text.h"
#include "tools/typein/files.h"

#include <fmt/core.h>

#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <sys/stat.h>
#include <tuple>
#include <unistd.h>

namespace typein::tool {
namespace {

namespace fs = std::filesystem;

// The new file is on the disk, with the old one's owner and permissions, before it takes the old one's name.
void replaceInPlace(const std::string& name, std::string_view bytes) {
  const fs::path target = fs::canonical(name);
  const fs::path partial = target.parent_path() / fmt::format(".{}.typein-{}", target.filename().string(), getpid());
  writeOutput(partial, bytes);
  struct stat old = {};
  const int file = open(partial.c_str(), O_RDONLY | O_CLOEXEC);
  bool done = stat(target.c_str(), &old) == 0;
  // Only root may give a file away, and the text matters more than its owner.
  if (done) std::ignore = fchown(file, old.st_uid, old.st_gid);
  done = done && fchmod(file, old.st_mode) == 0 && fsync(file) == 0 && rename(partial.c_str(), target.c_str()) == 0;
  const int error = errno;
  close(file);
  if (done) return;
  unlink(partial.c_str());
  failUsage(fmt::format("cannot replace {}: {}", name, std::strerror(error)));
}

void checkDestination(const EditOptions& options) {
  const std::string& name = options.input.files.front();
  if (options.inPlace && !options.output.empty()) failUsage("give -o or --in-place, but not both");
  std::error_code ignored;
  if (fs::is_directory(name, ignored)) failUsage(name + " is a folder; name one listing");
  if (!options.output.empty() && fs::equivalent(options.output, name, ignored))
    failUsage(fmt::format("writing {} would overwrite the input; to do that, give --in-place", options.output));
  if (!options.output.empty()) refuseToOverwrite(options.output, options.input.files);
  if (!options.inPlace || !fs::exists(name, ignored)) return;
  if (!fs::is_regular_file(name, ignored)) failUsage(name + " is not a plain file, so --in-place cannot replace it");
  if (access(name.c_str(), W_OK) != 0) failUsage(fmt::format("cannot replace {}: {}", name, std::strerror(errno)));
}

}  // namespace

EditedFile::EditedFile(const EditOptions& editOptions) : options(editOptions) {
  checkDestination(options);
  std::vector<std::string> notes;
  file = frontend::readInputs({options.input.files.front()}, notes).front();
  if (auto text = frontend::decodeText(file.bytes)) {
    rows = std::move(*text);
    return;
  }
  isText = false;
  const frontend::Inputs inputs = frontend::loadFiles({file}, options.input.load);
  if (options.inPlace) failUsage(file.path + " is not a listing, so --in-place cannot replace it; write one with -o");
  const std::string listing = frontend::listingOf(inputs.dialect, inputs.programs[inputs.start]);
  rows = frontend::decodeText(frontend::Bytes(listing.begin(), listing.end())).value_or(rows);
}

void EditedFile::write(const std::vector<std::string>& newRows) const {
  const std::string output = options.output.empty() ? "-" : options.output;
  // A terminal must get UTF-8, and none of the file's control codes.
  const bool isShown = !options.inPlace && output == "-" && isatty(STDOUT_FILENO) != 0;
  const bool keepsForm = isText && !isShown;
  std::string bytes = frontend::encodeLike(keepsForm ? frontend::ByteView(file.bytes) : frontend::ByteView(), newRows);
  if (keepsForm && newRows == rows) bytes.assign(file.bytes.begin(), file.bytes.end());
  if (!options.inPlace)
    writeOutput(output, bytes);
  else if (newRows != rows)
    replaceInPlace(file.path, bytes);
}

}  // namespace typein::tool

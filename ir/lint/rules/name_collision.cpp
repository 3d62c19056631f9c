#include "ir/lint/rule.h"

#include <algorithm>

namespace typein::lint {

// The pieces of a name like SCORE are not names that anyone chose.
static bool isPieceOfBrokenName(const Subject& subject, const ir::Spelling& spelling) {
  const auto name = std::ranges::partition_point(
      subject.brokenNames, [&](const BrokenName& each) { return each.range.end <= spelling.range.begin; });
  return name != subject.brokenNames.end() && name->range.begin < spelling.range.end;
}

// Nor are the words of a statement that the machine does not know, like LOCATE X,Y.
static bool beginsBadStatement(const Subject& subject, const ir::Spelling& spelling) {
  const ir::Block& block = subject.block(subject.blockAt(spelling.range.begin));
  if (block.terminator.flow != ir::Flow::Fail || block.range.begin != spelling.range.begin) return false;
  const auto isEqualsSign = [&](std::uint8_t byte) { return subject.traits.language.keyword(byte) == "="; };
  const std::uint8_t* image = subject.program.source.image.data();
  return std::none_of(image + block.range.begin, image + block.range.end, isEqualsSign);
}

static void check(const Subject& subject, Reporter& report) {
  const int significant = subject.traits.significantCharacters;
  if (significant == 0) return;
  std::vector<std::vector<const ir::Spelling*>> seen(subject.program.variables.size());
  for (const ir::Spelling& spelling : subject.program.spellings) {
    std::vector<const ir::Spelling*>& others = seen[spelling.variable];
    if (std::ranges::find(others, spelling.text, &ir::Spelling::text) != others.end()) continue;
    if (isPieceOfBrokenName(subject, spelling) || beginsBadStatement(subject, spelling)) continue;
    others.push_back(&spelling);
    if (others.size() == 1) continue;
    report
        .warn(spelling.range, "{} and {} are the same variable: the {} reads only the first {} characters of a name",
              spelling.text, others[0]->text, subject.machine, significant)
        .note(others[0]->range, fmt::format("{} is first used here", others[0]->text));
  }
}

extern const Rule kNameCollision{
    .id = "name-collision",
    .summary = "Two names are one variable.",
    .check = check,
    .explain = R"(
Commodore BASIC and Applesoft keep only the first two characters of a name, so HEALTH and HEIGHT are both HE, and
setting one changes the other. Rename one of them.

Names of different kinds do not collide: HE, HE%, HE$, HE() and FN HE are five separate things.)",
};

}  // namespace typein::lint

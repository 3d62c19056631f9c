// The statements keep their order, and stretches of them are wrapped in loops and choices. C lets a goto enter or leave
// any block, so every wrapping keeps the meaning. One is made only where no goto would enter it, to keep it readable.
#include "backends/port/code.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

namespace typein::port {
namespace {

using Kind = Statement::Kind;
using Labels = std::set<Label>;

constexpr int kDeepestChoice = 6;
constexpr int kDeepestLoop = 24;
constexpr int kLongestArm = 24;
constexpr int kLongestElseIf = 96;
constexpr int kLongestSkippedBody = 4;  // Beyond this, `continue` reads better than an if round the rest of a loop.
constexpr int kLongestSharedSkip = 30;  // Beyond this, a jump to where others go too is best left as one.

// The labels at which control arrives by running off the end of a block, by `break`, and by `continue`.
struct Exits {
  Labels next;
  Labels afterLoop;
  Labels nextTurn;
  int depth = 0;
};

std::map<Label, int> countUses(const Code& code) {
  std::map<Label, int> uses;
  for (const Statement& statement : code)
    forEachJump(statement, [&](Label label) { ++uses[label]; });
  return uses;
}

class Builder {
public:
  explicit Builder(Code flat) : flat(std::move(flat)), size(static_cast<int>(this->flat.size())) {
    for (int at = 0; at < size; ++at) {
      if (this->flat[at].kind == Kind::Label) places[this->flat[at].label] = at;
      forEachJump(this->flat[at], [&](Label label) { sources[label].push_back(at); });
    }
  }

  Code build(int begin, int end, const Exits& exits) {
    Code code;
    for (int at = begin; at < end;) {
      if (const std::optional<int> last = loopFrom(at, end, exits))
        at = addLoop(at, *last, end, exits, code);
      else if (const std::optional<int> skipped = skippedBy(at, end, exits))
        at = addChoice(at, *skipped, end, exits, code);
      else if (const std::optional<std::vector<int>> arms = armsOf(at, end, exits))
        at = addSwitch(at, *arms, end, exits, code);
      else
        addSimple(at++, end, exits, code);
    }
    return code;
  }

private:
  // Those that a jump could name in order to go on at this place.
  Labels labelsAt(int at, int end, const Exits& exits) const {
    Labels labels;
    for (; at < end && flat[at].isTrivial(); ++at) {
      if (flat[at].kind == Kind::Label) labels.insert(flat[at].label);
    }
    if (at == end) labels.insert(exits.next.begin(), exits.next.end());
    if (at < end && flat[at].kind == Kind::Jump) labels.insert(flat[at].label);
    return labels;
  }

  // Whether a jump from outside [first, end) goes to a label in [begin, end).
  bool isEntered(int begin, int end, int first) const {
    for (int at = begin; at < end; ++at) {
      if (flat[at].kind != Kind::Label || !sources.contains(flat[at].label)) continue;
      const std::vector<int>& from = sources.at(flat[at].label);
      if (from.front() < first || from.back() >= end) return true;
    }
    return false;
  }

  // The jump back that closes a loop whose top is here.
  std::optional<int> loopFrom(int top, int end, const Exits& exits) const {
    if (flat[top].kind != Kind::Label || !sources.contains(flat[top].label) || exits.depth > kDeepestLoop) return {};
    const std::vector<int>& from = sources.at(flat[top].label);
    for (auto last = from.rbegin(); last != from.rend() && *last > top; ++last) {
      if (*last >= end || (flat[*last].kind != Kind::Jump && !flat[*last].isBranch())) continue;
      if (exits.nextTurn.contains(flat[top].label) && !isTight(top, *last)) continue;
      if (!isEntered(top + 1, *last + 1, top)) return *last;
    }
    return {};
  }

  // Inside a loop with the same top, only such a loop is worth more than a `continue`.
  bool isTight(int top, int last) const {
    return flat[last].isBranch() && std::none_of(flat.begin() + top, flat.begin() + last, [](const Statement& inner) {
             return inner.kind == Kind::If || inner.kind == Kind::Switch;
           });
  }

  int addLoop(int top, int last, int end, const Exits& exits, Code& code) {
    const bool isEndless = flat[last].kind == Kind::Jump;
    Exits inner{.afterLoop = labelsAt(last + 1, end, exits), .depth = exits.depth + 1};
    for (int at = last - 1; at > top && flat[at].isTrivial(); --at) {
      if (flat[at].kind == Kind::Label) inner.next.insert(flat[at].label);
    }
    if (isEndless) inner.next.insert(flat[top].label);
    inner.nextTurn = inner.next;
    Statement loop{.kind = Kind::Loop, .text = isEndless ? "for (;;)" : "", .test = flat[last].test};
    if (flat[last].isNext() && !code.empty() && code.back().label == flat[top].label && !code.back().forHead.empty()) {
      loop.text = code.back().forHead;
      code.pop_back();
    }
    loop.body = build(top, last, inner);
    code.push_back(std::move(loop));
    return last + 1;
  }

  // Where a jump forward lands in this block, which may be at its end.
  std::optional<int> landing(Label label, int from, int end, const Exits& exits) const {
    if (places.at(label) > from && places.at(label) < end) return places.at(label);
    if (!exits.next.contains(label)) return {};
    return end;
  }

  int countActions(int begin, int end) const {
    return static_cast<int>(std::count_if(flat.begin() + begin, flat.begin() + end,
                                          [](const Statement& statement) { return !statement.isTrivial(); }));
  }

  // The end of the stretch that a branch here skips.
  std::optional<int> skippedBy(int at, int end, const Exits& exits) const {
    if (!flat[at].isBranch() || flat[at].isNext()) return {};
    const Label label = flat[at].body[0].label;
    const std::optional<int> target = landing(label, at, end, exits);
    if (!target || isEntered(at + 1, *target, at + 1)) return {};
    const int actions = countActions(at + 1, *target);
    const bool isRestOfLoop =
        exits.nextTurn.contains(label) && (!flat[*target - 1].endsPath() || actions > 2 * kLongestSkippedBody);
    const bool hasPlainerWay = isRestOfLoop || exits.depth >= kDeepestChoice;
    if (actions == 0 || (hasPlainerWay && actions > kLongestSkippedBody) || exits.depth > kDeepestLoop) return {};
    const bool isFarExit = actions > kLongestSharedSkip && sources.at(label).size() > 2;
    return isFarExit ? std::nullopt : target;
  }

  int addChoice(int at, int target, int end, const Exits& exits, Code& code) {
    int after = target;
    if (flat[target - 1].kind == Kind::Jump && target < end) {
      const Label label = flat[target - 1].label;
      const std::optional<int> join = landing(label, target, end, exits);
      const bool hasPlainerWay =
          exits.nextTurn.contains(label) && join && countActions(target, *join) > kLongestSkippedBody;
      if (join && !hasPlainerWay && !isEntered(target, *join, at) && !isEnteredFrom(at + 1, target, *join))
        after = *join;
    }
    Exits inner = exits;
    inner.next = labelsAt(after, end, exits);
    ++inner.depth;
    Statement choice = Statement::when(!flat[at].test, build(at + 1, target, inner));
    inner.depth = exits.depth + (isLoneChoice(target, after) ? 0 : 1);
    choice.otherwise = build(target, after, inner);
    code.push_back(std::move(choice));
    return after;
  }

  // Whether the first arm of a choice jumps into its second.
  bool isEnteredFrom(int begin, int middle, int end) const {
    bool enters = false;
    for (int at = begin; at < middle; ++at)
      forEachJump(flat[at],
                  [&](Label label) { enters = enters || (places.at(label) >= middle && places.at(label) < end); });
    return enters;
  }

  bool isLoneChoice(int begin, int end) const {
    return begin + 1 < end && flat[begin + 1].isBranch() && end - begin < kLongestElseIf;
  }

  // For a switch whose jumps lead to the stretches that follow it: where each begins, and then where the last ends.
  std::optional<std::vector<int>> armsOf(int at, int end, const Exits& exits) const {
    if (flat[at].kind != Kind::Switch || exits.depth > kDeepestLoop) return {};
    std::set<int> targets;
    for (const Statement& arm : flat[at].body) {
      if (arm.text == "default:" || !arm.body.back().endsPath()) return {};
      if (arm.body[0].kind == Kind::Jump) targets.insert(places.at(arm.body[0].label));
    }
    std::vector<int> starts{at + 1};
    int joined = end;
    for (int next = at + 1; next < joined && next - starts.back() <= kLongestArm; ++next) {
      if (!flat[next].endsPath() || (!targets.contains(next + 1) && isBypassed(starts.back(), next + 1))) continue;
      if (isEntered(starts.back(), next + 1, at) || isEnteredFrom(at + 1, starts.back(), next + 1)) break;
      starts.push_back(next + 1);
      if (flat[next].kind == Kind::Jump) {
        const std::optional<int> join = landing(flat[next].label, next, end, exits);
        if (join && !targets.contains(*join)) joined = std::min(joined, *join);
      }
      if (!targets.contains(next + 1)) break;
    }
    const int last = starts.back();
    const bool runsIntoJoin = targets.contains(last) && last < joined && joined - last <= kLongestArm &&
                              !isEntered(last, joined, at) && !isEnteredFrom(at + 1, last, joined) &&
                              targets.upper_bound(last) == targets.lower_bound(joined);
    if (runsIntoJoin) starts.push_back(joined);
    const auto inPlace =
        std::ranges::count_if(targets, [&](int target) { return target > at && target < starts.back(); });
    const bool areAllArms = std::ranges::all_of(targets, [&](int target) {
      return target <= at || target >= starts.back() || std::ranges::count(starts, target) > 0;
    });
    return inPlace >= 2 && areAllArms ? std::optional(starts) : std::nullopt;
  }

  // Whether a branch in [begin, end) goes on at `end`, which so belongs to the same stretch.
  bool isBypassed(int begin, int end) const {
    if (end == size || flat[end].kind != Kind::Label || !sources.contains(flat[end].label)) return false;
    const std::vector<int>& from = sources.at(flat[end].label);
    return from.front() >= begin && from.back() < end;
  }

  int addSwitch(int at, const std::vector<int>& starts, int end, const Exits& exits, Code& code) {
    Statement choice{Kind::Switch, flat[at].text};
    std::map<int, std::string> heads;
    for (Statement arm : flat[at].body) {
      const int target = arm.body[0].kind == Kind::Jump ? places.at(arm.body[0].label) : at;
      if (target > at && target < starts.back()) {
        heads[target] += arm.text + " ";
      } else {
        shorten(arm.body.back(), {.nextTurn = exits.nextTurn});
        choice.body.push_back(std::move(arm));
      }
    }
    heads[at + 1] += "default: ";
    const Labels after = labelsAt(starts.back(), end, exits);
    for (std::size_t index = 0; index + 1 < starts.size(); ++index) {
      const std::string& head = heads.at(starts[index]);
      choice.body.push_back(
          {.kind = Kind::Case,
           .text = head.substr(0, head.size() - 1),
           .body = build(starts[index], starts[index + 1], {after, after, exits.nextTurn, exits.depth + 1})});
    }
    std::erase_if(choice.body, [](const Statement& arm) { return arm.text == "default:" && arm.body.empty(); });
    code.push_back(std::move(choice));
    return starts.back();
  }

  static void shorten(Statement& jump, const Exits& exits) {
    if (jump.kind != Kind::Jump) return;
    if (exits.afterLoop.contains(jump.label))
      jump = Statement::leave("break;");
    else if (exits.nextTurn.contains(jump.label))
      jump = Statement::leave("continue;");
  }

  void addSimple(int at, int end, const Exits& exits, Code& code) const {
    Statement statement = flat[at];
    if (statement.kind == Kind::Jump && labelsAt(at + 1, end, exits).contains(statement.label)) return;
    shorten(statement, exits);
    for (Statement& inner : statement.body) {
      shorten(inner, exits);
      // In a switch, `break` would leave only that.
      if (inner.kind == Kind::Case) shorten(inner.body.back(), {.nextTurn = exits.nextTurn});
    }
    code.push_back(std::move(statement));
  }

  Code flat;
  int size;
  std::map<Label, int> places;
  std::map<Label, std::vector<int>> sources;  // In order.
};

bool isBreak(const Statement& statement) {
  return statement.kind == Kind::If && statement.otherwise.empty() && statement.body.size() == 1 &&
         statement.body[0].text == "break;";
}

void tidy(Code& code, const std::map<Label, int>& uses) {
  Code kept;
  for (Statement& statement : code) {
    if (statement.kind == Kind::Label && !uses.contains(statement.label)) continue;
    tidy(statement.body, uses);
    tidy(statement.otherwise, uses);
    Code& body = statement.body;
    // What stands at the top of a loop that has no first step may as well stand before it.
    const bool startsAtTop = statement.kind == Kind::Loop && (statement.text.empty() || statement.text == "for (;;)");
    for (; startsAtTop && !body.empty() && body[0].isTrivial(); body.erase(body.begin()))
      kept.push_back(body[0]);
    if (startsAtTop && !statement.text.empty() && !body.empty() && isBreak(body[0])) {
      statement.text = "while (" + body[0].test.fails.text + ")";
      body.erase(body.begin());
    }
    if (statement.kind == Kind::If && body.empty() && !statement.otherwise.empty())
      statement = Statement::when(!statement.test, std::move(statement.otherwise));
    kept.push_back(std::move(statement));
  }
  code = std::move(kept);
}

}  // namespace

void structure(Code& code) {
  const auto size = static_cast<int>(code.size());
  code = Builder(std::move(code)).build(0, size, {});
  tidy(code, countUses(code));
}

}  // namespace typein::port

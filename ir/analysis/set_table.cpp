#include "ir/analysis/set_table.h"

#include <bit>
#include <utility>

namespace typein::analysis {

// Kinds of remembered result. The numbers below these are the relations of `where`.
static constexpr int kEither = kAnyRelation + 1;
static constexpr int kBoth = kAnyRelation + 2;

std::size_t SetTable::Hash::operator()(const NumberSet& set) const {
  std::uint64_t hash = set.isWhole();
  for (const RealInterval& piece : set.pieces()) {
    for (const double bound : {piece.least, piece.most})
      hash = (std::rotl(hash, 23) ^ std::bit_cast<std::uint64_t>(bound + 0.0)) * kSpread;
  }
  return hash ^ hash >> 32;
}

SetTable::SetTable(const ir::Traits& traits) : traits(traits), sets(1), results(kResults) {
  add({});
  sets[kUnset] = sets[kNoValue];
  add(NumberSet::any());
}

SetId SetTable::add(NumberSet set) {
  const auto [entry, isNew] = ids.try_emplace(std::move(set), sets.size());
  if (isNew) sets.push_back(&entry->first);
  return entry->second;
}

SetId SetTable::point(double value) {
  const auto [entry, isNew] = points.try_emplace(std::bit_cast<std::uint64_t>(value));
  if (isNew) entry->second = add(NumberSet::of(value));
  return entry->second;
}

SetId SetTable::either(SetId one, SetId other) {
  if (one > other) std::swap(one, other);
  if (one == other || one <= kNoValue) return other;
  if (one == kAny) return kAny;
  return remembered(kEither, one, other, [&] { return *sets[one] | *sets[other]; });
}

SetId SetTable::both(SetId one, SetId other) {
  if (one > other) std::swap(one, other);
  if (one <= kNoValue) return kNoValue;
  if (one == other || one == kAny) return other;
  return remembered(kBoth, one, other, [&] { return *sets[one] & *sets[other]; });
}

SetId SetTable::where(SetId left, int relation, SetId right) {
  return remembered(relation, left, right, [&] { return sets[left]->where(relation, *sets[right]); });
}

SetId SetTable::apply(ir::Op op, SetId left, SetId right) {
  const auto make = [&] { return sets[left]->apply(traits, op, *sets[right]); };
  return remembered(kFirstApplied + static_cast<int>(op), left, right, make);
}

}  // namespace typein::analysis

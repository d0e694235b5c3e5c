#include "cfg/ir/verify/places.h"

#include <algorithm>

#include "absl/strings/str_cat.h"

namespace cfgkit::verify {
namespace {

template <typename Key>
ptrdiff_t PositionOf(std::span<const Key> keys, Key key) {
  return std::ranges::find(keys, key) - keys.begin();
}

}  // namespace

std::string PlaceOf(const Module& module, GlobalId global) {
  const std::string name(module.global(global).name);
  return name.empty() ? absl::StrCat("unnamed global ", global.index()) : "@" + name;
}

std::string PlaceOf(const Body& body, BlockId block, InstId inst) {
  const std::string name(body.name(block));
  std::string place =
      name.empty() ? absl::StrCat("block ", PositionOf(body.blocks(), block)) : "block %" + name;
  if (!inst) return place;
  absl::StrAppend(&place, ", instruction ", PositionOf(body.insts(block), inst), " (");
  if (!body.name(inst).empty()) place.append("%").append(body.name(inst)).append(" = ");
  return place.append(InfoOf(body.opcode(inst)).spelling).append(")");
}

}  // namespace cfgkit::verify

#include "bitcode/write/attribute_writer.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "absl/strings/escaping.h"
#include "bitcode/record_layouts.h"
#include "bitcode/write/records.h"
#include "cfg/support/status_macros.h"

namespace cfgkit::write {
namespace {

namespace form = layout::attribute_form;
using GroupRecords = Records<shapes::kAttributeGroups>;

// Numbers distinct records from 1, in order of arrival.
class DistinctRecords {
 public:
  using Operands = AttributeWriter::Operands;

  uint32_t NumberOf(std::span<const uint64_t> operands) {
    return numbers_.try_emplace({operands.begin(), operands.end()}, numbers_.size() + 1)
        .first->second;
  }
  std::vector<Operands> InOrder() && {
    std::vector<Operands> all(numbers_.size());
    for (auto entry = numbers_.begin(); entry != numbers_.end();) {
      auto node = numbers_.extract(entry++);
      all[node.mapped() - 1] = std::move(node.key());
    }
    return all;
  }

 private:
  absl::flat_hash_map<Operands, uint32_t> numbers_;
};

void AddRanges(GroupRecords& out, const Attribute& attribute) {
  const size_t words = std::max<size_t>((attribute.integer + 63) / 64, 1);
  if (attribute.form == AttributeForm::kRangeList) {
    out << form::kRangeList << attribute.kind << attribute.bounds.size() / (2 * words);
  } else {
    out << form::kRange << attribute.kind;
  }
  out << attribute.integer;
  for (size_t at = 0; at < attribute.bounds.size(); ++at) {
    if (words > 1 && at % (2 * words) == 0) out << (uint64_t{words} << 32 | words);
    out << layout::EncodeSigned(attribute.bounds[at]);
  }
}

void AddAttribute(GroupRecords& out, const Attribute& attribute, const ModuleNumbering& numbering) {
  switch (attribute.form) {
    case AttributeForm::kFlag:
      out << form::kFlag << attribute.kind;
      return;
    case AttributeForm::kInteger:
      out << form::kInteger << attribute.kind << attribute.integer;
      return;
    case AttributeForm::kType:
      out << (attribute.type ? form::kType : form::kTypeLeftOut) << attribute.kind;
      if (attribute.type) out << numbering[attribute.type];
      return;
    case AttributeForm::kRange:
    case AttributeForm::kRangeList:
      return AddRanges(out, attribute);
    case AttributeForm::kString:
      (out << (attribute.value.empty() ? form::kKey : form::kKeyAndValue)).AddText(attribute.key);
      if (!attribute.value.empty()) (out << 0).AddText(attribute.value);
      out << 0;
  }
}

bool HasNul(const Attribute& attribute) {
  return attribute.key.find('\0') != std::string_view::npos ||
         attribute.value.find('\0') != std::string_view::npos;
}

}  // namespace

absl::Status AttributeWriter::Prepare(const AttributeTable& table, std::span<const uint8_t> used,
                                      ModuleNumbering& numbering) {
  StreamWriter unused;
  GroupRecords group_out(unused);
  DistinctRecords groups;
  absl::flat_hash_map<std::pair<AttributeSlot, AttributeSetId>, uint32_t> known_groups;
  const auto group_of = [&](const SlotAttributes& slot) -> absl::StatusOr<uint32_t> {
    uint32_t& number = known_groups[{slot.slot, slot.set}];
    if (number != 0) return number;
    group_out << slot.slot;
    for (const Attribute& each : table.set(slot.set)) {
      if (HasNul(each)) {
        return absl::InvalidArgumentError("attribute \"" + absl::CHexEscape(std::string(each.key)) +
                                          "\" has a NUL, which bitcode cannot hold");
      }
      AddAttribute(group_out, each, numbering);
    }
    number = groups.NumberOf(group_out.operands());
    group_out.Truncate(0);
    return number;
  };

  DistinctRecords lists;
  DistinctRecords::Operands list;
  numbering.attribute_lists.assign(1 + table.list_count(), 0);
  for (const AttributeListId id : IdRange<AttributeListId>(table.list_count())) {
    if (used[id.index()] == 0) continue;
    list.clear();
    for (const SlotAttributes& slot : table.list(id)) {
      if (table.set(slot.set).empty()) continue;
      CFGKIT_ASSIGN_OR_RETURN(const uint32_t group, group_of(slot));
      list.push_back(group);
    }
    if (!list.empty()) numbering.attribute_lists[1 + id.index()] = lists.NumberOf(list);
  }
  groups_ = std::move(groups).InOrder();
  lists_ = std::move(lists).InOrder();
  return absl::OkStatus();
}

// No producer writes an empty list, so a gap is filled with one group that is used.
void AttributeWriter::KeepOnly(std::span<const uint8_t> used, const ModuleNumbering& numbering) {
  std::vector<uint8_t> kept_lists(1 + lists_.size());
  for (uint32_t id = 0; id < used.size(); ++id)
    kept_lists[numbering[AttributeListId(id)]] |= used[id];
  while (!lists_.empty() && kept_lists[lists_.size()] == 0) lists_.pop_back();
  std::vector<uint8_t> kept_groups(1 + groups_.size());
  for (size_t at = 0; at < lists_.size(); ++at) {
    if (kept_lists[1 + at] == 0) lists_[at] = {lists_.back().front()};
    for (const uint64_t group : lists_[at]) kept_groups[group] = true;
  }
  for (size_t at = 0; at < groups_.size(); ++at) {
    if (kept_groups[1 + at] == 0) groups_[at].clear();
  }
}

void AttributeWriter::Write(StreamWriter& stream) const {
  if (lists_.empty()) return;
  GroupRecords group_out(stream);
  group_out.Enter(block_id::kAttributeGroups);
  uint32_t number = 0;
  for (const Operands& group : groups_) {
    ++number;
    if (group.empty()) continue;
    group_out << number;
    for (const uint64_t operand : group) group_out << operand;
    group_out.Emit<attribute_code::kGroup>();
  }
  group_out.End();

  Records<shapes::kNone> list_out(stream);
  list_out.Enter(block_id::kAttributes);
  for (const Operands& each : lists_) stream.WriteRecord(attribute_code::kEntry, each);
  list_out.End();
}

}  // namespace cfgkit::write

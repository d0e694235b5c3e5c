// GNU:        count, the offset of each symbol's member, names.             Big-endian.
// BSD:        size, (offset of name, offset of member)..., size, names.     Little-endian.
// Microsoft:  count, the offset of each member, count, a 16-bit member      Little-endian.
//             number from 1 for each symbol, names.

#include "bitcode/rewrap/layers/archive_index.h"

#include <algorithm>
#include <bit>
#include <string>
#include <vector>

#include "bitcode/container/fields.h"
#include "bitcode/rewrap/layers/splices.h"

namespace cfgkit::rewrap {
namespace {

using Family = IndexForm::Family;

constexpr uint8_t kMemberNumberWidth = 2;
constexpr uint64_t kBsdAlignment = 8;
// Names may overlap in a BSD index, but not so that they stand for many times its size.
constexpr uint64_t kMaxNameSharing = 16;

std::endian ByteOrderOf(IndexForm form) {
  return form.family == Family::kGnu ? std::endian::big : std::endian::little;
}

absl::Status DamagedIndex() { return absl::InvalidArgumentError("its symbol index is damaged"); }

}  // namespace

absl::Status ReadIndex(IndexForm form, std::string_view data,
                       std::span<const container::Member> members,
                       std::vector<IndexEntry>& entries) {
  const container::Field number{0, form.width};
  const container::Fields index(data, ByteOrderOf(form));
  const container::Fields offsets = index.At(form.width);
  container::Fields rows = offsets;
  uint64_t count = index[number];
  uint64_t row_size = form.width;
  if (form.family == Family::kBsd) {
    row_size *= 2;
    count /= row_size;
  } else if (form.family == Family::kMicrosoft) {
    const container::Fields symbols = offsets.At(count * form.width);
    count = symbols[number];
    rows = symbols.At(form.width);
    row_size = kMemberNumberWidth;
  }
  if (!rows.Holds(0, row_size, count)) return DamagedIndex();
  const container::Fields names =
      rows.At(count * row_size + (form.family == Family::kBsd ? form.width : 0));

  uint64_t name_bytes = 0;
  for (uint64_t i = 0; i < count; ++i) {
    const container::Fields row = rows.At(i * row_size);
    uint64_t name = name_bytes;
    uint64_t header = row[number];
    if (form.family == Family::kBsd) {
      name = row[number];
      header = row[number.In(form.width)];
    } else if (form.family == Family::kMicrosoft) {
      header = offsets[number.In((row[container::Field{0, kMemberNumberWidth}] - 1) * form.width)];
    }
    const auto member =
        std::partition_point(members.begin(), members.end(),
                             [&](const container::Member& m) { return m.header < header; });
    if (member == members.end() || member->header != header || member->is_table ||
        name >= names.size() || name_bytes > kMaxNameSharing * data.size()) {
      return DamagedIndex();
    }
    entries.push_back(
        {names.Text(name, UINT64_MAX), static_cast<size_t>(member - members.begin())});
    name_bytes += entries.back().symbol.size() + 1;
  }
  return absl::OkStatus();
}

absl::Status WriteIndex(IndexForm form, std::span<const IndexEntry> entries,
                        std::span<const container::Member> members, std::string& data) {
  data.clear();
  Patcher patcher(data, ByteOrderOf(form));
  const auto append = [&](uint64_t value, uint8_t width) {
    data.append(width, '\0');
    patcher.Put({data.size() - width, width}, value);
  };
  std::vector<uint64_t> member_numbers(members.size());
  if (form.family == Family::kMicrosoft) {
    uint64_t count = 0;
    append(0, form.width);
    for (size_t index = 0; index < members.size(); ++index) {
      if (members[index].is_table) continue;
      member_numbers[index] = ++count;
      append(members[index].header, form.width);
    }
    patcher.Put({0, form.width}, count);
  }
  append(entries.size() * (form.family == Family::kBsd ? 2 * form.width : 1), form.width);
  std::string names;
  for (const IndexEntry& entry : entries) {
    if (form.family == Family::kBsd) append(names.size(), form.width);
    if (form.family == Family::kMicrosoft) {
      append(member_numbers[entry.member], kMemberNumberWidth);
    } else {
      append(members[entry.member].header, form.width);
    }
    names.append(entry.symbol).push_back('\0');
  }
  if (form.family == Family::kBsd) append(names.size(), form.width);
  data += names;
  data.append(-data.size() % (form.family == Family::kBsd ? kBsdAlignment : 2), '\0');
  return patcher.status();
}

}  // namespace cfgkit::rewrap

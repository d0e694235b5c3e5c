#include "bitcode/rewrap/layers/splices.h"

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "cfg/support/status_macros.h"

namespace cfgkit::rewrap {
namespace {

absl::Status Overlap() { return absl::InvalidArgumentError("two of its parts overlap"); }

}  // namespace

std::vector<size_t> OrderOf(std::span<const uint64_t> keys) {
  std::vector<size_t> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(),
            [&](size_t a, size_t b) { return keys[a] != keys[b] ? keys[a] < keys[b] : a < b; });
  return order;
}

void Splices::Add(std::string_view replaced, std::string bytes) {
  splices_.push_back(
      {static_cast<uint64_t>(replaced.data() - old_.data()), replaced.size(), std::move(bytes)});
}

absl::Status Splices::Settle() {
  std::vector<uint64_t> offsets;
  offsets.reserve(splices_.size());
  for (const Splice& splice : splices_) offsets.push_back(splice.offset);
  std::vector<Splice> sorted;
  growth_ = {0};
  for (const size_t index : OrderOf(offsets)) {
    Splice& splice = splices_[index];
    if (!sorted.empty() && splice.offset < sorted.back().end()) return Overlap();
    growth_.push_back(growth_.back() + splice.bytes.size() - splice.size);
    sorted.push_back(std::move(splice));
  }
  splices_ = std::move(sorted);
  return absl::OkStatus();
}

size_t Splices::IndexFrom(uint64_t offset) const {
  return std::partition_point(splices_.begin(), splices_.end(),
                              [&](const Splice& splice) { return splice.offset < offset; }) -
         splices_.begin();
}

uint64_t Splices::EndOf(uint64_t offset, uint64_t size) const {
  return offset + container::Fields(old_).At(offset, size).size();
}

bool Splices::Touches(uint64_t offset, uint64_t size) const {
  return IndexFrom(offset) != IndexFrom(EndOf(offset, size));
}

uint64_t Splices::Moved(uint64_t offset) const { return offset + growth_[IndexFrom(offset)]; }

uint64_t Splices::NewSize(uint64_t offset, uint64_t size) const {
  return size + growth_[IndexFrom(EndOf(offset, size))] - growth_[IndexFrom(offset)];
}

std::string Splices::Apply(uint64_t offset, uint64_t size) const {
  const uint64_t end = EndOf(offset, size);
  std::string bytes;
  for (size_t index = IndexFrom(offset), last = IndexFrom(end); index < last; ++index) {
    bytes.append(old_.substr(offset, splices_[index].offset - offset))
        .append(splices_[index].bytes);
    offset = splices_[index].end();
  }
  if (offset < end) bytes.append(old_.substr(offset, end - offset));
  return bytes;
}

void Patcher::Put(container::Slot slot, uint64_t value) {
  if (slot.width == 0) return;
  if (slot.width < sizeof value && value >> 8 * slot.width != 0) {
    status_.Update(absl::ResourceExhaustedError("the new contents are too large for its format"));
  }
  std::string data(slot.width, '\0');
  for (int i = 0; i < slot.width; ++i) {
    data[order_ == std::endian::big ? slot.width - 1 - i : i] = static_cast<char>(value >> 8 * i);
  }
  Put(slot.position, data);
}

void Patcher::Put(uint64_t position, std::string_view data) {
  if (container::Fields(bytes_).Holds(position, 1, data.size())) {
    bytes_.replace(position, data.size(), data);
  } else {
    status_.Update(absl::InvalidArgumentError("a header lies outside its container"));
  }
}

absl::Status Reflow(const Splices& splices, std::vector<container::Part> parts, std::endian order,
                    std::string& result) {
  std::vector<uint64_t> offsets;
  uint64_t alignment = 1;
  for (const container::Part& part : parts) {
    offsets.push_back(part.offset);
    alignment = std::max(alignment, part.alignment);
  }
  // Each changed part becomes one splice, with its padding.
  Splices whole(splices.old());
  uint64_t end = 0;
  for (const size_t index : OrderOf(offsets)) {
    container::Part& part = parts[index];
    if (part.size == 0) continue;
    if (!container::Fields(splices.old()).Holds(part.offset, part.size)) {
      return container::Truncated("a part");
    }
    if (part.offset < std::exchange(end, part.offset + part.size)) return Overlap();
    if (!splices.Touches(part.offset, part.size)) continue;
    const std::string_view old = splices.old().substr(part.offset, part.size);
    std::string bytes = splices.Apply(part.offset, part.size);
    part.size = bytes.size();
    bytes.append((old.size() - bytes.size()) % alignment, '\0');
    whole.Add(old, std::move(bytes));
  }
  CFGKIT_RETURN_IF_ERROR(whole.Settle());

  result = whole.Apply();
  Patcher patcher(result, order);
  for (const container::Part& part : parts) {
    patcher.Put({whole.Moved(part.offset_slot.position), part.offset_slot.width},
                whole.Moved(part.offset));
    patcher.Put({whole.Moved(part.size_slot.position), part.size_slot.width}, part.size);
  }
  return patcher.status();
}

}  // namespace cfgkit::rewrap

#include "cfg/ir/edit/branch_weights.h"

#include <algorithm>
#include <optional>
#include <string_view>

namespace cfgkit {
namespace {

constexpr std::string_view kTag = "branch_weights";

}  // namespace

std::vector<uint64_t> BranchWeights(const IrView& ir, InstId inst, size_t ways) {
  const MetadataId id = ir.body().FindAttachment(inst, kProfAttachment);
  if (!id || ir.metadata(id).kind() != MetadataKind::kTuple) return {};
  const MetadataView node = ir.metadata(id);
  if (node.size() < 2 || ir.AsString(node.reference(0)) != kTag) return {};
  const uint32_t first = ir.AsString(node.reference(1)) ? 2 : 1;  // A string gives their origin.
  if (node.size() - first != ways) return {};
  std::vector<uint64_t> weights;
  for (uint32_t field = first; field < node.size(); ++field) {
    const std::optional<uint64_t> weight = ir.AsInteger(node.reference(field));
    if (!weight) return {};
    weights.push_back(*weight);
  }
  return weights;
}

void SetBranchWeights(Body& body, InstId inst, std::span<const uint64_t> weights) {
  if (weights.size() < 2) return;
  const uint64_t scale = (std::ranges::max(weights) >> 32) + 1;
  std::vector<MetadataId> fields = {body.metadata().AddBorrowedString(kTag)};
  for (uint64_t weight : weights) {
    const ValueId scaled = body.constants().AddScalar(kInt32Type, weight / scale);
    fields.push_back(body.metadata().AddValue(scaled));
  }
  body.SetAttachment(inst, kProfAttachment, body.metadata().AddTuple(fields));
}

}  // namespace cfgkit

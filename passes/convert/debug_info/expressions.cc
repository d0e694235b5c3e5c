#include "passes/convert/debug_info/expressions.h"

#include <algorithm>

#include "cfg/ir/old_debug_info.h"
#include "cfg/ir/schema/debug_operations.h"
#include "cfg/ir/schema/metadata.h"
#include "passes/convert/debug_info/pool_edits.h"

namespace cfgkit::convert::debug {
namespace {

using Operations = std::span<const uint64_t>;

// The first operation, with its arguments.
Operations FirstOperation(Operations operations) {
  return operations.first(
      std::min<size_t>(1 + OperationArgumentCount(operations[0]), operations.size()));
}

// Empty if there is none.
Operations FragmentOf(Operations operations) {
  while (!operations.empty() && operations[0] != operation::kFragment) {
    operations = operations.subspan(FirstOperation(operations).size());
  }
  return operations;
}

// If they start with a truncation or a zero extension, the bits that this keeps; else 0.
uint64_t BitsKeptByConversion(Operations operations) {
  constexpr uint64_t kUnsignedEncoding = 7;
  if (operations.size() < 6 || operations[0] != operation::kConvert ||
      operations[3] != operation::kConvert) {
    return 0;
  }
  const uint64_t from = operations[1];
  const uint64_t to = operations[4];
  const bool is_unsigned = operations[2] == kUnsignedEncoding && operations[5] == kUnsignedEncoding;
  return is_unsigned && std::max(from, to) <= 64 ? std::min(from, to) : 0;
}

uint64_t ExpressionFlags() { return LayoutIn(MetadataKind::kExpression, kNewestLlvm)->flags; }

}  // namespace

void ExpressionConverter::Convert(MetadataPool& pool, Owner owner) {
  std::vector<bool>& lost = lost_[static_cast<int>(owner)];
  lost.clear();
  for (uint32_t index = 0; index < pool.size(); ++index) {
    if (pool[index].kind() != MetadataKind::kExpression) continue;
    const std::vector<uint64_t> operations = internal::CurrentOperations(pool[index]);
    fields_.assign(1, ExpressionFlags());
    if (!Translate(operations)) {
      const Operations fragment = FragmentOf(operations);
      fields_.resize(1);
      fields_.insert(fields_.end(), fragment.begin(), fragment.end());
      lost.resize(pool.size());
      lost[index] = true;
    }
    ReplaceNode(pool, index, MetadataKind::kExpression, /*distinct=*/false, fields_);
  }
}

bool ExpressionConverter::Translate(Operations operations) {
  const auto lacks = [&](uint64_t code) { return to_ < FirstReleaseWithOperation(code); };
  if (operations.size() >= 2 && operations[0] == operation::kArgument && operations[1] == 0 &&
      lacks(operation::kArgument)) {
    operations = operations.subspan(2);
  }
  while (!operations.empty()) {
    Operations taken = FirstOperation(operations);
    if (!lacks(taken[0])) {
      fields_.insert(fields_.end(), taken.begin(), taken.end());
    } else if (taken[0] == operation::kConstS && taken.size() == 2) {
      fields_.insert(fields_.end(), {operation::kConstU, taken[1]});
    } else if (const uint64_t bits = BitsKeptByConversion(operations); bits != 0) {
      fields_.insert(fields_.end(),
                     {operation::kConstU, Truncate(UINT64_MAX, bits), operation::kAnd});
      taken = operations.first(2 * taken.size());
    } else {
      return false;
    }
    operations = operations.subspan(taken.size());
  }
  return true;
}

MetadataId AddMemoryExpression(const IrView& ir, MetadataPool& pool, MetadataId address,
                               MetadataId whole, bool loads) {
  std::vector<uint64_t> fields = internal::CurrentOperations(ir.metadata(address));
  fields.resize(fields.size() - FragmentOf(fields).size());
  fields.insert(fields.begin(), ExpressionFlags());
  if (loads) fields.push_back(operation::kDeref);
  const std::vector<uint64_t> operations = internal::CurrentOperations(ir.metadata(whole));
  const Operations fragment = FragmentOf(operations);
  fields.insert(fields.end(), fragment.begin(), fragment.end());
  return pool.AddNode(MetadataKind::kExpression, /*distinct=*/false, fields);
}

}  // namespace cfgkit::convert::debug

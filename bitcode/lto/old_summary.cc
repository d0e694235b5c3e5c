#include "bitcode/lto/old_summary.h"

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "bitcode/lto/layout.h"

namespace cfgkit::lto {
namespace {

class OldSummaryReader {
 public:
  explicit OldSummaryReader(const Module& module)
      : cursor_(module.lto_summary()->cursor->Fork()),
        global_count_(module.global_count()),
        renumbered_(module.renumbered_globals()) {
    cursor_.Revisit(module.lto_summary()->block);
    old_.entries.Assign(global_count_, {});
  }

  absl::StatusOr<OldSummary> Read() && {
    for (Entry entry = cursor_.Next(); entry != Entry::kEnd; entry = cursor_.Next()) {
      if (entry == Entry::kEnterBlock) cursor_.Fail("it holds another block");
      if (entry != Entry::kRecord) continue;
      rest_ = cursor_.record().operands;
      ReadRecord(cursor_.record().code);
    }
    if (!cursor_.status().ok()) return cursor_.status();
    if (old_.version == 0) return absl::InvalidArgumentError("it has no version");
    return std::move(old_);
  }

 private:
  void ReadRecord(uint64_t code) {
    using namespace summary_code;  // NOLINT(google-build-using-namespace)
    switch (code) {
      case kVersion:
        old_.version = Take();
        if (old_.version < kOldestVersion || old_.version > kVersions[0].version) {
          cursor_.Fail(absl::StrCat("its version is ", old_.version));
        }
        return;
      case kFlags:
        old_.flags = Take();
        return;
      case kValueGuid:
        return ReadGuid();
      case kFunction:
        return ReadFunction(0);
      case kFunctionWithHotness:
        return ReadFunction(kHotnessBits);
      case kFunctionWithFrequency:
        old_.has_frequencies = true;
        return ReadFunction(kFrequencyBits);
      case kVariable:
      case kVtable:
      case kAlias:
        StartEntry();
        return;
      case kBlockCount:
        old_.has_block_count = true;
        return;
      case kTypeTests:  // The module shows all of these.
      case kAssumedCalls:
      case kCheckedCalls:
      case kAssumedConstantCall:
      case kCheckedConstantCall:
      case kTypeMembers:
      case kParameterAccess:  // A pass may break this promise. Without it, any access is expected.
      case kStackIds:         // Only the next two use these.
      case kContextIds:
      case kContextTree:
        return;
      case kCallsite:
      case kAllocation:
        return NoteLoss("the MemProf records of the LTO summary");
      default:
        return NoteLoss(absl::StrCat("an unknown record of the LTO summary, with code ", code));
    }
  }

  void ReadGuid() {
    guid_targets_[Take()] = global_count_ + old_.guids.size();
    const uint64_t first = Take();
    old_.guids.push_back(old_.version < kHalvedGuidVersion ? first : first << 32 | Take());
  }

  void ReadFunction(int weight_bits) {
    OldEntry& entry = StartEntry();
    Take();
    if (old_.version >= kFunctionFlagsVersion) entry.function_flags = Take();
    uint64_t references = Take();
    if (old_.version >= kReadOnlyVersion) Take();
    if (old_.version >= kWriteOnlyVersion) Take();
    if (references > rest_.size()) return Fail("a record is too short");
    entry.references.reserve(references);
    for (; references != 0; --references) entry.references.push_back(TakeTarget());
    entry.calls.reserve(weight_bits == 0 ? rest_.size() : rest_.size() / 2);
    while (!rest_.empty()) {
      Call& call = entry.calls.emplace_back(Call{TakeTarget()});
      if (weight_bits != 0) call.weight = Take() % (uint64_t{1} << weight_bits);
    }
  }

  OldEntry& StartEntry() {
    const uint64_t value = GlobalNow(Take());
    OldEntry& entry = value < global_count_ ? old_.entries[GlobalId(value)] : discarded_;
    entry = {.exists = true, .flags = Take()};
    return entry;
  }

  Target TakeTarget() {
    const uint64_t value = Take();
    if (const auto guid = guid_targets_.find(value); guid != guid_targets_.end()) {
      return guid->second;
    }
    return GlobalNow(value);
  }

  // Only intrinsics are ever removed, and a summary names none.
  uint64_t GlobalNow(uint64_t value) {
    if (value < renumbered_.size()) value = renumbered_[value].index();
    if (value >= global_count_) Fail("a value is out of range");
    return value;
  }

  uint64_t Take() {
    if (!rest_.empty()) return std::exchange(rest_, rest_.subspan(1)).front();
    Fail("a record is too short");
    return 0;
  }

  void Fail(std::string_view cause) { cursor_.Fail(cause); }
  void NoteLoss(std::string what) {
    if (old_.lost_part.empty()) old_.lost_part = std::move(what);
  }

  Cursor cursor_;
  const uint32_t global_count_;
  const std::span<const GlobalId> renumbered_;
  std::span<const uint64_t> rest_;
  absl::flat_hash_map<uint64_t, Target> guid_targets_;
  OldEntry discarded_;
  OldSummary old_;
};

}  // namespace

absl::StatusOr<OldSummary> ReadOldSummary(const Module& module) {
  return OldSummaryReader(module).Read();
}

}  // namespace cfgkit::lto

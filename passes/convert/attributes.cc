#include "passes/convert/attributes.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "cfg/ir/inst_views.h"
#include "cfg/ir/schema/attribute_numbers.h"
#include "passes/convert/globals.h"
#include "passes/convert/memory_effects.h"
#include "passes/convert/string_attributes.h"

namespace cfgkit::convert {
namespace {

// Sets that are converted once for functions, and once for parameters and results.
struct ConvertedSet {
  bool is_done = false;
  AttributeSetId set;
  std::vector<std::string> refused;
};

class AttributeConverter {
 public:
  explicit AttributeConverter(Conversion& conversion)
      : conversion_(conversion),
        module_(conversion.module()),
        old_(module_.attributes()),
        sets_(size_t{2} * old_.set_count()) {}

  void Run() {
    std::vector<std::vector<std::string>> refused(old_.list_count());
    bool refuses_any = false;
    std::vector<SlotAttributes> slots;
    for (const AttributeListId list : IdRange<AttributeListId>(old_.list_count())) {
      slots.clear();
      for (const auto& [slot, set] : old_.list(list)) {
        if (!set) continue;
        const ConvertedSet& converted = Convert(set, slot == AttributeSlot::kFunction);
        if (converted.set) slots.push_back({slot, converted.set});
        for (const std::string& each : converted.refused) refused[list.index()].push_back(each);
        refuses_any |= !converted.refused.empty();
      }
      table_.AddList(slots);
    }
    module_.attributes() = std::move(table_);
    if (refuses_any) RefuseUsers(refused);
  }

 private:
  const ConvertedSet& Convert(AttributeSetId set, bool of_function) {
    ConvertedSet& converted = sets_[size_t{2} * set.index() + (of_function ? 1 : 0)];
    if (std::exchange(converted.is_done, true)) return converted;
    out_.clear();
    for (const Attribute& attribute : old_.set(set)) {
      if (of_function && IsMemoryEffect(attribute.kind)) continue;
      if (attribute.kind == AttributeKind::kNonNull && IsStricterThanMeant(set) && Drop()) continue;
      if (Append(attribute, of_function)) continue;
      const AttributeInfo* info = FindInfo(attribute.kind);
      converted.refused.push_back(info != nullptr
                                      ? std::string(info->spelling)
                                      : std::to_string(static_cast<uint32_t>(attribute.kind)));
    }
    if (of_function) {
      if (!ConvertMemoryEffects(conversion_, old_.set(set), out_)) Drop();
      ConvertStringAttributes(conversion_, out_, converted.refused);
    }
    // Strings come last.
    ordered_.clear();
    for (const bool strings : {false, true}) {
      for (const Attribute& attribute : out_) {
        if ((attribute.kind == AttributeKind::kString) == strings) ordered_.push_back(attribute);
      }
    }
    if (!ordered_.empty()) converted.set = table_.AddSet(ordered_);
    return converted;
  }

  // Since LLVM 12, a null that is `nonnull` is only poison, unless the set also forbids that.
  bool IsStricterThanMeant(AttributeSetId set) const {
    if (!conversion_.Before(12) || conversion_.from() < Llvm(12)) return false;
    for (const Attribute& each : old_.set(set)) {
      if (each.kind == AttributeKind::kNoUndef || each.kind == AttributeKind::kDereferenceable)
        return false;
    }
    return true;
  }

  // Returns false if the attribute has no equal.
  bool Append(Attribute attribute, bool of_function) {
    using enum AttributeKind;
    const AttributeInfo* info = FindInfo(attribute.kind);
    if (info == nullptr && attribute.kind != kString) return false;
    if (info != nullptr && conversion_.to() < info->since) return AppendLacked(attribute);
    switch (attribute.kind) {
      case kNoCapture:
        if (info->until < conversion_.to()) attribute = {kCaptures, AttributeForm::kInteger};
        break;
      case kUwTable:
        SetForm(attribute, /*has_number=*/!conversion_.Before(15), kAsyncUnwindTable);
        break;
      case kDeadOnReturn:
        if (conversion_.Before(23) && attribute.form == AttributeForm::kInteger &&
            attribute.integer != kAllBytesDead) {
          return Drop();
        }
        SetForm(attribute, /*has_number=*/!conversion_.Before(23), kAllBytesDead);
        break;
      case kNoFpClass:  // It came to fit structs, and a set does not know its types.
        if (conversion_.Before(20) && conversion_.from() >= Llvm(20)) return Drop();
        break;
      case kNoFree:
        if (!of_function && conversion_.Before(10)) return Drop();
        break;
      case kAlignStack:  // FitAttributesToValues has refused those that say something.
        if (!of_function && conversion_.Before(13)) return true;
        break;
      case kAlign:
        if (conversion_.Before(14) && attribute.integer > BytesOf(kLargestOldAlignment)) {
          attribute.integer = BytesOf(kLargestOldAlignment);
          Drop();
        }
        break;
      default:
        break;
    }
    out_.push_back(attribute);
    return true;
  }

  bool AppendLacked(const Attribute& attribute) {
    using enum AttributeKind;
    const AttributeFate fate = FateOf(attribute.kind);
    if (fate != AttributeFate::kTranslated) return fate == AttributeFate::kDropped && Drop();
    if (attribute.kind == kCaptures) {
      if (attribute.integer != 0) return Drop();
      out_.push_back({.kind = kNoCapture});
    } else if (attribute.kind == kDenormalFpEnv) {
      AppendDenormalStrings(module_, attribute.integer, out_);
    } else {
      out_.push_back(attribute.kind == kElementType ? attribute : StringBefore(attribute.kind));
    }
    return true;
  }

  // `plain` is the number that the flag stands for.
  static void SetForm(Attribute& attribute, bool has_number, uint64_t plain) {
    if (!has_number) {
      attribute = {.kind = attribute.kind};
    } else if (attribute.form == AttributeForm::kFlag) {
      attribute = {.kind = attribute.kind, .form = AttributeForm::kInteger, .integer = plain};
    }
  }

  bool Drop() {
    conversion_.report().CountDroppedHints();
    return true;
  }

  void RefuseUsers(const std::vector<std::vector<std::string>>& refused) {
    const auto check = [&](GlobalId user, AttributeListId list) {
      if (!list) return;
      for (const std::string& each : refused[list.index()])
        conversion_.report().Refuse(user, "the attribute " + each);
    };
    for (const GlobalId id : module_.globals()) {
      check(id, module_.global(id).attributes);
      const Body* body = module_.body(id);
      if (body == nullptr) continue;
      for (const InstId inst : IdRange<InstId>(body->inst_count())) {
        if (IsCall(body->opcode(inst))) check(id, CallView(*body, inst).attributes());
      }
    }
  }

  Conversion& conversion_;
  Module& module_;
  const AttributeTable& old_;
  AttributeTable table_;
  std::vector<ConvertedSet> sets_;
  std::vector<Attribute> out_;
  std::vector<Attribute> ordered_;
};

}  // namespace

AttributeFate FateOf(AttributeKind kind) {
  using enum AttributeKind;
  // Promises, advice, and requests to passes that an older release does not have.
  // clang-format off
  static constexpr AttributeKind kHints[] = {
      kImmArg, kWillReturn, kNoFree, kNoSync, kNoMerge, kNoUndef, kMustProgress, kNoCallback, kHot,
      kNoProfile, kVScaleRange, kNoSanitizeCoverage, kDisableSanitizerInstrumentation,
      kNoSanitizeBounds, kAllocAlign, kAllocPtr, kAllocKind, kSkipProfile, kNoFpClass, kOptDebug,
      kWritable, kCoroOnlyDestroyWhenComplete, kDeadOnUnwind, kRange, kSanitizeNumericalStability,
      kInitializes, kSanitizeRealtime, kSanitizeRealtimeBlocking, kCoroElideSafe, kNoExt,
      kNoDivergenceSource, kSanitizeType, kDeadOnReturn, kSanitizeAllocToken,
      kNoCreateUndefOrPoison, kFlatten, kNoIpa};
  // clang-format on
  if (std::find(kHints, std::end(kHints), kind) != std::end(kHints)) return AttributeFate::kDropped;
  const bool has_equal = kind == kMemory || kind == kCaptures || kind == kDenormalFpEnv ||
                         kind == kElementType || !StringBefore(kind).key.empty();
  return has_equal ? AttributeFate::kTranslated : AttributeFate::kRefused;
}

AttributeListId WithAttribute(AttributeTable& table, AttributeListId list, AttributeSlot slot,
                              const Attribute& attribute, bool is_present) {
  std::vector<Attribute> set;
  if (is_present) set.push_back(attribute);
  std::vector<SlotAttributes> slots;
  for (const SlotAttributes& each : table.list(list)) {
    if (each.slot != slot) slots.push_back(each);
  }
  for (const Attribute& each : table.set(table.SetOf(list, slot))) {
    if (each.kind != attribute.kind) set.push_back(each);
  }
  if (!set.empty()) slots.push_back({slot, table.AddSet(set)});
  return table.AddList(slots);
}

void ConvertAttributes(Conversion& conversion) { AttributeConverter(conversion).Run(); }

}  // namespace cfgkit::convert

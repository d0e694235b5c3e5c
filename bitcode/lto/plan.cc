#include "bitcode/lto/plan.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "bitcode/lto/global_flags.h"
#include "bitcode/lto/layout.h"
#include "bitcode/lto/references.h"
#include "bitcode/lto/summary.h"
#include "bitcode/lto/type_tests.h"
#include "bitcode/stream/codes.h"
#include "cfg/ir/schema/intrinsics.h"

namespace cfgkit::lto {
namespace {

// Empty if it can have one.
std::string WhyNoSummary(const Module& module, const LtoDigests* digests) {
  if (module.lto_summary()->source == Summary::Source::kAssemblyOfIndex) {
    return "describes other modules";
  }
  if (!module.dialect().Has(Feature::kStringTable)) return "cannot be written for LLVM before 5";
  if (!DataLayout::Of(module).ok()) return "needs a well-formed data layout";
  bool has_ifunc = false;
  for (const GlobalId id : module.globals()) {
    // LLVM's reader of summaries loses count of the globals at the first ifunc.
    const Global& global = module.global(id);
    has_ifunc |= global.kind == GlobalKind::kIFunc;
    if (has_ifunc && global.kind != GlobalKind::kIFunc && !IsIntrinsicName(global.name)) {
      return "cannot describe a global that was added after an ifunc";
    }
    if (digests == nullptr && module.global(id).intrinsic->Has(CallTrait::kTestsType)) {
      return "has type tests, and so needs WriteOptions::lto_digests";
    }
  }
  return "";
}

OldSummary BlankSummary(const Module& module) {
  OldSummary blank;
  blank.entries.Assign(module.global_count(), {});
  blank.has_block_count = module.dialect().version < Llvm(17);
  if (module.dialect().version >= Llvm(8)) {
    blank.flags = (ModuleFlag(module, "EnableSplitLTOUnit").value_or(0) != 0 ? kSplitUnit : 0) |
                  (ModuleFlag(module, "UnifiedLTO").value_or(0) != 0 ? kUnifiedLto : 0);
  }
  return blank;
}

std::map<GlobalId, std::string> NameTheUnnamed(const Module& module) {
  constexpr std::string_view kPrefix = "anon.";
  absl::flat_hash_set<std::string_view> taken;
  for (const GlobalId id : module.globals()) {
    if (module.global(id).name.starts_with(kPrefix)) taken.insert(module.global(id).name);
  }
  std::map<GlobalId, std::string> names;
  uint64_t number = 0;
  for (const GlobalId id : module.globals()) {
    if (!module.global(id).name.empty()) continue;
    do {
      names[id] = std::string(kPrefix) + std::to_string(number++);
    } while (taken.contains(names[id]));
  }
  return names;
}

}  // namespace

Plan Plan::For(const Module& module, const LtoDigests* digests) {
  Plan plan;
  const Summary* summary = module.lto_summary();
  if (summary == nullptr) return plan;
  plan.digests = digests;
  if (module.dialect().version >= Llvm(3, 9)) plan.old_hash = summary->hash;
  if (summary->source == Summary::Source::kNone) return plan;
  if (const std::string why = WhyNoSummary(module, digests); !why.empty()) {
    plan.losses.push_back("the LTO summary, which " + why);
    return plan;
  }

  plan.version = std::max(kOldestVersion, SummaryVersionOf(module.dialect().version));
  plan.layout = *DataLayout::Of(module);
  plan.objects = FindAliasedObjects(module);
  plan.new_names = NameTheUnnamed(module);
  if (summary->source == Summary::Source::kAssembly) {
    plan.is_thin = ModuleFlag(module, "ThinLTO") != uint64_t{0};
    if (plan.is_thin) plan.old_hash = ModuleHash();
    plan.old = BlankSummary(module);
    if (summary->text_has_memprof)
      plan.losses.emplace_back("the MemProf records of the LTO summary");
    return plan;
  }
  plan.is_thin = summary->block.id == block_id::kThinLtoSummary;
  absl::StatusOr<OldSummary> old = ReadOldSummary(module);
  if (!old.ok()) {
    plan.losses.push_back(
        absl::StrCat("what only the old LTO summary says, as ", old.status().message()));
    plan.old = BlankSummary(module);
    return plan;
  }
  plan.old = *std::move(old);
  plan.version = std::min(plan.version, plan.old.version);
  if (!plan.old.lost_part.empty()) plan.losses.push_back(plan.old.lost_part);
  return plan;
}

// Linkers only compare hashes, and name promoted locals by the first two words. The old hash tells
// inputs apart, so 64 bits are left to tell apart what is made of one input.
ModuleHash Plan::HashOf(std::span<const std::string_view> pieces) const {
  if (digests != nullptr) return digests->module_hash(pieces);
  const std::hash<std::string_view> hash_of;
  std::vector<size_t> hashes;
  hashes.reserve(pieces.size());
  for (const std::string_view piece : pieces) hashes.push_back(hash_of(piece));
  const uint64_t all =
      hash_of({reinterpret_cast<const char*>(hashes.data()), std::span(hashes).size_bytes()});
  ModuleHash hash = *old_hash;
  hash[0] ^= static_cast<uint32_t>(all >> 32);
  hash[1] ^= static_cast<uint32_t>(all);
  return hash;
}

}  // namespace cfgkit::lto

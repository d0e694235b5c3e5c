// Which instructions may change a piece of memory.

#ifndef CFG_ANALYSIS_VALUES_ALIASING_H_
#define CFG_ANALYSIS_VALUES_ALIASING_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "cfg/ir/data_layout.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/use_index.h"

namespace cfgkit::internal {

// A value in memory, at a constant distance from wherever `base` points at present.
struct Cell {
  bool operator==(const Cell&) const = default;

  ValueId base;
  int64_t offset = 0;
  TypeId type;
};

// The `!tbaa`, `!alias.scope` and `!noalias` of an access.
struct AliasTags {
  bool operator==(const AliasTags&) const = default;

  MetadataId type;
  MetadataId scopes;
  MetadataId noalias;
};

// For one body, which must not change meanwhile.
class Aliasing {
 public:
  Aliasing(const IrView& ir, DataLayout& layout) : ir_(ir), layout_(layout) {}

  // What a load or store accesses.
  Cell CellOf(InstId access) const;
  AliasTags TagsOf(InstId access);

  // Whether a load of `cell` with these tags may yield something else after `inst` than before.
  // That includes running the instruction that is its base, and synchronising with other threads.
  bool MayChange(InstId inst, const Cell& cell, const AliasTags& tags);

 private:
  // A pointer is its base plus at least `offset`, and exactly that unless `is_open`.
  struct Step {
    ValueId base;
    int64_t offset = 0;
    bool is_open = false;
    bool in_bounds = true;
  };
  // The values from which a pointer may be derived. Empty if there are too many.
  using Objects = absl::InlinedVector<ValueId, 4>;

  std::optional<Step> StepBack(ValueId pointer) const;
  std::optional<Step> StepOverGep(TypeId source_type, std::span<const ValueId> operands,
                                  uint8_t flags) const;
  int64_t Wrap(int64_t offset, ValueId pointer) const;
  uint64_t SizeOf(TypeId type) const;
  std::span<const ValueId> SourcesOf(ValueId pointer) const;
  Objects ObjectsOf(ValueId pointer) const;
  bool IsLocal(ValueId object) const;
  bool IsIdentified(ValueId object) const;
  bool IsPrivate(ValueId object);
  bool Captures(const Use& use) const;
  bool AreDistinct(ValueId first, ValueId second);

  bool MayShareObject(ValueId pointer, const Cell& cell);
  bool MayOverlap(ValueId pointer, uint64_t size, const Cell& cell);
  bool IsInPrivateObject(const Cell& cell);
  bool CallMayChange(InstId call, const Cell& cell);
  bool TagsExclude(InstId inst, const AliasTags& tags);

  IrView ir_;
  DataLayout& layout_;
  std::optional<UseIndex> uses_;
  absl::flat_hash_map<ValueId, bool> is_private_;
  std::optional<AttachmentKind> scope_kind_;
  AttachmentKind noalias_kind_;
};

}  // namespace cfgkit::internal

#endif  // CFG_ANALYSIS_VALUES_ALIASING_H_

// Sizes, alignments and offsets, as a module's data layout string gives them.

#ifndef CFG_IR_DATA_LAYOUT_H_
#define CFG_IR_DATA_LAYOUT_H_

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/module.h"
#include "cfg/ir/types.h"

namespace cfgkit {

struct TypeLayout {
  uint64_t bits = 0;
  uint64_t store_bytes = 0;  // What a store may overwrite.
  uint64_t alloc_bytes = 0;  // The distance between the elements of an array.
  uint64_t alignment = 1;    // In bytes, as the ABI demands.
  uint64_t preferred_alignment = 1;
};

// What a getelementptr adds to its base, in bytes: `constant`, and each index times its stride. An
// index is first sign-extended or truncated to `DataLayout::IndexBits`, at which the sum wraps.
struct GepOffset {
  struct Term {
    ValueId index;
    uint64_t stride;
  };

  int64_t constant = 0;
  std::vector<Term> terms;  // For the indices that are not constant scalar integers.
};

// It remembers the types that it has measured, so each thread needs its own. It must not outlive
// the module.
class DataLayout {
 public:
  // Where the module states no layout, this gives the defaults of LLVM's manual.
  static absl::StatusOr<DataLayout> Of(const Module& module);
  // What a transformation may rely on. LLVM's tools give a module without a layout its target's, so
  // this then knows only the types that are laid out alike on every target: 8-bit to 64-bit
  // numbers, and arrays and structs of them that need no padding.
  static absl::StatusOr<DataLayout> CertainFor(const Module& module);
  DataLayout(const DataLayout&);
  DataLayout& operator=(const DataLayout&);
  DataLayout(DataLayout&&) noexcept;
  DataLayout& operator=(DataLayout&&) noexcept;
  ~DataLayout();

  bool is_for_any_target() const { return for_any_target_; }

  bool is_big_endian() const { return big_endian_; }
  uint32_t program_address_space() const { return program_address_space_; }
  uint32_t global_address_space() const { return global_address_space_; }
  uint32_t alloca_address_space() const { return alloca_address_space_; }
  // "P", "G", "A", or a name that the layout gives.
  std::optional<uint32_t> FindAddressSpace(std::string_view name) const;
  uint32_t PointerBits(uint32_t address_space = 0) const { return Pointer(address_space).bits; }
  uint32_t IndexBits(uint32_t address_space = 0) const { return Pointer(address_space).index_bits; }
  // Otherwise the layout says that all the bits of a null pointer are set.
  bool NullIsZero(uint32_t address_space = 0) const { return Pointer(address_space).null_is_zero; }
  // The same for all address spaces of a module, and much cheaper than `Of`.
  static bool EveryNullIsZero(const Module& module);
  // LLVM 23 if it has a part that came with that release, else the oldest.
  LlvmVersion since() const { return since_; }

  // None for a type that has no fixed size: void, a function, an opaque struct, a scalable vector,
  // a target extension type, one that holds any of these or itself, or one of 2^60 bytes or more.
  std::optional<TypeLayout> LayoutOf(TypeId type);

  // In bytes. None unless `type` is a struct with a fixed size and such a field.
  std::optional<uint64_t> FieldOffset(TypeId type, uint64_t field);

  // For a getelementptr, be it an instruction or a constant. None for any other value, and if it
  // steps over a type that has no fixed size, or picks a field with a vector.
  std::optional<GepOffset> OffsetOf(const IrView& ir, ValueId gep);
  // The same from its parts, where its base is in `address_space`. None, too, if it is ill-formed.
  std::optional<GepOffset> OffsetOf(const IrView& ir, TypeId source_type,
                                    std::span<const ValueId> indices, uint32_t address_space = 0);

 private:
  // In bytes.
  struct Alignments {
    uint64_t abi;
    uint64_t preferred;
  };
  using AlignmentsByBits = std::map<uint64_t, Alignments>;

  struct PointerSpec {
    uint32_t bits;
    Alignments alignments;
    uint32_t index_bits;
    bool null_is_zero = true;
  };

  struct Measured {
    enum class State : uint8_t { kUnseen, kOpen, kDone };

    State state = State::kUnseen;
    std::optional<TypeLayout> layout;
    size_t first_offset = 0;  // Of a struct, in `field_offsets_`.
  };

  explicit DataLayout(const TypeTable& types);

  // Returns false if the specification is malformed.
  bool Apply(std::string_view specification);
  bool ApplyAlignments(char letter, std::span<const uint32_t> numbers);
  const PointerSpec& Pointer(uint32_t address_space) const;

  // These take the parts of the type to be measured already.
  std::optional<TypeLayout> Measure(TypeId id);
  std::optional<TypeLayout> MeasureSequence(const Type& type) const;
  std::optional<TypeLayout> MeasureStruct(const Type& type);
  static TypeLayout Sized(uint64_t bits, Alignments alignments);
  static TypeLayout ListedOrNatural(uint64_t bits, const AlignmentsByBits& listed);

  const TypeTable* types_;
  LlvmVersion since_ = kOldestLlvm;
  bool for_any_target_ = false;
  bool big_endian_ = false;
  bool element_aligned_vectors_ = false;
  std::map<std::string, uint32_t, std::less<>> named_address_spaces_;
  uint32_t program_address_space_ = 0;
  uint32_t global_address_space_ = 0;
  uint32_t alloca_address_space_ = 0;
  std::map<uint32_t, PointerSpec> pointers_;
  AlignmentsByBits integers_;
  AlignmentsByBits floats_;
  AlignmentsByBits vectors_;
  Alignments aggregates_ = {1, 8};

  IdMap<TypeId, Measured> measured_;
  std::vector<uint64_t> field_offsets_;
};

}  // namespace cfgkit

#endif  // CFG_IR_DATA_LAYOUT_H_

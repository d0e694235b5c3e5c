#include "cfg/ir/data_layout.h"

#include <algorithm>
#include <bit>
#include <iterator>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "cfg/ir/inst_views.h"

namespace cfgkit {
namespace {

// Below this, no count of bits and no sum of two sizes overflows.
constexpr uint64_t kTooManyBytes = uint64_t{1} << 60;
constexpr uint64_t kAmxAlignment = 64;

constexpr uint64_t RoundUp(uint64_t value, uint64_t step) {
  return (value + step - 1) / step * step;
}
constexpr uint64_t BytesFor(uint64_t bits) { return RoundUp(bits, 8) / 8; }

// The numbers of "32:64:64". The first may be left out, and is then zero.
std::optional<std::vector<uint32_t>> ParseNumbers(std::string_view text) {
  std::vector<uint32_t> numbers;
  for (absl::string_view part : absl::StrSplit(absl::string_view(text.data(), text.size()), ':')) {
    uint32_t number = 0;
    const bool left_out = part.empty() && numbers.empty();
    if (!left_out && !absl::SimpleAtoi(part, &number)) return std::nullopt;
    numbers.push_back(number);
  }
  return numbers;
}

// The letters between a `p` and its address space: pointers are unstable or external, and null is
// all zeros or all ones.
std::string_view PointerFlags(std::string_view after_p) {
  return after_p.substr(0, after_p.find_first_not_of("uezo"));
}

bool IsMachineNumber(const Type& type) {
  return (type.is_integer() || type.is_float()) && std::has_single_bit(type.bits) &&
         type.bits >= 8 && type.bits <= 64;
}

// The types that lie within a value of `type`.
std::span<const TypeId> PartsOf(const Type& type) {
  if (type.kind == TypeKind::kArray || type.is_vector()) return {&type.element, 1};
  return type.kind == TypeKind::kStruct ? type.members : std::span<const TypeId>();
}

}  // namespace

DataLayout::DataLayout(const TypeTable& types)
    : types_(&types),
      pointers_{{0, {64, {8, 8}, 64}}},
      integers_{{1, {1, 1}}, {8, {1, 1}}, {16, {2, 2}}, {32, {4, 4}}, {64, {4, 8}}} {}

DataLayout::DataLayout(const DataLayout&) = default;
DataLayout& DataLayout::operator=(const DataLayout&) = default;
DataLayout::DataLayout(DataLayout&&) noexcept = default;
DataLayout& DataLayout::operator=(DataLayout&&) noexcept = default;
DataLayout::~DataLayout() = default;

absl::StatusOr<DataLayout> DataLayout::Of(const Module& module) {
  DataLayout layout(module.types());
  for (absl::string_view part :
       absl::StrSplit(module.header().data_layout, '-', absl::SkipEmpty())) {
    if (!layout.Apply({part.data(), part.size()})) {
      return absl::InvalidArgumentError(
          absl::StrCat("the data layout has a malformed part, '", absl::CHexEscape(part), "'"));
    }
  }
  return layout;
}

bool DataLayout::EveryNullIsZero(const Module& module) {
  const std::string_view text = module.header().data_layout;
  for (size_t at = text.find('p'); at != std::string_view::npos; at = text.find('p', at + 1)) {
    const bool starts_part = at == 0 || text[at - 1] == '-';
    if (starts_part && PointerFlags(text.substr(at + 1)).find('o') != std::string_view::npos) {
      return false;
    }
  }
  return true;
}

absl::StatusOr<DataLayout> DataLayout::CertainFor(const Module& module) {
  if (!module.header().data_layout.empty()) return Of(module);
  DataLayout layout(module.types());
  layout.for_any_target_ = true;
  layout.integers_[64] = {8, 8};  // No target aligns a number to more than its size.
  return layout;
}

bool DataLayout::Apply(std::string_view specification) {
  const char letter = specification.front();
  if (letter == 'e' || letter == 'E') big_endian_ = letter == 'E';
  if (specification == "ve") {
    element_aligned_vectors_ = true;
    since_ = Llvm(23);
    return true;
  }
  // The other letters say nothing about sizes or addresses.
  if (std::string_view("pifvaPGA").find(letter) == std::string_view::npos) return true;

  specification.remove_prefix(1);
  const std::string_view flags = letter == 'p' ? PointerFlags(specification) : "";
  specification.remove_prefix(flags.size());
  const bool null_is_ones = flags.find('o') != std::string_view::npos;
  if (null_is_ones && flags.find('z') != std::string_view::npos) return false;
  if (flags.find_first_of("zo") != std::string_view::npos) since_ = Llvm(23);
  // A name may follow it: "2(global):32:32".
  std::string text(specification);
  std::string name;
  if (const size_t open = text.find('('), close = text.find("):");
      letter == 'p' && open < close && close != std::string::npos) {
    name = text.substr(open + 1, close - open - 1);
    text.erase(open, close + 1 - open);
  }
  const std::optional<std::vector<uint32_t>> numbers = ParseNumbers(text);
  if (!numbers) return false;
  if (!name.empty()) named_address_spaces_[name] = numbers->front();
  switch (letter) {
    case 'P':
      program_address_space_ = numbers->front();
      return true;
    case 'G':
      global_address_space_ = numbers->front();
      return true;
    case 'A':
      alloca_address_space_ = numbers->front();
      return true;
    default:
      if (!ApplyAlignments(letter, *numbers)) return false;
      if (null_is_ones) pointers_[numbers->front()].null_is_zero = false;
      return true;
  }
}

// `numbers` is "[address space,] size, ABI alignment [, preferred alignment [, index size]]".
bool DataLayout::ApplyAlignments(char letter, std::span<const uint32_t> numbers) {
  const uint32_t address_space = numbers.front();
  if (letter == 'p') numbers = numbers.subspan(1);
  if (numbers.size() < 2) return false;
  const uint32_t bits = numbers[0];
  const Alignments alignments = {std::max(numbers[1] / 8, 1U),
                                 std::max(numbers[numbers.size() > 2 ? 2 : 1] / 8, 1U)};
  if (!std::has_single_bit(alignments.abi) || !std::has_single_bit(alignments.preferred)) {
    return false;
  }
  if (letter == 'p') {
    const uint32_t index_bits = numbers.size() > 3 ? numbers[3] : bits;
    pointers_[address_space] = {bits, alignments, index_bits};
    return index_bits != 0 && index_bits <= bits;
  }
  if (letter == 'a') aggregates_ = alignments;
  if (letter == 'i') integers_[bits] = alignments;
  if (letter == 'f') floats_[bits] = alignments;
  if (letter == 'v') vectors_[bits] = alignments;
  return true;
}

std::optional<uint32_t> DataLayout::FindAddressSpace(std::string_view name) const {
  if (name == "P") return program_address_space_;
  if (name == "G") return global_address_space_;
  if (name == "A") return alloca_address_space_;
  const auto found = named_address_spaces_.find(name);
  if (found == named_address_spaces_.end()) return std::nullopt;
  return found->second;
}

const DataLayout::PointerSpec& DataLayout::Pointer(uint32_t address_space) const {
  const auto found = pointers_.find(address_space);
  return (found != pointers_.end() ? found : pointers_.begin())->second;
}

std::optional<TypeLayout> DataLayout::LayoutOf(TypeId type) {
  using State = Measured::State;
  measured_.Grow(size_t{type.index()} + 1);
  if (measured_[type].state == State::kDone) return measured_[type].layout;

  // A type that holds itself meets a part that is still open, and so has no layout.
  std::vector<TypeId> pending = {type};
  while (!pending.empty()) {
    const TypeId id = pending.back();
    for (const TypeId part : PartsOf((*types_)[id])) measured_.Grow(size_t{part.index()} + 1);
    Measured& measured = measured_[id];
    if (measured.state == State::kUnseen) {
      measured.state = State::kOpen;
      std::ranges::copy_if(PartsOf((*types_)[id]), std::back_inserter(pending),
                           [&](TypeId part) { return measured_[part].state == State::kUnseen; });
      continue;
    }
    pending.pop_back();
    if (measured.state == State::kDone) continue;
    measured.first_offset = field_offsets_.size();
    measured.layout = Measure(id);
    measured.state = State::kDone;
  }
  return measured_[type].layout;
}

std::optional<TypeLayout> DataLayout::Measure(TypeId id) {
  const Type& type = (*types_)[id];
  if (for_any_target_ && !type.is_aggregate() && !IsMachineNumber(type)) return std::nullopt;
  if (type.is_float()) return ListedOrNatural(type.bits, floats_);
  switch (type.kind) {
    case TypeKind::kInteger:
    case TypeKind::kByte: {
      const auto wide_enough = integers_.lower_bound(type.bits);
      return Sized(type.bits, wide_enough != integers_.end() ? wide_enough->second
                                                             : integers_.rbegin()->second);
    }
    case TypeKind::kPointer:
      return Sized(Pointer(type.address_space).bits, Pointer(type.address_space).alignments);
    case TypeKind::kX86Mmx:
      return ListedOrNatural(kMmxBits, vectors_);
    case TypeKind::kX86Amx:
      return Sized(kAmxBits, {kAmxAlignment, kAmxAlignment});
    case TypeKind::kArray:
    case TypeKind::kVector:
      return MeasureSequence(type);
    case TypeKind::kStruct:
      return MeasureStruct(type);
    default:
      return std::nullopt;
  }
}

std::optional<TypeLayout> DataLayout::MeasureSequence(const Type& type) const {
  const std::optional<TypeLayout>& element = measured_[type.element].layout;
  if (!element || type.scalable) return std::nullopt;
  if (element->alloc_bytes != 0 && type.length >= kTooManyBytes / element->alloc_bytes) {
    return std::nullopt;
  }
  const Alignments of_element = {element->alignment, element->preferred_alignment};
  if (!type.is_vector()) return Sized(8 * element->alloc_bytes * type.length, of_element);
  const uint64_t bits = element->bits * type.length;
  return element_aligned_vectors_ && !vectors_.contains(bits) ? Sized(bits, of_element)
                                                              : ListedOrNatural(bits, vectors_);
}

std::optional<TypeLayout> DataLayout::MeasureStruct(const Type& type) {
  if (type.opaque) return std::nullopt;
  uint64_t bytes = 0;
  uint64_t alignment = 1;
  for (TypeId member : type.members) {
    const std::optional<TypeLayout>& field = measured_[member].layout;
    if (!field) return std::nullopt;
    if (!type.packed) {
      alignment = std::max(alignment, field->alignment);
      if (for_any_target_ && bytes % field->alignment != 0) return std::nullopt;
      bytes = RoundUp(bytes, field->alignment);
    }
    field_offsets_.push_back(bytes);
    bytes += field->alloc_bytes;
    if (bytes >= kTooManyBytes) return std::nullopt;
  }
  if (for_any_target_ && bytes % alignment != 0) return std::nullopt;
  return Sized(8 * RoundUp(bytes, alignment),
               {type.packed ? 1 : std::max(alignment, aggregates_.abi),
                std::max(alignment, aggregates_.preferred)});
}

TypeLayout DataLayout::Sized(uint64_t bits, Alignments alignments) {
  return {bits, BytesFor(bits), RoundUp(BytesFor(bits), alignments.abi), alignments.abi,
          alignments.preferred};
}

TypeLayout DataLayout::ListedOrNatural(uint64_t bits, const AlignmentsByBits& listed) {
  const auto found = listed.find(bits);
  const uint64_t natural = std::bit_ceil(BytesFor(bits));
  return Sized(bits, found != listed.end() ? found->second : Alignments{natural, natural});
}

std::optional<uint64_t> DataLayout::FieldOffset(TypeId type, uint64_t field) {
  if (!LayoutOf(type) || field >= (*types_)[type].members.size()) return std::nullopt;
  return field_offsets_[measured_[type].first_offset + field];
}

std::optional<GepOffset> DataLayout::OffsetOf(const IrView& ir, ValueId gep) {
  const uint32_t address_space = ir.types()[ir.types().ScalarOf(ir.TypeOf(gep))].address_space;
  if (gep.is_inst() && ir.body().opcode(gep.inst()) == Opcode::kGetElementPtr) {
    const GepView view(ir.body(), gep.inst());
    return OffsetOf(ir, view.source_type(), view.indices(), address_space);
  }
  if (!gep.is_constant() || ir.constant(gep).kind() != ConstantKind::kExpression) {
    return std::nullopt;
  }
  const Expression expression = ir.constant(gep).expression();
  if (expression.opcode != Opcode::kGetElementPtr) return std::nullopt;
  return OffsetOf(ir, expression.source_type, ir.constant(gep).operands().subspan(1),
                  address_space);
}

std::optional<GepOffset> DataLayout::OffsetOf(const IrView& ir, TypeId source_type,
                                              std::span<const ValueId> indices,
                                              uint32_t address_space) {
  GepOffset offset;
  uint64_t constant = 0;
  TypeId current;  // The first index steps over whole values of the source type.
  for (ValueId index : indices) {
    if (current && ir.types()[current].kind == TypeKind::kStruct) {
      const std::optional<uint64_t> field = ir.AsInteger(index);
      const std::optional<uint64_t> bytes = field ? FieldOffset(current, *field) : std::nullopt;
      if (!bytes) return std::nullopt;
      constant += *bytes;
      current = ir.types().MemberOf(current, *field);
      continue;
    }
    if (current && PartsOf(ir.types()[current]).empty()) return std::nullopt;
    const bool in_vector = current && ir.types()[current].is_vector();
    current = current ? ir.types()[current].element : source_type;
    const std::optional<TypeLayout> step = LayoutOf(current);
    // A vector has no padding between its elements.
    if (!step || (in_vector && step->bits != 8 * step->alloc_bytes)) return std::nullopt;
    if (const std::optional<uint64_t> count = ir.AsInteger(index)) {
      const uint32_t bits = std::min(ir.types()[ir.TypeOf(index)].bits, 64U);
      constant += static_cast<uint64_t>(SignExtend(*count, bits)) * step->alloc_bytes;
    } else {
      offset.terms.push_back({index, step->alloc_bytes});
    }
  }
  offset.constant = SignExtend(constant, std::min(IndexBits(address_space), 64U));
  return offset;
}

}  // namespace cfgkit

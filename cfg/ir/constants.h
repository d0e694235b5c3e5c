// Constants, and the pools that hold them. Constants are not deduplicated: equal ones may have
// different ids.

#ifndef CFG_IR_CONSTANTS_H_
#define CFG_IR_CONSTANTS_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "cfg/ir/ids.h"
#include "cfg/ir/opcodes.h"
#include "cfg/support/check.h"
#include "cfg/support/storage.h"

namespace cfgkit {

enum class ConstantKind : uint8_t {
  kNull,  // Zero of any type: 0, 0.0, null, none, zeroinitializer.
  kUndef,
  kPoison,
  kScalar,              // An integer, byte or float of up to 64 bits; of a vector type, a splat.
  kWideScalar,          // A wider one, likewise.
  kData,                // An array or vector of such numbers; a string is one.
  kAggregate,           // Operands: the members.
  kExpression,          // Operands: as for the instruction of that opcode.
  kBlockAddress,        // Operands: the function.
  kDsoLocalEquivalent,  // Operands: the global.
  kNoCfi,               // Operands: the global.
  kPtrAuth,  // Operands: pointer, key, discriminator, address discriminator, deactivation symbol?
  kInlineAsm,
};

// The `inrange` of a constant getelementptr.
struct InRange {
  enum class Form : uint8_t { kNone, kIndex, kOffsets };

  Form form = Form::kNone;
  uint32_t index = 0;      // kIndex, before LLVM 19: which index has the mark, counting from 0.
  uint32_t bit_width = 0;  // kOffsets.
  int64_t lower = 0;
  int64_t upper = 0;
};

// All of a constant expression but its operands.
struct Expression {
  Opcode opcode = Opcode::kRemoved;
  uint8_t flags = 0;
  Predicate predicate = Predicate::kFalse;
  TypeId source_type = {};  // Of a getelementptr.
  InRange in_range = {};
};

struct InlineAsm {
  // The bits of `flags`, which are those of bitcode.
  static constexpr uint8_t kSideEffect = 1;
  static constexpr uint8_t kAlignStack = 2;
  static constexpr uint8_t kIntelDialect = 4;
  static constexpr uint8_t kUnwind = 8;

  TypeId function_type = {};
  uint8_t flags = 0;
  std::string_view text = {};
  std::string_view constraints = {};
};

class ConstantView;

// Constants get consecutive indices, and an operand may name one that is added later. The module's
// constants never refer to a body's.
class ConstantPool {
 public:
  explicit ConstantPool(Owner owner) : owner_(owner) {}

  uint32_t size() const { return records_.size(); }
  ConstantView operator[](uint32_t index) const;

  // `kind` is kNull, kUndef or kPoison.
  ValueId AddPlain(ConstantKind kind, TypeId type) { return Add({.kind = kind, .type = type}); }
  // The bits above the type's width must be zero.
  ValueId AddScalar(TypeId type, uint64_t bits) {
    return Add({.kind = ConstantKind::kScalar,
                .type = type,
                .low = static_cast<uint32_t>(bits),
                .high = static_cast<uint32_t>(bits >> 32)});
  }
  // The low word comes first, and the bits above the type's width must be zero.
  ValueId AddWideScalar(TypeId type, std::span<const uint64_t> words);
  // The elements, little-endian and without padding. A C string includes its NUL.
  ValueId AddData(TypeId type, std::string_view bytes);
  // `kind` is kAggregate, kDsoLocalEquivalent, kNoCfi or kPtrAuth.
  ValueId AddWithOperands(ConstantKind kind, TypeId type, std::span<const ValueId> operands);
  ValueId AddExpression(TypeId type, const Expression& expression,
                        std::span<const ValueId> operands);
  // `label` is what `Body::AddressedBlock` takes.
  ValueId AddBlockAddress(TypeId type, ValueId function, uint32_t label);
  ValueId AddInlineAsm(TypeId type, const InlineAsm& assembly);

  // For resolving forward references.
  std::span<ValueId> mutable_operands(uint32_t index);
  void SetBlockLabel(uint32_t index, uint32_t label);
  // Takes back the constant added last and puts it in the place of an earlier one.
  void MoveLastTo(uint32_t index);

  // Calls `visit` with each pair of corresponding arrays of two pools.
  template <typename Left, typename Right, typename Visit>
  static void ZipArrays(Left& left, Right& right, Visit visit) {
    visit(left.records_, right.records_);
    visit(left.operands_, right.operands_);
    visit(left.bytes_, right.bytes_);
  }

 private:
  friend class ConstantView;

  // `low` and `high` hold a scalar, or the start and size of a run of `operands_` or `bytes_`.
  // Further numbers lie just before that run.
  struct Record {
    ConstantKind kind;
    Opcode opcode = Opcode::kRemoved;
    uint8_t flags = 0;
    uint8_t detail = 0;  // The predicate, or the form of the inrange.
    TypeId type;
    uint32_t low = 0;
    uint32_t high = 0;
  };
  static_assert(sizeof(Record) == 16);

  ValueId Add(Record record) { return ValueId::Constant(owner_, records_.Push(record)); }
  ValueId Add(Record record, std::span<const uint32_t> numbers, std::span<const ValueId> operands);

  internal::Array<Record> records_;
  internal::Array<ValueId> operands_;
  internal::Array<char> bytes_;
  Owner owner_;
};

// One constant. The spans and strings that it returns last until its pool grows.
class ConstantView {
 public:
  ConstantKind kind() const { return record_.kind; }
  TypeId type() const { return record_.type; }
  bool is_undef_or_poison() const {
    return kind() == ConstantKind::kUndef || kind() == ConstantKind::kPoison;
  }

  // kScalar, zero-extended, or kNull.
  uint64_t scalar() const {
    CFGKIT_CHECK(kind() == ConstantKind::kScalar || kind() == ConstantKind::kNull,
                 "the constant is not a scalar");
    return uint64_t{record_.high} << 32 | record_.low;
  }
  // kNull, kScalar or kWideScalar. Words past the last are zero.
  uint64_t word(uint32_t index) const;
  // kData or kWideScalar.
  std::string_view bytes() const {
    CFGKIT_CHECK(kind() == ConstantKind::kData || kind() == ConstantKind::kWideScalar ||
                     kind() == ConstantKind::kInlineAsm,
                 "the constant has no bytes");
    return {pool_->bytes_.begin() + record_.low, record_.high};
  }
  // kData: the bits of one element.
  uint64_t element(uint64_t index, uint32_t element_bytes) const;

  bool has_operands() const {
    return kind() >= ConstantKind::kAggregate && kind() <= ConstantKind::kPtrAuth;
  }
  std::span<const ValueId> operands() const {
    if (!has_operands()) return {};
    return pool_->operands_.span().subspan(record_.low, record_.high);
  }

  Expression expression() const;
  uint32_t block_label() const {
    CFGKIT_CHECK(kind() == ConstantKind::kBlockAddress, "the constant is not a blockaddress");
    return NumberBeforeOperands(1);
  }
  InlineAsm inline_asm() const;

 private:
  friend class ConstantPool;

  ConstantView(const ConstantPool& pool, ConstantPool::Record record)
      : pool_(&pool), record_(record) {}
  uint32_t NumberBeforeOperands(uint32_t distance) const {
    return pool_->operands_[record_.low - distance].bits();
  }

  const ConstantPool* pool_;
  ConstantPool::Record record_;
};

inline ConstantView ConstantPool::operator[](uint32_t index) const {
  return {*this, records_[index]};
}

}  // namespace cfgkit

#endif  // CFG_IR_CONSTANTS_H_

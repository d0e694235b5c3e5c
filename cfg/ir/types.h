// The types of a module.

#ifndef CFG_IR_TYPES_H_
#define CFG_IR_TYPES_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "cfg/ir/ids.h"
#include "cfg/ir/schema/types.h"
#include "cfg/support/check.h"

namespace cfgkit {

constexpr TypeId PrimitiveType(TypeKind kind) { return TypeId(static_cast<uint32_t>(kind)); }

// Every table has these, whether or not the module uses them.
inline constexpr TypeId kVoidType = PrimitiveType(TypeKind::kVoid);
inline constexpr TypeId kMetadataType = PrimitiveType(TypeKind::kMetadata);
inline constexpr TypeId kTokenType = PrimitiveType(TypeKind::kToken);
inline constexpr TypeId kInt1Type(kPrimitiveTypeCount);
inline constexpr TypeId kInt8Type(kPrimitiveTypeCount + 1);
inline constexpr TypeId kInt16Type(kPrimitiveTypeCount + 2);
inline constexpr TypeId kInt32Type(kPrimitiveTypeCount + 3);
inline constexpr TypeId kInt64Type(kPrimitiveTypeCount + 4);

inline constexpr uint32_t kMaxIntegerBits = 1U << 23;
inline constexpr uint64_t kMmxBits = 64;
inline constexpr uint64_t kAmxBits = 8192;

struct Type {
  bool is_integer() const { return kind == TypeKind::kInteger; }
  bool is_byte() const { return kind == TypeKind::kByte; }
  bool is_float() const { return kind >= TypeKind::kHalf && kind <= TypeKind::kPpcFp128; }
  bool is_pointer() const { return kind == TypeKind::kPointer; }
  bool is_vector() const { return kind == TypeKind::kVector; }
  bool is_aggregate() const { return kind == TypeKind::kArray || kind == TypeKind::kStruct; }

  TypeKind kind = TypeKind::kVoid;
  bool packed = false;      // A struct without padding.
  bool identified = false;  // A struct that equals only itself, whether or not it has a name.
  bool opaque = false;      // An identified struct with no body.
  bool scalable = false;    // A vector of `length` times vscale elements.
  bool variadic = false;    // A function.
  uint32_t bits = 0;        // The width of an integer, byte or floating-point type.
  uint32_t address_space = 0;
  // The element of an array or vector, the result of a function, or what a typed pointer points to.
  TypeId element = {};
  uint64_t length = 0;  // Of an array or vector.
  // The fields of a struct, or the parameters of a function or target extension type.
  std::span<const TypeId> members = {};
  std::span<const uint32_t> integer_parameters = {};  // Of a target extension type.
  std::string_view name = {};                         // Of such a type or an identified struct.
};

// The oldest LLVM that has such a type, its parts aside.
inline LlvmVersion FirstReleaseWith(const Type& type) {
  return type.scalable ? kScalableVectorsSince : InfoOf(type.kind).since;
}

// Equal types have equal ids. Any thread may read types and ask for new ones at any time, which is
// why the functions that make them are const. The ids of types first made on several threads depend
// on timing, so no output may follow id order beyond the identified structs.
class TypeTable {
 public:
  TypeTable();
  TypeTable(const TypeTable&) = delete;
  TypeTable& operator=(const TypeTable&) = delete;
  ~TypeTable();

  // The reference lives as long as the table; it may not show a later `SetStructBody`.
  const Type& operator[](TypeId id) const {
    CFGKIT_CHECK(id.index() < size(), "the id names no type");
    return types_.load(std::memory_order_acquire)[id.index()];
  }
  uint32_t size() const { return size_.load(std::memory_order_acquire); }

  // The element type of a vector; any other type is its own scalar.
  TypeId ScalarOf(TypeId id) const { return (*this)[id].is_vector() ? (*this)[id].element : id; }
  // `scalar`, or a vector of it as long as `shape` if that is a vector.
  TypeId ShapedLike(TypeId shape, TypeId scalar) const;
  // The type at `index` in a struct, array or vector; none if there is no such member.
  TypeId MemberOf(TypeId id, uint64_t index) const;

  // Each of these takes a lock and hashes.
  TypeId Integer(uint32_t bits) const;
  TypeId Byte(uint32_t bits) const;
  // An opaque pointer if `pointee` is none.
  TypeId Pointer(TypeId pointee, uint32_t address_space = 0) const;
  TypeId Array(TypeId element, uint64_t length) const;
  TypeId Vector(TypeId element, uint64_t length, bool scalable = false) const;
  TypeId Struct(std::span<const TypeId> fields, bool packed = false) const;
  TypeId Function(TypeId result, std::span<const TypeId> parameters, bool variadic = false) const;
  TypeId TargetExtension(std::string_view name, std::span<const TypeId> types,
                         std::span<const uint32_t> integers) const;

  // An identified struct starts out opaque and unnamed. These need the table to themselves.
  TypeId AddIdentifiedStruct();
  void SetStructName(TypeId id, std::string_view name);
  void SetStructBody(TypeId id, std::span<const TypeId> fields, bool packed = false);

  // Makes room for `count` more types. This needs the table to itself.
  void Reserve(uint32_t count);
  size_t HeapBytes() const;

 private:
  struct Storage;

  TypeId Intern(const Type& type) const;
  TypeId Add(const Type& type) const;
  void Grow(size_t capacity) const;

  std::unique_ptr<Storage> storage_;
  mutable std::atomic<Type*> types_ = nullptr;
  mutable std::atomic<uint32_t> size_ = 0;
};

}  // namespace cfgkit

#endif  // CFG_IR_TYPES_H_

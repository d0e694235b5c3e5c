#include "cfg/ir/types.h"

#include <algorithm>
#include <mutex>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/hash/hash.h"
#include "absl/types/span.h"
#include "cfg/support/arena.h"

namespace cfgkit {
namespace {

// All that tells two structural types apart.
auto IdentityOf(const Type& type) {
  return std::tuple(type.kind, type.packed, type.scalable, type.variadic, type.bits,
                    type.address_space, type.element, type.length,
                    absl::MakeConstSpan(type.members), absl::MakeConstSpan(type.integer_parameters),
                    type.name);
}

struct Interned {
  const Type* type;
  TypeId id;

  bool operator==(const Interned& other) const {
    return IdentityOf(*type) == IdentityOf(*other.type);
  }
  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const Interned& entry) {
    return Hash::combine(std::move(hash), IdentityOf(*entry.type));
  }
};

}  // namespace

struct TypeTable::Storage {
  std::mutex mutex;
  // A full array is copied into one twice as large, and kept for threads that are still reading it.
  std::vector<std::vector<Type>> generations;
  absl::flat_hash_set<Interned> interned;
  internal::Arena arena;
};

TypeTable::TypeTable() : storage_(std::make_unique<Storage>()) {
  constexpr size_t kFirstCapacity = 64;
  types_ = storage_->generations.emplace_back(kFirstCapacity).data();
  for (const TypeKindInfo& info : PrimitiveTypes())
    Add({.kind = info.kind, .bits = info.float_bits});
  for (uint32_t bits : {1, 8, 16, 32, 64}) Integer(bits);
}

TypeTable::~TypeTable() = default;

TypeId TypeTable::ShapedLike(TypeId shape, TypeId scalar) const {
  const Type& type = (*this)[shape];
  return type.is_vector() ? Vector(scalar, type.length, type.scalable) : scalar;
}

TypeId TypeTable::MemberOf(TypeId id, uint64_t index) const {
  const Type& type = (*this)[id];
  if (type.kind == TypeKind::kStruct) {
    return index < type.members.size() ? type.members[index] : TypeId();
  }
  const bool is_sequence = type.kind == TypeKind::kArray || type.is_vector();
  return is_sequence && index < type.length ? type.element : TypeId();
}

TypeId TypeTable::Integer(uint32_t bits) const {
  return Intern({.kind = TypeKind::kInteger, .bits = bits});
}

TypeId TypeTable::Byte(uint32_t bits) const {
  return Intern({.kind = TypeKind::kByte, .bits = bits});
}

TypeId TypeTable::Pointer(TypeId pointee, uint32_t address_space) const {
  return Intern({.kind = TypeKind::kPointer, .address_space = address_space, .element = pointee});
}

TypeId TypeTable::Array(TypeId element, uint64_t length) const {
  return Intern({.kind = TypeKind::kArray, .element = element, .length = length});
}

TypeId TypeTable::Vector(TypeId element, uint64_t length, bool scalable) const {
  return Intern(
      {.kind = TypeKind::kVector, .scalable = scalable, .element = element, .length = length});
}

TypeId TypeTable::Struct(std::span<const TypeId> fields, bool packed) const {
  return Intern({.kind = TypeKind::kStruct, .packed = packed, .members = fields});
}

TypeId TypeTable::Function(TypeId result, std::span<const TypeId> parameters, bool variadic) const {
  return Intern({.kind = TypeKind::kFunction,
                 .variadic = variadic,
                 .element = result,
                 .members = parameters});
}

TypeId TypeTable::TargetExtension(std::string_view name, std::span<const TypeId> types,
                                  std::span<const uint32_t> integers) const {
  return Intern({.kind = TypeKind::kTargetExtension,
                 .members = types,
                 .integer_parameters = integers,
                 .name = name});
}

TypeId TypeTable::AddIdentifiedStruct() {
  return Add({.kind = TypeKind::kStruct, .identified = true, .opaque = true});
}

void TypeTable::SetStructName(TypeId id, std::string_view name) {
  types_.load()[id.index()].name = storage_->arena.Copy(name);
}

void TypeTable::SetStructBody(TypeId id, std::span<const TypeId> fields, bool packed) {
  Type& type = types_.load()[id.index()];
  type.members = storage_->arena.Copy(fields);
  type.packed = packed;
  type.opaque = false;
}

void TypeTable::Reserve(uint32_t count) {
  const size_t capacity = size_t{size()} + count;
  if (capacity > storage_->generations.back().size()) Grow(capacity);
}

size_t TypeTable::HeapBytes() const {
  const std::scoped_lock lock(storage_->mutex);
  size_t bytes = sizeof(Storage) + storage_->arena.heap_bytes() +
                 storage_->interned.capacity() * (sizeof(Interned) + 1);
  for (const std::vector<Type>& types : storage_->generations) bytes += types.size() * sizeof(Type);
  return bytes;
}

TypeId TypeTable::Intern(const Type& type) const {
  const std::scoped_lock lock(storage_->mutex);
  const auto found = storage_->interned.find({&type, TypeId()});
  if (found != storage_->interned.end()) return found->id;
  Type owned = type;
  owned.members = storage_->arena.Copy(type.members);
  owned.integer_parameters = storage_->arena.Copy(type.integer_parameters);
  owned.name = storage_->arena.Copy(type.name);
  const TypeId id = Add(owned);
  storage_->interned.insert({&(*this)[id], id});
  return id;
}

void TypeTable::Grow(size_t capacity) const {
  std::vector<std::vector<Type>>& generations = storage_->generations;
  std::vector<Type> larger(capacity);
  std::ranges::copy(generations.back(), larger.begin());
  types_.store(generations.emplace_back(std::move(larger)).data(), std::memory_order_release);
}

TypeId TypeTable::Add(const Type& type) const {
  const uint32_t index = size();
  if (index == storage_->generations.back().size()) Grow(size_t{2} * index);
  storage_->generations.back()[index] = type;
  size_.store(index + 1, std::memory_order_release);
  return TypeId(index);
}

}  // namespace cfgkit

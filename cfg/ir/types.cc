#include "cfg/ir/types.h"

#include <algorithm>
#include <mutex>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/hash/hash.h"
#include "cfg/support/arena.h"

namespace cfgkit {
namespace {

// Of structural types.
bool AreEqual(const Type& left, const Type& right) {
  const auto numbers = [](const Type& type) {
    return std::tuple(type.kind, type.packed, type.scalable, type.variadic, type.bits,
                      type.address_space, type.element, type.length);
  };
  return numbers(left) == numbers(right) && std::ranges::equal(left.members, right.members) &&
         std::ranges::equal(left.integer_parameters, right.integer_parameters) &&
         left.name == right.name;
}

// The seed of `absl::Hash` differs from run to run, so no file can aim at one slot.
uint32_t HashOf(const Type& type) {
  const auto bytes = [](auto span) {
    return std::string_view(reinterpret_cast<const char*>(span.data()), span.size_bytes());
  };
  const uint64_t flags = static_cast<int>(type.kind) << 3 | int{type.packed} << 2 |
                         int{type.scalable} << 1 | int{type.variadic};
  const uint64_t hash = absl::HashOf(flags << 32 | type.element.index(),
                                     uint64_t{type.bits} << 32 | type.address_space, type.length,
                                     bytes(type.members));
  if (type.kind != TypeKind::kTargetExtension) return hash;
  return absl::HashOf(hash, bytes(type.integer_parameters), type.name);
}

struct Interned {
  uint32_t hash = 0;
  TypeId id;
};

}  // namespace

struct TypeTable::Storage {
  std::mutex mutex;
  // A full array is copied into one twice as large, and kept for threads that are still reading it.
  std::vector<std::vector<Type>> generations;
  // Open addressing, at most three quarters full. A type is hashed once, however the table grows.
  std::vector<Interned> interned = std::vector<Interned>(64);
  size_t interned_count = 0;
  internal::Arena arena;

  // The first slot from where `hash` belongs that is empty or satisfies `matches`.
  template <typename Matches>
  Interned& SlotFor(uint32_t hash, Matches matches) {
    for (size_t slot = hash;; ++slot) {
      Interned& entry = interned[slot & (interned.size() - 1)];
      if (!entry.id || (entry.hash == hash && matches(entry.id))) return entry;
    }
  }
  void MakeRoomToIntern() {
    if (4 * interned_count < 3 * interned.size()) return;
    for (const Interned entry :
         std::exchange(interned, std::vector<Interned>(2 * interned.size()))) {
      if (entry.id) SlotFor(entry.hash, [](TypeId) { return false; }) = entry;
    }
  }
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
  size_t bytes =
      sizeof(Storage) + storage_->arena.heap_bytes() + storage_->interned.size() * sizeof(Interned);
  for (const std::vector<Type>& types : storage_->generations) bytes += types.size() * sizeof(Type);
  return bytes;
}

TypeId TypeTable::Intern(const Type& type) const {
  const uint32_t hash = HashOf(type);
  const std::scoped_lock lock(storage_->mutex);
  storage_->MakeRoomToIntern();
  Interned& slot = storage_->SlotFor(hash, [&](TypeId id) { return AreEqual((*this)[id], type); });
  if (slot.id) return slot.id;
  Type owned = type;
  owned.members = storage_->arena.Copy(type.members);
  owned.integer_parameters = storage_->arena.Copy(type.integer_parameters);
  owned.name = storage_->arena.Copy(type.name);
  slot = {hash, Add(owned)};
  ++storage_->interned_count;
  return slot.id;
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

#include "bitcode/read/type_reader.h"

#include <algorithm>
#include <string>
#include <utility>

#include "bitcode/stream/codes.h"

namespace cfgkit::read {
namespace {

class TypeReader {
 public:
  TypeReader(Records& in, TypeTable& types, DialectEvidence& evidence)
      : in_(in), types_(types), evidence_(evidence) {}

  std::vector<TypeId> Read() && {
    while (in_.Next()) {
      if (in_.code() == type_code::kNumEntries) {
        Declare(in_.Take());
      } else if (in_.code() == type_code::kStructName) {
        name_ = in_.TakeText();
      } else {
        Define();
      }
      in_.SkipUnknownOperands();
    }
    if (defined_ != ids_.size()) in_.Fail("the type table is shorter than it says");
    return std::move(ids_);
  }

 private:
  void Declare(uint64_t count) {
    if (!ids_.empty()) return in_.Fail("the type table gives its size twice");
    ids_.resize(in_.Below(count, in_.EntriesLeft() + 1, "type count"));
    bulks_.resize(ids_.size());
    // The count is not yet known to be true, and bodies add a few types of their own. A table that
    // grows keeps its old copies, which would add 0.7% to PostgreSQL's heap and 2.5% to
    // GoogleTest's at -O0.
    constexpr size_t kMaxReserved = size_t{1} << 16;
    types_.Reserve(std::min(ids_.size() + ids_.size() / 16, kMaxReserved));
  }

  void Define() {
    if (defined_ == ids_.size()) return in_.Fail("the type table is longer than it says");
    bulk_ = {};
    const TypeId id = ReadType();
    if (ids_[defined_] && ids_[defined_] != id) {
      in_.Fail("a type that is used before its definition is not a named struct");
    }
    evidence_.SawWord(FirstReleaseWith(types_[id]));
    in_.CheckBulk(bulk_, in_.limits().max_type_parts);
    if (!types_[id].identified) bulks_[defined_] = bulk_;
    ids_[defined_++] = id;
  }

  TypeId ReadType() {
    switch (in_.code()) {
      case type_code::kInteger:
      case type_code::kByte:
        return ReadInteger();
      case type_code::kPointer: {
        evidence_.typed_pointers = true;
        const TypeId pointee = TakePart();
        return types_.Pointer(pointee, in_.AsAddressSpace(in_.TakeOptional()));
      }
      case type_code::kOpaquePointer:
        evidence_.features.Add(Feature::kOpaquePointers);
        return types_.Pointer(TypeId(), in_.AsAddressSpace(in_.Take()));
      case type_code::kArray:
      case type_code::kVector:
        return ReadSequence();
      case type_code::kStructAnon: {
        const bool packed = in_.Take() != 0;
        return types_.Struct(TakeParts(in_.remaining()), packed);
      }
      case type_code::kStructNamed:
      case type_code::kOpaque:
        return ReadIdentifiedStruct();
      case type_code::kFunction:
      case type_code::kFunctionOld:
        return ReadFunction();
      case type_code::kTargetType:
        return ReadTargetExtension();
      default:
        return ReadPrimitive();
    }
  }

  TypeId ReadPrimitive() {
    for (const TypeKindInfo& info : PrimitiveTypes()) {
      if (info.code == in_.code()) return PrimitiveType(info.kind);
    }
    in_.FailUnknown("type", in_.code());
    return kVoidType;
  }

  TypeId ReadInteger() {
    const uint64_t bits = in_.Take();
    if (bits == 0 || bits > kMaxIntegerBits) in_.FailRange("integer width", bits);
    if (!in_.ok()) return kVoidType;
    return in_.code() == type_code::kByte ? types_.Byte(bits) : types_.Integer(bits);
  }

  TypeId ReadSequence() {
    const uint64_t length = in_.Take();
    const TypeId element = TakePart();
    if (in_.code() == type_code::kArray) return types_.Array(element, length);
    return types_.Vector(element, length, /*scalable=*/in_.TakeOptional() != 0);
  }

  TypeId ReadIdentifiedStruct() {
    if (!ids_[defined_]) ids_[defined_] = types_.AddIdentifiedStruct();
    const TypeId id = ids_[defined_];
    types_.SetStructName(id, name_);
    name_.clear();
    const bool packed = in_.TakeOptional() != 0;
    if (in_.code() == type_code::kStructNamed) {
      types_.SetStructBody(id, TakeParts(in_.remaining()), packed);
    }
    return id;
  }

  TypeId ReadFunction() {
    const bool variadic = in_.Take() != 0;
    if (in_.code() == type_code::kFunctionOld) in_.Take();  // Attributes that were never used.
    const TypeId result = TakePart();
    if (in_.remaining() > in_.limits().max_parameters) {
      in_.FailLimit("the number of parameters", in_.limits().max_parameters);
    }
    return types_.Function(result, TakeParts(in_.remaining()), variadic);
  }

  TypeId ReadTargetExtension() {
    evidence_.Saw(InfoOf(TypeKind::kTargetExtension).since);
    const uint64_t type_count = in_.Take();
    const std::span<const TypeId> parts =
        TakeParts(in_.Below(type_count, in_.remaining() + 1, "parameter count"));
    std::vector<uint32_t> integers;
    while (!in_.at_end()) integers.push_back(in_.Below(in_.Take(), uint64_t{1} << 32, "parameter"));
    return types_.TargetExtension(std::exchange(name_, {}), parts, integers);
  }

  // Only an identified struct may be used before its record.
  TypeId TakePart() {
    const uint32_t number = in_.Below(in_.Take(), ids_.size(), "type");
    if (!ids_[number]) ids_[number] = types_.AddIdentifiedStruct();
    bulk_.Include(bulks_[number]);
    return ids_[number];
  }

  std::span<const TypeId> TakeParts(size_t count) {
    parts_.resize(count);
    for (TypeId& part : parts_) part = TakePart();
    return parts_;
  }

  Records& in_;
  TypeTable& types_;
  DialectEvidence& evidence_;
  std::vector<TypeId> ids_;
  std::vector<Bulk> bulks_;
  size_t defined_ = 0;
  std::string name_;  // For the next type that takes one.
  Bulk bulk_;         // Of the type being read.
  std::vector<TypeId> parts_;
};

}  // namespace

std::vector<TypeId> ReadTypes(Records& in, TypeTable& types, DialectEvidence& evidence) {
  return TypeReader(in, types, evidence).Read();
}

TypeId PointeeOf(Records& in, const TypeTable& types, TypeId pointer) {
  const Type& type = types[types.ScalarOf(pointer)];
  if (type.is_pointer() && type.element) return type.element;
  in.Fail("a record leaves its type to an operand that is not a typed pointer");
  return kVoidType;
}

}  // namespace cfgkit::read

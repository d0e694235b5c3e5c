#include "cfg/ir/verify/tbaa.h"

#include <cstdint>

#include "absl/container/flat_hash_set.h"

namespace cfgkit::verify {
namespace {

bool IsTbaaRoot(Operand type) { return type.size() < 2; }

// A name, a parent and perhaps the offset 0, and so on up to a root.
bool IsScalarType(Context& context, Operand type) {
  absl::flat_hash_set<MetadataId> chain;
  while (!type.is_node() || !context.IsSound(type.id(), NodeRole::kScalarType)) {
    if (!type[0].is_string() || !type[1].is_node() || type.size() > 3 ||
        (type.size() == 3 && type[2].integer() != 0) || !chain.insert(type.id()).second) {
      return false;
    }
    type = type[1];
    if (IsTbaaRoot(type)) break;
  }
  for (MetadataId id : chain) context.NoteSound(id, NodeRole::kScalarType);
  return true;
}

// Where the fields of a type lie among its operands. Each is a type and an offset; in the form with
// sizes, a size follows.
struct TypeForm {
  bool has_sizes;
  uint32_t first_field;
  uint32_t field_size;
  NodeRole role;
};
constexpr TypeForm kPlainForm = {false, 1, 2, NodeRole::kBaseType};
constexpr TypeForm kSizedForm = {true, 3, 3, NodeRole::kNewBaseType};

Fault CheckBaseType(Context& context, Operand type, const TypeForm& form) {
  if (type.size() == 2) return Require(IsScalarType(context, type), "a scalar type is malformed");
  if (context.IsSound(type.id(), form.role)) return {};
  if ((type.size() - form.first_field) % form.field_size != 0 ||
      (form.has_sizes ? !type[1].is_integer() : !type[0].is_string())) {
    return "a struct type is malformed";
  }
  for (uint32_t field = form.first_field; field < type.size(); field += form.field_size) {
    const Operand offset = type[field + 1];
    if (!type[field].is_node() || !offset.is_integer() ||
        offset.type() != type[form.first_field + 1].type() ||
        (form.has_sizes && !type[field + 2].is_integer())) {
      return "a field is not a type and an offset like the others";
    }
    if (field != form.first_field &&
        offset.integer() < type[field + 1 - form.field_size].integer()) {
      return "the fields of a struct type are out of order";
    }
  }
  context.NoteSound(type.id(), form.role);
  return {};
}

// The last field that starts at or before the offset, by bisection; else zero.
uint32_t FieldAt(Operand type, const TypeForm& form, uint64_t offset) {
  uint32_t low = 0;
  for (uint32_t high = (type.size() - form.first_field) / form.field_size; low < high;) {
    const uint32_t middle = (low + high) / 2;
    if (type[form.first_field + middle * form.field_size + 1].integer() <= offset) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low == 0 ? 0 : form.first_field + (low - 1) * form.field_size;
}

Fault CheckAccessPath(Context& context, Operand tag, const TypeForm& form) {
  absl::flat_hash_set<MetadataId> path;
  uint64_t offset = tag[2].integer().value_or(UINT64_MAX);
  bool has_met_access = false;
  for (Operand type = tag[0]; !IsTbaaRoot(type);) {
    if (!path.insert(type.id()).second) return "a type contains itself";
    if (const Fault fault = CheckBaseType(context, type, form)) return fault;
    const bool has_fields = type.size() > form.first_field + 1;
    has_met_access = has_met_access || type.SameAs(tag[1]);
    if (offset != 0 && (has_met_access || IsScalarType(context, type)))
      return "its offset lies inside a scalar";
    if (has_fields && type[form.first_field + 1].type() != tag[2].type())
      return "its offset has another width than its type's";
    if (has_met_access && form.has_sizes) break;
    if (!has_fields) {
      type = type[type.size() == 2 ? 1 : 0];
      continue;
    }
    const uint32_t field = FieldAt(type, form, offset);
    if (field == 0) break;
    offset -= type[field + 1].integer().value_or(0);
    type = type[field];
  }
  return Require(has_met_access, "its base type has no field of its access type at its offset");
}

Fault CheckConstancy(Operand flag) {
  return Require(flag.integer().value_or(2) <= 1, "its mark of constant memory is neither 0 nor 1");
}

}  // namespace

Fault CheckAccessTag(Context& context, Operand tag) {
  if (!tag[0].is_node() || !tag[1].is_node() || !tag[2].is_integer()) {
    return "it is not a base type, an access type and an offset";
  }
  if (context.IsSound(tag.id(), NodeRole::kAccessTag)) return {};
  const TypeForm& form = tag[1].size() >= 3 && tag[1][0].is_node() ? kSizedForm : kPlainForm;
  const uint32_t least = form.has_sizes ? 4 : 3;
  if (tag.size() > least + 1 || (form.has_sizes && !tag[3].is_integer()))
    return "it has operands of no meaning, or no size";
  if (tag.size() > least) {
    if (const Fault fault = CheckConstancy(tag[least])) return fault;
  }
  if (!form.has_sizes && !IsScalarType(context, tag[1])) return "its access type is no scalar type";
  if (const Fault fault = CheckAccessPath(context, tag, form)) return fault;
  context.NoteSound(tag.id(), NodeRole::kAccessTag);
  return {};
}

Fault CheckTbaaAttachment(Context& context, Operand node) {
  if (node.size() >= 3 && node[0].is_node()) return CheckAccessTag(context, node);
  if (node.size() > 3 || !node[0].is_string() || !node[1].is_node() ||
      !(IsTbaaRoot(node[1]) || IsScalarType(context, node[1]))) {
    return "it is neither an access tag nor a scalar type";
  }
  return node.size() == 3 ? CheckConstancy(node[2]) : Fault();
}

}  // namespace cfgkit::verify

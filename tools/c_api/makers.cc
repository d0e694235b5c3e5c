// The C API's ways to get the types, declarations and constants that an edit needs. Nothing takes
// these out of a module again, so each refuses what no sound module holds.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "cfg/ir/builder.h"
#include "tools/c_api/cfgkit.h"
#include "tools/c_api/handles.h"

namespace cfgkit::c_api {
namespace {

TypeId TypeNamed(const Module& module, std::string_view name) {
  const TypeTable& types = module.types();
  if (name == "ptr") return module.PointerTo(kInt8Type);
  uint32_t bits = 0;
  if (name.starts_with('i') && absl::SimpleAtoi(std::string(name.substr(1)), &bits)) {
    return bits >= 1 && bits <= kMaxIntegerBits ? types.Integer(bits) : TypeId();
  }
  for (const TypeKindInfo& primitive : PrimitiveTypes()) {
    if (primitive.spelling != name) continue;
    return module.dialect().HasWordsOf(primitive.since) ? PrimitiveType(primitive.kind) : TypeId();
  }
  if (name.size() < 2 || name.front() != '%') return {};
  for (const TypeId id : IdRange<TypeId>(types.size())) {
    if (types[id].identified && types[id].name == name.substr(1)) return id;
  }
  return {};
}

// Whether any function may take or return it, and it has constants.
bool IsPlainType(const cfgkit_module* module, cfgkit_type type, char** error) {
  const TypeId id = IdOf(type);
  if (!id || type.handle.module != module) return Fail("that is no type of this module", error);
  const Type& found = module->module.types()[id];
  if (found.is_integer() || found.is_byte() || found.is_float() || found.is_pointer() ||
      found.is_vector() || (found.is_aggregate() && cfgkit_type_alignment(type) != 0)) {
    return true;
  }
  return Fail("a new value cannot have type " + module->PrinterFor({}).PrintType(id), error);
}

}  // namespace

extern "C" {

cfgkit_type cfgkit_find_type(cfgkit_module* module, const char* name, char** error) {
  const TypeId type = TypeNamed(module->module, name);
  if (!type) Fail(absl::StrCat("the module has no type '", name, "'"), error);
  return Wrap(Inside(*module), type);
}

cfgkit_value cfgkit_declare_function(cfgkit_module* module, const char* name, cfgkit_type result,
                                     const cfgkit_type* parameters, size_t count, bool variadic,
                                     char** error) {
  Module& model = module->module;
  if (!Require(*name != '\0', "a declaration needs a name", error) ||
      !Require(count <= model.size_limits().parameters, "there are too many parameters", error) ||
      (IdOf(result) != kVoidType && !IsPlainType(module, result, error))) {
    return {};
  }
  std::vector<TypeId> members;
  for (const cfgkit_type parameter : std::span(parameters, count)) {
    if (!IsPlainType(module, parameter, error)) return {};
    members.push_back(IdOf(parameter));
  }
  const TypeId type = model.types().Function(IdOf(result), members, variadic);
  const GlobalId old = model.FindGlobal(name);
  if (!old) {
    module->NoteNewGlobal();
    return Wrap(Inside(*module), ModuleBuilder(model).DeclareFunction(name, type));
  }
  if (model.global(old).is_function() && model.global(old).value_type == type) {
    return Wrap(Inside(*module), old);
  }
  Fail(absl::StrCat("@", name, " exists, and is no function of that type"), error);
  return {};
}

cfgkit_value cfgkit_make_number(cfgkit_module* module, cfgkit_type type, const uint64_t* words,
                                size_t count, char** error) {
  if (!IsPlainType(module, type, error)) return {};
  const Type& scalar = module->module.types()[IdOf(type)];
  if (!Require(scalar.is_integer() || scalar.is_float(), "a number needs an integer or float type",
               error)) {
    return {};
  }
  std::vector<uint64_t> bits((scalar.bits + 63) / 64);
  std::copy_n(words, std::min(count, bits.size()), bits.begin());
  bits.back() = Truncate(bits.back(), (scalar.bits - 1) % 64 + 1);
  if (bits == std::vector<uint64_t>(bits.size())) return cfgkit_make_zero(module, type, error);
  ConstantPool& pool = module->module.constants();
  return Wrap(Inside(*module), bits.size() == 1 ? pool.AddScalar(IdOf(type), bits[0])
                                                : pool.AddWideScalar(IdOf(type), bits));
}

cfgkit_value cfgkit_make_zero(cfgkit_module* module, cfgkit_type type, char** error) {
  if (!IsPlainType(module, type, error)) return {};
  return Wrap(Inside(*module), ModuleBuilder(module->module).Null(IdOf(type)));
}

cfgkit_value cfgkit_make_poison(cfgkit_module* module, cfgkit_type type, char** error) {
  if (!IsPlainType(module, type, error)) return {};
  const bool has_poison = module->module.dialect().Has(Feature::kPoison);
  return Wrap(Inside(*module),
              module->module.constants().AddPlain(
                  has_poison ? ConstantKind::kPoison : ConstantKind::kUndef, IdOf(type)));
}

}  // extern "C"
}  // namespace cfgkit::c_api

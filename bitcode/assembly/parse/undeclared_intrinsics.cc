#include "bitcode/assembly/parse/undeclared_intrinsics.h"

#include <string>

namespace cfgkit::parse {

GlobalId UndeclaredIntrinsics::Resolve(const Token& name, TypeId function_type, TypeId pointer) {
  Module& module = context_.module();
  const GlobalId first = context_.globals()[name];
  if (!first) return Declare(name.text, function_type, pointer);
  const TypeId first_type = module.global(first).value_type;
  // Overloads differ in their types, never in the number of their parameters.
  const bool is_overload =
      first_type != function_type && last_numbers_.contains(first) &&
      module.types()[first_type].members.size() == module.types()[function_type].members.size();
  if (!is_overload) {
    types_.Match(first_type, function_type, name);
    return first;
  }
  GlobalId& overload = overloads_[{first, function_type}];
  while (!overload && context_.Expand(name.text.size())) {
    const std::string_view numbered =
        module.Save(std::string(name.text) + "." + std::to_string(++last_numbers_[first]));
    if (!context_.globals()[{.text = numbered}])
      overload = Declare(numbered, function_type, pointer);
  }
  return overload ? overload : first;
}

GlobalId UndeclaredIntrinsics::Declare(std::string_view name, TypeId function_type,
                                       TypeId pointer) {
  Module& module = context_.module();
  const GlobalId function = module.AddGlobal({.name = module.Save(name),
                                              .value_type = function_type,
                                              .type = pointer,
                                              .kind = GlobalKind::kFunction});
  context_.globals()[{.text = name}] = function;
  last_numbers_[function] = 0;
  return function;
}

}  // namespace cfgkit::parse

#include "cfg/ir/verify/inline_asm.h"

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "cfg/ir/verify/attributes.h"

namespace cfgkit::verify {
namespace {

struct Constraint {
  enum class Role : uint8_t { kOutput, kInput, kLabel, kClobber };

  bool takes_argument() const {
    return role == Role::kInput || (role == Role::kOutput && is_indirect);
  }

  Role role = Role::kInput;
  bool is_indirect = false;
};

class ConstraintParser {
 public:
  // Nothing if the text is malformed.
  std::optional<std::vector<Constraint>> Parse(std::string_view text) && {
    if (text.ends_with(',')) return std::nullopt;
    while (!text.empty()) {
      rest_ = text.substr(0, text.find(','));
      text.remove_prefix(std::min(rest_.size() + 1, text.size()));
      if (!ParseOne()) return std::nullopt;
    }
    return std::move(constraints_);
  }

 private:
  using Role = Constraint::Role;

  bool Accept(char c) { return rest_.starts_with(c) && Skip(1); }
  bool Skip(size_t count) {
    if (count > rest_.size()) return false;
    rest_.remove_prefix(count);
    return true;
  }

  bool ParseOne() {
    Constraint constraint;
    if (Accept('~')) {
      if (!rest_.starts_with('{')) return false;
      constraint.role = Role::kClobber;
    } else if (Accept('=')) {
      constraint.role = Role::kOutput;
    } else if (Accept('!')) {
      constraint.role = Role::kLabel;
    }
    constraint.is_indirect = Accept('*');
    const bool commutes = Accept('%');
    if (constraint.role == Role::kOutput) Accept('&');
    if (!commutes) Accept('%');
    if (rest_.empty() || std::string_view("&%#*").find(rest_[0]) != rest_.npos) return false;
    for (uint32_t alternative = 0; !rest_.empty();) {
      if (Accept('|')) {
        ++alternative;
      } else if (!ParseCode(constraint, alternative)) {
        return false;
      }
    }
    constraints_.push_back(constraint);
    return true;
  }

  bool ParseCode(const Constraint& constraint, uint32_t alternative) {
    if (Accept('{')) return rest_.find('}') != rest_.npos && Skip(rest_.find('}') + 1);
    if (Accept('^')) return Skip(2);
    if (Accept('@'))
      return !rest_.empty() && rest_[0] > '0' && rest_[0] <= '9' && Skip(1 + rest_[0] - '0');
    size_t output = SIZE_MAX;
    const size_t digits =
        std::from_chars(rest_.data(), rest_.data() + rest_.size(), output).ptr - rest_.data();
    if (digits == 0) return Skip(1);
    // An input may share the place of an output, which no other input does.
    return Skip(digits) && constraint.role == Role::kInput && output < constraints_.size() &&
           constraints_[output].role == Role::kOutput &&
           ties_.try_emplace({output, alternative}, constraints_.size()).first->second ==
               constraints_.size();
  }

  std::string_view rest_;  // Of one constraint.
  std::vector<Constraint> constraints_;
  absl::flat_hash_map<std::pair<size_t, uint32_t>, size_t> ties_;
};

}  // namespace

[[gnu::noinline]] Fault CheckAsmConstraints(const TypeTable& types, const InlineAsm& assembly) {
  using Role = Constraint::Role;
  const Type& signature = types[assembly.function_type];
  if (signature.variadic) return "inline assembly cannot have '...'";
  const std::optional<std::vector<Constraint>> constraints =
      ConstraintParser().Parse(assembly.constraints);
  if (!constraints) return "the constraints of inline assembly are malformed";
  // Inputs and labels may mingle.
  const auto rank = [](const Constraint& each) {
    return each.role == Role::kLabel ? Role::kInput : each.role;
  };
  if (!std::ranges::is_sorted(*constraints, {}, rank)) {
    return "the constraints of inline assembly are not outputs, then inputs, then clobbers";
  }
  const size_t outputs = std::ranges::count_if(*constraints, [](const Constraint& each) {
    return each.role == Role::kOutput && !each.is_indirect;
  });
  const Type& result = types[signature.element];
  const bool is_struct = result.kind == TypeKind::kStruct;
  if (outputs == 0
          ? signature.element != kVoidType
          : is_struct != (outputs > 1) || (is_struct && result.members.size() != outputs)) {
    return "the result of inline assembly does not match its output constraints";
  }
  return Require(std::ranges::count_if(*constraints, &Constraint::takes_argument) ==
                     std::ssize(signature.members),
                 "the parameters of inline assembly do not match its input constraints");
}

[[gnu::noinline]] Fault CheckAsmCall(const Call& call) {
  const Module& module = call.ir.module();
  const InlineAsm assembly = call.ir.constant(call.view.callee()).inline_asm();
  if (assembly.function_type != call.view.function_type())
    return "its inline assembly has another type";
  const std::vector<AttributeSetId> sets =
      SetsOfParameters(module, call.view.attributes(), call.arguments.size());
  const std::vector<Constraint> constraints =
      ConstraintParser().Parse(assembly.constraints).value_or(std::vector<Constraint>());
  size_t position = 0;
  size_t labels = 0;
  for (const Constraint& constraint : constraints) {
    if (constraint.role == Constraint::Role::kLabel) ++labels;
    if (!constraint.takes_argument()) continue;
    const bool is_typed = FindIn(module, sets[position], AttributeKind::kElementType) != nullptr;
    const Type& type = call.TypeOf(position++);
    if (constraint.is_indirect ? !type.is_pointer() || !(is_typed || type.element) : is_typed) {
      return "pointers with elementtype do not match the indirect constraints of inline assembly";
    }
  }
  if (call.inst.opcode != Opcode::kCallBr)
    return Require(labels == 0, "only a callbr can have label constraints");
  if ((assembly.flags & InlineAsm::kUnwind) != 0) return "a callbr cannot unwind";
  // Before LLVM 15 the labels were arguments.
  return Require(
      labels + 1 == call.ir.body().out_edges(call.block()).size() || !call.context.Since(15),
      "its label constraints do not match its indirect successors");
}

}  // namespace cfgkit::verify

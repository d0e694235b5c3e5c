// The intrinsics whose names, overloads or parameters have changed, in both directions.

#ifndef PASSES_CONVERT_INTRINSICS_FORMS_H_
#define PASSES_CONVERT_INTRINSICS_FORMS_H_

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "passes/convert/emitter.h"

namespace cfgkit::convert {

// All stems follow `llvm.`.
struct RenamedIntrinsic {
  std::string_view stem;
  int since;
  std::string_view old_stem;
  int old_since;  // If that is `since`, the old name is only read.
};
std::span<const RenamedIntrinsic> RenamedIntrinsics();

// A parameter that came or went in one release.
struct ChangedParameter {
  enum class Kind : uint8_t {
    kSlotSize,   // It went. Of the stack slot that follows it.
    kAlignment,  // It went, and became an attribute of the pointers before it.
    kFalse,      // These came, and say nothing with this value.
    kNullPointer,
    kNoToken,
  };
  bool is_retired() const { return kind <= Kind::kAlignment; }

  std::string_view stem;
  int since;
  Kind kind;
  uint32_t position;
  uint32_t count;  // How many parameters there are with it.
};
std::span<const ChangedParameter> ChangedParameters();

// Which types the name spells: `r` for the result's, a digit for a parameter's, `l` for the last's.
struct ChangedOverloads {
  std::string_view stem;
  int since;
  std::string_view before;
  std::string_view after;
};
std::span<const ChangedOverloads> OverloadChanges();

// How the target declares an intrinsic.
struct IntrinsicForm {
  std::string name;
  TypeId type;
  std::vector<const ChangedParameter*> changes =
      {};  // Each is added if it is absent, else removed.
};

// The name that the newest release would give it, overloads aside.
std::string NewestName(std::string_view name);

// `function` has its newest name. False if the target has no such overload.
bool FindForm(const Conversion& conversion, const Global& function, IntrinsicForm& form);

// The attributes of the old form's parameters, for the new one's.
AttributeListId MoveAttributes(Module& module, const IntrinsicForm& form, TypeId old_type,
                               AttributeListId list);

// Makes calls of `old_type` call `callee`, which has `form`.
class CallReformer {
 public:
  CallReformer(IntrinsicForm form, TypeId old_type, GlobalId callee)
      : form_(std::move(form)), old_type_(old_type), callee_(callee) {}

  // `call` is in no block, and is placed. False if this call has no equal.
  bool Reform(Emitter& out, InstId call);

 private:
  // For each of `form_.changes`. The alignment is read, or set to what an attribute must say.
  bool Change(Emitter& out, const ChangedParameter& change, AttributeListId attributes,
              uint64_t& alignment);
  AttributeListId AttributesFor(Module& module, AttributeListId old, uint64_t alignment);

  IntrinsicForm form_;
  TypeId old_type_;
  GlobalId callee_;
  std::vector<ValueId> operands_;
  std::map<std::pair<AttributeListId, uint64_t>, AttributeListId> lists_;
};

// The alloca that a pointer is the start of, through casts; else none.
InstId SlotAt(const IrView& ir, ValueId pointer);

}  // namespace cfgkit::convert

#endif  // PASSES_CONVERT_INTRINSICS_FORMS_H_

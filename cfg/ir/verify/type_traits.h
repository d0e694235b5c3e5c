// What may be done with values of a type.

#ifndef CFG_IR_VERIFY_TYPE_TRAITS_H_
#define CFG_IR_VERIFY_TYPE_TRAITS_H_

#include <span>

#include "cfg/ir/types.h"
#include "cfg/ir/verify/memo.h"

namespace cfgkit::verify {

struct TypeTraits {
  bool is_known : 1 = false;
  bool is_unsized : 1 = false;
  bool is_scalable : 1 = false;  // It or a part of it.
  bool is_never_global : 1 = false;
  bool is_never_local : 1 = false;
  bool is_token_like : 1 = false;
  bool has_no_zero : 1 = false;
  // A function type with a result or parameter that is no ordinary value, or a vast one.
  bool is_unusual_signature : 1 = false;
};

// Fills in `memo` for the type and its parts.
TypeTraits LearnTraits(const TypeTable& types, TypeId type, Memo<TypeTraits>& memo);

// The types that lie inside a value of this type.
std::span<const TypeId> Contents(const Type& type);

// A vector whose natural alignment is above the largest that there is.
bool IsOverAligned(const TypeTable& types, TypeId type);

// Whether it is floating-point, or a vector, an array or a literal struct of one such type.
bool HoldsFloats(const TypeTable& types, TypeId type);

// Whether both are scalars, or vectors of one length.
inline bool SameShape(const Type& left, const Type& right) {
  if (!left.is_vector() || !right.is_vector()) return left.is_vector() == right.is_vector();
  return left.length == right.length && left.scalable == right.scalable;
}

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_TYPE_TRAITS_H_

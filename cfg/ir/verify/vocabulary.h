// Checks that a module uses only the types and attributes that its dialect has.

#ifndef CFG_IR_VERIFY_VOCABULARY_H_
#define CFG_IR_VERIFY_VOCABULARY_H_

#include <string>

#include "absl/status/status.h"
#include "cfg/ir/module.h"

namespace cfgkit::verify {

// Every table holds the primitive types, so these are checked where they are used.
inline bool LacksPrimitive(const Dialect& dialect, TypeId type) {
  return type.index() < kPrimitiveTypeCount && !dialect.HasWordsOf(TypeKinds()[type.index()].since);
}

// The message for a type that the dialect lacks.
std::string LackOf(const Type& type);

// Checks the tables of types and attributes, and the types of the globals.
absl::Status CheckVocabulary(const Module& module);

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_VOCABULARY_H_

// Checks that a module uses only the types and attributes that its dialect has.

#ifndef CFG_IR_VERIFY_VOCABULARY_H_
#define CFG_IR_VERIFY_VOCABULARY_H_

#include <string_view>

#include "cfg/ir/ids.h"
#include "cfg/ir/verify/context.h"
#include "cfg/ir/verify/fault.h"

namespace cfgkit::verify {

inline constexpr std::string_view kDialectLacks = "the module's dialect lacks ";

// Every table holds the primitive types, so these are checked where they are used. Any id will do.
Fault CheckPrimitive(Context& context, TypeId type);

// Checks the tables of types and attributes, and the types of the globals.
Fault CheckVocabulary(Context& context);

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_VOCABULARY_H_

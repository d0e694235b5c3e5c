// Checks that a module is well formed. What passes is safe to print, write, analyse and transform.
// docs/verifier.md lists the rules.

#ifndef CFG_IR_VERIFIER_H_
#define CFG_IR_VERIFIER_H_

#include <memory>

#include "absl/status/status.h"
#include "cfg/ir/body.h"
#include "cfg/ir/module.h"

namespace cfgkit {

// Checks the module's tables and every body. Bodies that are not loaded are decoded and dropped.
// The error names the first fault and its place, on any number of threads.
absl::Status Verify(const Module& module, int threads = 1);

// Checks types, globals, constants and named metadata, and no body.
absl::Status VerifyTables(const Module& module);

// Checks bodies of a module whose tables are sound. Reuse it from function to function.
class BodyVerifier {
 public:
  BodyVerifier();
  // Three times as fast for the bodies of `module`, since it checks what they share only once, but
  // making it takes a pass over the module's globals and constants. While it lives, the module's
  // tables may grow, but their entries and its header must not change.
  explicit BodyVerifier(const Module& module);
  ~BodyVerifier();

  absl::Status Verify(const Module& module, const Body& body);
  // Where the last call found its fault. Each is none if the fault lies in no such thing.
  BlockId faulty_block() const;
  InstId faulty_inst() const;

 private:
  class Checker;
  std::unique_ptr<Checker> checker_;
};

}  // namespace cfgkit

#endif  // CFG_IR_VERIFIER_H_

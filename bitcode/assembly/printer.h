// Prints a module, or parts of one, as LLVM assembly.

#ifndef BITCODE_ASSEMBLY_PRINTER_H_
#define BITCODE_ASSEMBLY_PRINTER_H_

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "cfg/ir/body.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/module.h"

namespace cfgkit {

struct PrintOptions {
  // The text is the same on any number.
  int threads = 1;
  // Assembly spells out a shared constant or type at each use, so a tiny file can stand for endless
  // text. Printing fails if a function or global takes this much more than its size accounts for.
  size_t max_expansion_bytes = size_t{256} << 20;
  // Text that would lack a part of the input which this library does not know is a kDataLoss error,
  // unless this is set. Then `warn` is told of each such part.
  bool allow_loss = false;
  std::function<void(std::string_view)> warn = nullptr;
};

// Takes the text in order, in large pieces, on one thread at a time. An error stops the printing.
using TextSink = std::function<absl::Status(std::string_view)>;

// The text is for the oldest of LLVM 14, 15, 16, 19, 22 and 23 that reads the module's dialect;
// what is older than LLVM 14 is respelt. After a conversion it is for exactly that release. Bodies
// that are not loaded are decoded, printed and dropped. A module that was read or parsed need not
// have been verified. A function with an unknown instruction is printed as a declaration, and its
// error is returned when all else is printed; so is a loss inside a body that is not loaded. Any
// other loss fails before the sink gets anything.
absl::Status PrintModule(const Module& module, const TextSink& sink,
                         const PrintOptions& options = {});
absl::StatusOr<std::string> PrintModule(const Module& module, const PrintOptions& options = {});

// One definition or declaration. Its attribute groups and metadata are numbered but not listed.
absl::StatusOr<std::string> PrintFunction(const Module& module, GlobalId function,
                                          const PrintOptions& options = {});

// Spells single things, for messages and pictures. Neither the module nor the current body may
// change while it is in use. A text of more than a megabyte is replaced by "...".
class FragmentPrinter {
 public:
  explicit FragmentPrinter(const Module& module);
  ~FragmentPrinter();

  // Chooses the body whose ids are meant from now on.
  void SetBody(const Body& body);

  std::string PrintType(TypeId type);
  std::string PrintAttribute(const Attribute& attribute);
  // Without its type: `%x`, `@f`, `42`.
  std::string PrintValue(ValueId value);
  // Without indentation or a final newline. A switch, invoke or landingpad takes several lines.
  std::string PrintInst(BlockId block, InstId inst);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace cfgkit

#endif  // BITCODE_ASSEMBLY_PRINTER_H_

// Finds the bitcode modules in a file, by its content: bare or wrapped bitcode, files joined end to
// end, ELF, Mach-O, COFF and WebAssembly files, archives, DXBC and metallib, nested in any way.

#ifndef BITCODE_CONTAINER_CONTAINER_H_
#define BITCODE_CONTAINER_CONTAINER_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"

namespace cfgkit {

// Limits, far above real use: a universal archive of wrapped Mach-O sections is four deep.
inline constexpr int kMaxContainerDepth = 8;
inline constexpr size_t kMaxModulesPerFile = size_t{1} << 20;

// Where a module lies. The views point into the scanned file.
struct FoundModule {
  // The bitstream, from its magic number. Several modules may share one.
  std::string_view stream;
  // Of the module's first block, in bytes from the start of `stream`.
  size_t offset = 0;
  // The names of the module's globals; empty before LLVM 5.
  std::string_view string_table;
  // What holds the module, outermost first: "archive(a.o) > ELF(.llvmbc)", or just "bitcode".
  std::string container;
  // Whether it only describes another module, as a shader's reflection and debug parts do.
  bool auxiliary = false;
  // Whether its stream breaks off before all of it is known to be there.
  bool damaged = false;
};

struct FileContents {
  // In file order, except that auxiliary modules follow the one they describe.
  std::vector<FoundModule> modules;
  std::vector<std::string> warnings;
  // An error if the file is damaged, or holds no module; it then says what the file is. `modules`
  // still has those before the damage, and the damaged stream for `DumpRecords` to show.
  absl::Status status;
};

// Takes time in proportion to the number of headers, and decodes no module.
FileContents FindModules(std::string_view file);

}  // namespace cfgkit

#endif  // BITCODE_CONTAINER_CONTAINER_H_

// Finds the modules in a file, by its content: bare or wrapped bitcode, files joined end to end,
// ELF, Mach-O, COFF and WebAssembly files, archives, clang's offload bundles and offload binaries,
// DXBC and metallib, nested in any way.

#ifndef BITCODE_CONTAINER_CONTAINER_H_
#define BITCODE_CONTAINER_CONTAINER_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "bitcode/container/layer.h"

namespace cfgkit {

// Limits, far above real use: a universal archive of wrapped Mach-O sections is four deep.
inline constexpr int kMaxContainerDepth = 8;
inline constexpr size_t kMaxModulesPerFile = size_t{1} << 20;

// The numbers are those in the header of a compressed bundle.
enum class Compression : uint8_t { kZlib = 0, kZstd = 1 };

struct SharedBytes {
  std::string_view bytes;
  std::shared_ptr<const void> owner;
};

struct FindOptions {
  // Without one, a compressed bundle is an error. Give `Decompress`, of
  // bitcode/compression/compression.h, which needs zlib and zstd.
  absl::Status (*decompress)(Compression method, std::string_view compressed,
                             std::span<char> result) = nullptr;
  // A further limit on what the compressed bundles of one file stand for.
  uint64_t max_decompressed_bytes = uint64_t{4} << 30;
  // Reads a member of a thin archive, by the path that the archive gives. Without one, a thin
  // archive is an error; `ModuleFile` has its own for an input that came from a path.
  std::function<absl::Status(std::string_view path, SharedBytes& member)> read_member = nullptr;
};

// Where a module lies. The views point into the scanned file, or into what `owner` holds.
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
  // Whether `stream` is LLVM assembly instead.
  bool assembly = false;
  // Of the module's blocks, in bytes from `offset`.
  size_t size = 0;
  // If its stream has unknown blocks too, an index into `FileContents::warnings`.
  std::optional<size_t> warning = std::nullopt;
  // What its container says that it is for, such as "gfx90a". May be empty.
  std::string_view processor = {};
  // Why `Rewrap` cannot replace it. Empty if it can.
  std::string_view why_fixed = {};
  // Null unless the module was decompressed, or is in a member of a thin archive.
  std::shared_ptr<const void> owner = nullptr;
  // Its stream's index in `FileContents::layers`.
  size_t layer = container::kNoLayer;
};

struct FileContents {
  // In file order, except that auxiliary modules follow the one they describe.
  std::vector<FoundModule> modules;
  // Of unknown blocks beside the modules.
  std::vector<std::string> warnings;
  // An error if the file is damaged, or holds no module; it then says what the file is. `modules`
  // still has those before the damage, and the damaged stream for `DumpRecords` to show.
  absl::Status status;
  // For each member of an archive that starts like an object but is none, its place and fault.
  std::vector<std::string> passed_over = {};
  // For `Rewrap`. A layer comes before those that it holds.
  std::vector<container::Layer> layers = {};
};

// Takes time in proportion to the number of headers and of decompressed bytes. Decodes no module.
FileContents FindModules(std::string_view file, const FindOptions& options = {});

}  // namespace cfgkit

#endif  // BITCODE_CONTAINER_CONTAINER_H_

// Tunes the allocator of the program. The library leaves that of its host alone.

#ifndef TOOLS_CLI_HEAP_H_
#define TOOLS_CLI_HEAP_H_

#include <cstddef>

namespace cfgkit::cli {

// For all but a small input, asks that the main thread's heap go on in huge pages: touching fresh
// memory page by page takes as long as decoding a module into it. Does nothing without glibc.
void PrepareHeapFor(size_t input_bytes);

}  // namespace cfgkit::cli

#endif  // TOOLS_CLI_HEAP_H_

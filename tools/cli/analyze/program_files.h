// The modules that the files, folders and archives of a command line hold.

#ifndef TOOLS_CLI_ANALYZE_PROGRAM_FILES_H_
#define TOOLS_CLI_ANALYZE_PROGRAM_FILES_H_

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "bitcode/load/load.h"
#include "tools/cli/console.h"
#include "tools/cli/flags.h"

namespace cfgkit::cli {

struct ProgramModule {
  std::shared_ptr<const ModuleFile> file;
  size_t index = 0;
  // `a.bc`, `lib.a(a.o)`, or where that does not tell it from the file's others, `a.bc#1`.
  std::string name;
  bool is_archive_member = false;
};

// In the order of the command line, and within a folder in order of path. A file counts once,
// however often it is named. There is at least one module.
absl::Status FindProgramModules(const Flags& flags, Console& console,
                                std::vector<ProgramModule>& modules);

}  // namespace cfgkit::cli

#endif  // TOOLS_CLI_ANALYZE_PROGRAM_FILES_H_

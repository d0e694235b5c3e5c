// What the program does about signals and a lack of memory.

#ifndef TOOLS_CLI_ABRUPT_ENDS_H_
#define TOOLS_CLI_ABRUPT_ENDS_H_

namespace cfgkit::cli {

// Makes a closed pipe and a file size limit errors of writing, and has an interrupt, a lack of
// memory or an input that shrinks remove any temporary file. Call it once, before any thread
// starts.
void HandleAbruptEnds();

}  // namespace cfgkit::cli

#endif  // TOOLS_CLI_ABRUPT_ENDS_H_

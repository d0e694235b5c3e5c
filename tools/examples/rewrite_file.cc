// Structurizes a file, one function at a time, and writes bitcode to standard output.

#include <iostream>
#include <string>
#include <string_view>

#include "tools/job/job.h"

namespace {

absl::Status Rewrite(const std::string& path, std::ostream& out) {
  const absl::StatusOr<cfgkit::Input> input = cfgkit::Input::FromFile(path);
  if (!input.ok()) return input.status();
  const auto pipeline = cfgkit::Pipeline::Parse("structurizecfg<shader>");
  if (!pipeline.ok()) return pipeline.status();
  const auto sink = [&](std::string_view bytes) {
    return out << bytes ? absl::OkStatus() : absl::UnavailableError("cannot write");
  };
  return cfgkit::RunAndWrite(*input, *pipeline, sink, {.pipeline = {.threads = 2}}).status();
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: rewrite_file FILE >OUTPUT\n";
    return 2;
  }
  const absl::Status status = Rewrite(argv[1], std::cout);
  if (!status.ok()) std::cerr << status.message() << "\n";
  return status.ok() ? 0 : 1;
}

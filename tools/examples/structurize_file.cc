// Reads a file of bitcode or assembly, structurizes it, and prints the result.

#include <iostream>
#include <string>

#include "bitcode/assembly/printer.h"
#include "bitcode/load/load.h"
#include "passes/pipeline.h"

namespace {

absl::StatusOr<std::string> Structurize(const std::string& path) {
  absl::StatusOr<cfgkit::Module> module = cfgkit::LoadModuleFile(path);
  if (!module.ok()) return module.status();
  const auto pipeline = cfgkit::Pipeline::Parse("structurizecfg<shader>");
  if (!pipeline.ok()) return pipeline.status();
  const auto results = pipeline->Run(*module);
  if (!results.ok()) return results.status();
  for (const auto& warning : results->front().remarks) std::cerr << warning.message << "\n";
  return cfgkit::PrintModule(*module);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: structurize_file FILE\n";
    return 2;
  }
  const absl::StatusOr<std::string> text = Structurize(argv[1]);
  if (!text.ok()) {
    std::cerr << text.status().message() << "\n";
    return 1;
  }
  std::cout << *text;
}

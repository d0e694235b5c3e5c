// Feeds a fuzz target every truncation, and a fixed series of mutations, of the files that the
// arguments name. The target aborts, or a sanitizer does, if anything goes wrong.

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <random>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bitcode/load/input.h"
#include "tools/fuzz/entry_point.h"

namespace {

constexpr size_t kMutationCount = 10000;
constexpr uint32_t kMaxEdits = 3;
constexpr uint32_t kMaxRunLength = 16;

// The copy has no slack, so a sanitizer sees any read past its end.
void Feed(std::string_view bytes) {
  const std::vector<uint8_t> copy(bytes.begin(), bytes.end());
  LLVMFuzzerTestOneInput(copy.data(), copy.size());
}

// Most edits keep the length, or else hardly any mutant would get past a block's size field.
void Edit(std::string& bytes, std::mt19937& random) {
  const size_t place = random() % bytes.size();
  const std::string run = bytes.substr(random() % bytes.size(), 1 + random() % kMaxRunLength);
  switch (random() % 8) {
    case 0:
      bytes.insert(place, run);
      break;
    case 1:
      bytes.replace(place, run.size(), run);
      break;
    case 2:
      bytes[place] = static_cast<char>(random());
      break;
    default:
      bytes[place] = static_cast<char>(bytes[place] ^ 1 << random() % 8);
  }
}

}  // namespace

int main(int argc, char** argv) {
  std::vector<std::string> seeds;
  for (const char* path : std::span(argv, argc).subspan(1)) {
    seeds.emplace_back(cfgkit::Input::FromFile(path).value().bytes());
  }
  if (seeds.empty()) {
    std::fprintf(stderr, "usage: %s SEED...\n", argv[0]);
    return 2;
  }
  for (const std::string_view seed : seeds) {
    for (size_t size = 0; size <= seed.size(); ++size) Feed(seed.substr(0, size));
  }
  for (size_t number = 0; number < kMutationCount; ++number) {
    std::mt19937 random(number);
    std::string mutant = seeds[number % seeds.size()];
    for (uint32_t edits = 1 + random() % kMaxEdits; edits > 0; --edits) Edit(mutant, random);
    Feed(mutant);
  }
  return 0;
}

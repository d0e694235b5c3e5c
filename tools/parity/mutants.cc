// Changes one token in each of many copies of valid assembly, and sorts the copies by what LLVM's
// verifier says. `run` builds this against LLVM's C interface; it is no part of the product.
//
//   mutants COUNT OUT SEED...   makes COUNT files in each of OUT/refused and OUT/accepted
//   mutants 0 OUT FILE...       lists the files that LLVM refuses

#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cctype>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>
#include <map>
#include <random>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace {

enum class Verdict : uint8_t { kUnparsed, kRefused, kAccepted };

Verdict AskLlvm(const std::string& text, std::string& complaint) {
  LLVMContextRef context = LLVMContextCreate();
  LLVMModuleRef module = nullptr;
  char* message = nullptr;
  Verdict verdict = Verdict::kUnparsed;
  LLVMMemoryBufferRef buffer =
      LLVMCreateMemoryBufferWithMemoryRangeCopy(text.data(), text.size(), "");
  if (LLVMParseIRInContext2(context, buffer, &module, &message) == 0) {
    const bool is_broken = LLVMVerifyModule(module, LLVMReturnStatusAction, &message) != 0;
    verdict = is_broken ? Verdict::kRefused : Verdict::kAccepted;
  }
  complaint = message;
  complaint = complaint.substr(0, complaint.find('\n'));
  LLVMDisposeMessage(message);
  LLVMDisposeMemoryBuffer(buffer);
  LLVMContextDispose(context);
  return verdict;
}

struct Seed {
  std::string text;
  std::vector<std::string> tokens;  // Punctuation aside.
  std::vector<size_t> offsets;
};

Seed Tokenize(std::string text) {
  Seed seed = {std::move(text), {}, {}};
  const std::string_view all = seed.text;
  const auto is_in_word = [](char c) {
    return std::isalnum(c) != 0 || std::string_view("_.$%@!#-+").find(c) != std::string_view::npos;
  };
  for (size_t start = 0, end = 0; start < all.size(); start = end) {
    end = start + 1;
    if (all[start] == ';') end = all.find('\n', start);
    if (all[start] != '"' && !is_in_word(all[start])) continue;
    if (all[start] == '"') end = all.find('"', end) + 1;
    while (all[start] != '"' && end < all.size() && is_in_word(all[end])) ++end;
    seed.tokens.emplace_back(all.substr(start, end - start));
    seed.offsets.push_back(start);
  }
  return seed;
}

// Tokens of one class are likely to parse in each other's place.
char ClassOf(const std::string& token) {
  static const std::set<std::string> kTypes = {"void",  "ptr",   "half",    "float",   "double",
                                               "token", "fp128", "x86_amx", "metadata"};
  if (kTypes.contains(token) || (token[0] == 'i' && std::isdigit(token[1]) != 0)) return 't';
  if (std::isdigit(token[0]) != 0 || token[0] == '-') return '0';
  return std::isalpha(token[0]) != 0 ? 'a' : token[0];
}

class Mutator {
 public:
  explicit Mutator(std::vector<Seed> seeds) : seeds_(std::move(seeds)) {
    std::set<std::string> all;
    for (const Seed& seed : seeds_) all.insert(seed.tokens.begin(), seed.tokens.end());
    for (const std::string& token : all) classes_[ClassOf(token)].push_back(token);
  }

  // Deletes, inserts or replaces a token. The same number always gives the same text.
  std::string Mutant(uint64_t number) const {
    std::mt19937_64 random(number);
    const auto pick = [&](const auto& list) -> const auto& { return list[random() % list.size()]; };
    const Seed& seed = pick(seeds_);
    const size_t index = random() % seed.tokens.size();
    const std::string& old = seed.tokens[index];
    std::string text = seed.text;
    const uint64_t action = random() % 8;
    if (action == 0) return text.erase(seed.offsets[index], old.size());
    if (action == 1) return text.insert(seed.offsets[index], pick(classes_.at('a')) + " ");
    return text.replace(seed.offsets[index], old.size(),
                        pick(action < 4 ? seed.tokens : classes_.at(ClassOf(old))));
  }

 private:
  std::vector<Seed> seeds_;
  std::map<char, std::vector<std::string>> classes_;
};

// Shared with the child processes, since some mutants crash LLVM.
struct Progress {
  uint64_t tried = 0;
  uint64_t refused = 0;
  uint64_t accepted = 0;
};

void SortMutants(const Mutator& mutator, uint64_t count, const std::filesystem::path& out,
                 Progress& progress) {
  while (progress.refused < count || progress.accepted < count) {
    const std::string text = mutator.Mutant(progress.tried++);
    std::string complaint;
    const Verdict verdict = AskLlvm(text, complaint);
    uint64_t& kept = verdict == Verdict::kRefused ? progress.refused : progress.accepted;
    if (verdict == Verdict::kUnparsed || kept == count) continue;
    const std::filesystem::path path = out /
                                       (verdict == Verdict::kRefused ? "refused" : "accepted") /
                                       (std::to_string(std::hash<std::string>()(text)) + ".ll");
    if (std::filesystem::exists(path)) continue;
    std::ofstream(path) << "; " << complaint << "\n" << text;
    ++kept;
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 4) return 2;
  const uint64_t count = std::stoull(argv[1]);
  std::vector<Seed> seeds;
  for (int index = 3; index < argc; ++index) {
    std::ifstream file(argv[index]);
    std::string text(std::istreambuf_iterator<char>(file), {});
    std::string complaint;
    if (AskLlvm(text, complaint) != Verdict::kAccepted) {
      if (count == 0) std::cout << argv[index] << "\n";
    } else if (Seed seed = Tokenize(std::move(text)); !seed.tokens.empty()) {
      seeds.push_back(std::move(seed));
    }
  }
  if (count == 0) return 0;

  const Mutator mutator(std::move(seeds));
  void* shared =
      mmap(nullptr, sizeof(Progress), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  Progress& progress = *new (shared) Progress;
  for (int status = 1; status != 0; wait(&status)) {
    if (fork() != 0) continue;
    close(STDERR_FILENO);
    SortMutants(mutator, count, argv[2], progress);
    _exit(0);
  }
  std::cout << progress.tried << " mutants were tried\n";
}

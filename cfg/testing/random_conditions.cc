#include "cfg/testing/random_conditions.h"

#include <random>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"

namespace cfgkit::testing {
namespace {

constexpr int kBranches = 6;

class ConditionWriter {
 public:
  explicit ConditionWriter(uint32_t seed) : random_(seed) {}

  std::string Write() {
    text_ = R"(declare i3 @next()
declare void @show(i32)
define i32 @f(i32 %unused, i32 %seed) {
entry:
  br label %join0
join0:
  %a = call i3 @next()
  %b = call i3 @next()
)";
    for (int branch = 0; branch < kBranches; ++branch) {
      const std::string condition = Condition(2);
      const std::string first = Operand();
      const std::string second = Operand();
      absl::SubstituteAndAppend(&text_, R"(  br i1 $0, label %then$1, label %join$2
then$1:
  call void @show(i32 $1)
  br label %join$2
join$2:
  %merged$1 = phi i3 [$3, %then$1], [$4, %join$1]
)",
                                condition, branch, branch + 1, first, second);
      if (Below(2) == 0) variables_.push_back(absl::StrCat("%merged", branch));
    }
    return text_ + "  br label %join0\n}\n";
  }

 private:
  uint32_t Below(size_t bound) { return random_() % bound; }
  template <size_t kSize>
  const char* Pick(const char* const (&words)[kSize]) {
    return words[Below(kSize)];
  }

  template <typename... Pieces>
  std::string Value(const Pieces&... pieces) {
    std::string name = absl::StrCat("%v", names_++);
    absl::StrAppend(&text_, "  ", name, " = ", pieces..., "\n");
    return name;
  }

  std::string Variable() { return variables_[Below(variables_.size())]; }
  std::string Operand() { return Below(2) == 0 ? Variable() : absl::StrCat(Below(8)); }

  std::string Computed() {
    std::string left = Variable();
    const std::string right = Operand();
    switch (Below(12)) {
      case 0:
        return Value(Pick({"add", "sub", "and", "or", "xor"}), " i3 ", left, ", ", right);
      case 1:
        return Value("freeze i3 ", left);
      case 2: {
        const std::string narrow = Value("trunc i3 ", left, " to i2");
        return Value(Pick({"zext", "sext"}), " i2 ", narrow, " to i3");
      }
      case 3:
        return Value("select i1 ", Condition(0), ", i3 ", left, ", i3 ", right);
      default:
        return left;
    }
  }

  std::string Condition(int depth) {
    if (depth == 0 || Below(4) != 0) {
      const std::string left = Computed();
      if (left.starts_with("%v") && Below(2) == 0) variables_.push_back(left);
      const std::string right = Operand();
      return Value("icmp ",
                   Pick({"eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle"}),
                   " i3 ", left, ", ", right);
    }
    const std::string left = Condition(depth - 1);
    const std::string right = Condition(depth - 1);
    if (Below(2) == 0) return Value(Pick({"and", "or", "xor"}), " i1 ", left, ", ", right);
    const char* constant = Pick({"true", "false"});
    return Below(2) == 0 ? Value("select i1 ", left, ", i1 ", right, ", i1 ", constant)
                         : Value("select i1 ", left, ", i1 ", constant, ", i1 ", right);
  }

  std::mt19937 random_;
  std::string text_;
  std::vector<std::string> variables_ = {"%a", "%b"};
  uint32_t names_ = 0;
};

}  // namespace

std::string RandomConditions(uint32_t seed) { return ConditionWriter(seed).Write(); }

}  // namespace cfgkit::testing

// How the verifier's checks answer.

#ifndef CFG_IR_VERIFY_FAULT_H_
#define CFG_IR_VERIFY_FAULT_H_

namespace cfgkit::verify {

// What is wrong, or nothing. The caller adds the place, so that checking sound code builds no text.
class [[nodiscard]] Fault {
 public:
  constexpr Fault() = default;
  constexpr Fault(const char* text) : text_(text) {}

  explicit operator bool() const { return text_ != nullptr; }
  const char* text() const { return text_; }

 private:
  const char* text_ = nullptr;
};

inline constexpr const char* kWrongOperandCount = "it has the wrong number of operands";

constexpr Fault Require(bool holds, const char* otherwise) { return holds ? Fault() : otherwise; }

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_FAULT_H_

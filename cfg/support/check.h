// Checks of the contracts that a caller must keep. Bad input gives a Status, and never gets here.

#ifndef CFG_SUPPORT_CHECK_H_
#define CFG_SUPPORT_CHECK_H_

namespace cfgkit::internal {

#ifdef NDEBUG
inline constexpr bool kChecksContracts = false;
#else
inline constexpr bool kChecksContracts = true;
#endif

// Prints "FILE:LINE: cfgkit: MISUSE" to standard error, and aborts.
[[noreturn]] void StopForMisuse(const char* file, int line, const char* misuse);

}  // namespace cfgkit::internal

// Stops the program unless `condition` holds. With NDEBUG, the condition is compiled but not run.
#define CFGKIT_CHECK(condition, misuse)                 \
  (!::cfgkit::internal::kChecksContracts || (condition) \
       ? void()                                         \
       : ::cfgkit::internal::StopForMisuse(__FILE__, __LINE__, misuse))

#endif  // CFG_SUPPORT_CHECK_H_

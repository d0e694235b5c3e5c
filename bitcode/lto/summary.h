// What a module keeps of its summary for link-time optimisation.

#ifndef BITCODE_LTO_SUMMARY_H_
#define BITCODE_LTO_SUMMARY_H_

namespace cfgkit::lto {

// Only that there was one.
struct Summary {};

}  // namespace cfgkit::lto

#endif  // BITCODE_LTO_SUMMARY_H_

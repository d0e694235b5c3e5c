#!/bin/bash
# Makes the bitcode and assembly that each producer writes for the samples.
# usage: make.sh [NAME...], such as clang_23, llvm_3.8 or zig; by default, all that are here.
#
#   clang_N  needs clang-N. Debian 12 has 13 to 16, 19 and 22, and conda-forge has the others.
#   llvm_N   needs opt-N and llvm-dis-N (conda-forge's llvmdev), and clang-3.8 (its clangdev).
#   zig      needs Zig 0.15 (conda-forge's zig).
set -euo pipefail
cd "$(dirname "$0")"

flags=(-cc1 -triple x86_64-unknown-linux-gnu -O1 -ffast-math -fexceptions -fcxx-exceptions
  -debug-info-kind=limited -fdebug-compilation-dir . sample.cc)

# Debug info names the folders of the source, the library and the cache, so these are fixed.
make_zig() {
  local work=/tmp/zig-sample library
  library=$(zig env | sed -n 's/.*\.lib_dir = "\(.*\)",/\1/p')
  mkdir "$work"
  cp -r sample.zig "$library" "$work"
  (cd "$work" && zig build-obj sample.zig -O ReleaseFast -target x86_64-linux-none -fllvm \
    --zig-lib-dir "$(basename "$library")" --global-cache-dir cache -fno-emit-bin -femit-llvm-bc)
  mv "$work/sample.bc" zig.bc
  rm -r "$work"
}

(($# > 0)) || set -- *.bc
for name in "${@%.bc}"; do
  version=${name#*_}
  case $name in
    clang_*)
      "clang-$version" "${flags[@]}" -Qn -emit-llvm-bc -o "$name.bc"
      "clang-$version" "${flags[@]}" -Qn -emit-llvm -o "$name.ll"
      ;;
    llvm_*)
      old=(-std=c++11 -menable-unsafe-fp-math)
      # LLVM 4 breaks the debug info of older files' globals as it loads them.
      if [[ $version == 4 ]]; then old+=(-debug-info-kind=line-tables-only); fi
      clang-3.8 "${flags[@]}" "${old[@]}" -emit-llvm-bc -o - |
        "opt-$version" -O1 -o "$name.bc"
      "llvm-dis-$version" "$name.bc"
      ;;
    zig) make_zig ;;
  esac
done

#!/bin/bash
# Compiles sample.cc with each clang, to bitcode and to assembly.
# Needs clang-13 to clang-22 on the PATH: Debian 12 has 13 to 16, 19 and 22, and conda-forge has the
# others.
set -euo pipefail
cd "$(dirname "$0")"

for version in {13..22}; do
  clang=("clang-$version" -cc1 -triple x86_64-unknown-linux-gnu -Qn -O1 -ffast-math -fexceptions
    -fcxx-exceptions -debug-info-kind=limited -fdebug-compilation-dir=. sample.cc)
  "${clang[@]}" -emit-llvm-bc -o "clang_$version.bc"
  "${clang[@]}" -emit-llvm -o "clang_$version.ll"
done

#!/bin/bash
# Makes each NAME.N.bc from NAME.N.ll with llvm-as-N, or for 23 with conda-forge's clang-23. After
# its opening comment, each .ll file here is exactly what `cfgtool dump` prints for it; after an
# edit, paste that back in.
set -euo pipefail
cd "$(dirname "$0")"

for source in *.[0-9]*.ll; do
  name=${source%.ll}
  if [[ $name == *.23 ]]; then
    clang-23 -cc1 -triple x86_64-unknown-linux-gnu -x ir -disable-llvm-passes -emit-llvm-bc \
      "$source" -o "$name.bc"
  else
    "llvm-as-${name#*.}" "$source" -o "$name.bc"
  fi
done

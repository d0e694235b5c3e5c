#!/bin/bash
# Makes each NAME.N.bc from NAME.N.ll with llvm-as-N. After its opening comment, each .ll file here
# is exactly what `cfgtool dump` prints for it; after an edit, paste that back in.
set -euo pipefail
cd "$(dirname "$0")"

for source in *.[0-9]*.ll; do
  name=${source%.ll}
  "llvm-as-${name#*.}" "$source" -o "$name.bc"
done

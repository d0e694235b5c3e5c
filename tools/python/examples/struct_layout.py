"""Shows the layout of a struct, from the debug info: struct_layout.py FILE NAME"""

import sys
from typing import Optional

import cfgkit


def in_bytes(bits: Optional[int]) -> str:
    """Bytes, and then any odd bits: `4`, `4:3`."""
    return "?" if bits is None else f"{bits // 8}:{bits % 8}" if bits % 8 else str(bits // 8)


struct = cfgkit.load(sys.argv[1]).debug_type(sys.argv[2])
print(f"{struct}, {in_bytes(struct.size_in_bits)} bytes, at {struct.location}")
print("offset   size")
end = 0
for member in struct.members:
    offset, size = member.offset_in_bits, member.size_in_bits
    if offset is not None and offset > end:
        print(f"{in_bytes(end):>6} {in_bytes(offset - end):>6}  (padding)")
    print(f"{in_bytes(offset):>6} {in_bytes(size):>6}  {member.name or '(unnamed)'}: {member.type}")
    end = max(end, (offset or 0) + (size or 0))

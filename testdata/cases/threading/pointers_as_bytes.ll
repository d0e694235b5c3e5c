; A bitcast to a byte type lets an address escape, and one from it may give any address.
; RUN: cfgtool opt %s --passes=dfa-jump-threading --remarks -S -o /dev/null 2>&1 | cut -d: -f3,4
; RUN: cfgtool analyze %s --show=calls --function=taken
@address = global b64 bitcast (ptr @taken to b64)

define void @taken() {
  ret void
}

define void @threaded_same_pointer(ptr %ctx) {
entry:
  %same = bitcast ptr %ctx to ptr
  br label %head
head:
  %state = load i32, ptr %ctx
  switch i32 %state, label %exit [ i32 0, label %arm ]
arm:
  store i32 1, ptr %same
  br label %head
exit:
  ret void
}

define void @kept_part_of_the_pointer(ptr %ctx) {
entry:
  %part = bitcast ptr %ctx to b32
  %other = bitcast b32 %part to ptr
  br label %head
head:
  %state = load i32, ptr %ctx
  switch i32 %state, label %exit [ i32 0, label %arm ]
arm:
  store i32 1, ptr %other
  br label %head
exit:
  ret void
}

; OUTPUT:
;>  @threaded_same_pointer: applied
;>  @kept_part_of_the_pointer: missed
;> @taken
;>   calls: address taken

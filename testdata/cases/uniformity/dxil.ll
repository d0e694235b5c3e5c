; The names of uniform values start with "u". The opcode tells operations apart, not the callee.
; RUN: cfgtool analyze %s --show=uniformity

target triple = "dxil-ms-dx"

declare i32 @dx.op.threadId.i32(i32, i32)
declare i32 @dx.op.groupId.i32(i32, i32)
declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32)
declare float @dx.op.unary.f32(i32, float)

define void @main() {
  %thread = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %u_group = call i32 @dx.op.groupId.i32(i32 94, i32 0)
  %u_first = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %thread)
  %u_sine = call float @dx.op.unary.f32(i32 13, float 1.0)
  %derivative = call float @dx.op.unary.f32(i32 83, float 1.0)
  ret void
}

; OUTPUT:
;> @main
;>   uniformity: target dxil
;>     branches: none
;>     cycles: none
;>     values
;>       %thread: divergent; it is a source of divergence (call @dx.op.threadId.i32)
;>       %u_group: uniform
;>       %u_first: uniform
;>       %u_sine: uniform
;>       %derivative: divergent; it is a source of divergence (call @dx.op.unary.f32)

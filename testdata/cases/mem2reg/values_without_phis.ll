; A handle is like a token, so only the slot that needs no phi goes.
; RUN: cfgtool opt %s --passes=mem2reg -S | grep -E 'alloca|phi'
declare void @llvm.dx.touch(target("dx.RawBuffer", i8, 0, 0))
declare target("dx.RawBuffer", i8, 0, 0) @llvm.dx.make(i32)

define void @f(i1 %c) {
entry:
  %once = alloca target("dx.RawBuffer", i8, 0, 0)
  %twice = alloca target("dx.RawBuffer", i8, 0, 0)
  %first = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.make(i32 0)
  store target("dx.RawBuffer", i8, 0, 0) %first, ptr %once
  store target("dx.RawBuffer", i8, 0, 0) %first, ptr %twice
  br i1 %c, label %again, label %join
again:
  %second = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.make(i32 1)
  store target("dx.RawBuffer", i8, 0, 0) %second, ptr %twice
  br label %join
join:
  %a = load target("dx.RawBuffer", i8, 0, 0), ptr %once
  %b = load target("dx.RawBuffer", i8, 0, 0), ptr %twice
  call void @llvm.dx.touch(target("dx.RawBuffer", i8, 0, 0) %a)
  call void @llvm.dx.touch(target("dx.RawBuffer", i8, 0, 0) %b)
  ret void
}

; OUTPUT:
;>   %twice = alloca target("dx.RawBuffer", i8, 0, 0)

; The selector of @exit also holds the outcome of %lane, so the loop's exit gets a flag of its own.
; In @copy, two copies of %shared would meet behind a divergent branch.
; RUN: cfgtool opt %s --passes='structurizecfg<simt;clone-budget=50>' | cfgtool analyze - --show=uniformity | grep -E '^@|exit$|%last: '
target triple = "amdgcn-amd-amdhsa"
declare i1 @test()
declare i1 @llvm.amdgcn.readfirstlane.i1(i1)

define amdgpu_kernel void @exit(i1 %u, i1 %v) {
entry:
  br label %loop
loop:
  br i1 %u, label %parts, label %together
parts:
  %lane = call i1 @test()
  br i1 %lane, label %work, label %loop
together:
  br i1 %v, label %done, label %work
work:
  call i1 @llvm.amdgcn.readfirstlane.i1(i1 %u)
  br label %loop
done:
  ret void
}

define amdgpu_kernel void @copy(i1 %u, i1 %v) {
entry:
  %lane = call i1 @test()
  br i1 %lane, label %second, label %small
second:
  br i1 %v, label %other, label %small
small:
  %shared = xor i1 %u, true
  br label %last
other:
  br label %last
last:
  %go = phi i1 [ %shared, %small ], [ undef, %other ]
  br i1 %go, label %more, label %end
more:
  br label %end
end:
  ret void
}

; OUTPUT:
;> @exit
;>       %loop: uniform exit
;> @copy
;>       %last: uniform

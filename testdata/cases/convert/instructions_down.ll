; Flags go; instructions, constants and intrinsics give way to equal ones.
; RUN: cfgtool opt %s --dialect=16 -S
; RUN: cfgtool opt %s --dialect=7 -S
@counter = thread_local global i32 0

define i64 @flags(ptr %p, i32 %x) {
  %a = or disjoint i32 %x, 1
  %b = zext nneg i32 %a to i64
  %c = getelementptr inbounds nuw i8, ptr %p, i64 %b
  %d = getelementptr nusw i8, ptr %c, i64 1
  %e = ptrtoaddr ptr %d to i64
  br i1 poison, label %out, label %out, !prof !0
out:
  ret i64 %e
}

define float @floats(float noundef %known, float %unknown) {
  %a = freeze float %known
  %b = freeze float %unknown
  %c = fneg float %a
  %d = fneg nnan float %b
  %e = fadd float %c, %d
  %f = call float @llvm.tan.f32(float %e)
  ret float %f
}

define <2 x i32> @calls(ptr %p, <2 x i1> %mask) {
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(ptr %slot)
  call void @llvm.va_end.p0(ptr %p)
  %own = call ptr @llvm.threadlocal.address.p0(ptr @counter)
  %old = atomicrmw usub_cond ptr %own, i32 2 acq_rel
  %lanes = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr align 8 %p, <2 x i1> %mask, <2 x i32> splat (i32 3))
  ret <2 x i32> %lanes
}

!llvm.module.flags = !{!1}
!0 = !{!"branch_weights", !"expected", i32 1, i32 9}
!1 = !{i32 8, !"PIC Level", i32 2}

; OUTPUT:
;> @counter = thread_local global i32 0
;>
;> define i64 @flags(ptr %p, i32 %x) {
;>   %a = or i32 %x, 1
;>   %b = zext i32 %a to i64
;>   %c = getelementptr inbounds i8, ptr %p, i64 %b
;>   %d = getelementptr i8, ptr %c, i64 1
;>   %e = ptrtoint ptr %d to i64
;>   br i1 poison, label %out, label %out, !prof !1
;>
;> out:                                              ; preds = %0, %0
;>   ret i64 %e
;> }
;>
;> define float @floats(float noundef %known, float %unknown) {
;>   %a = freeze float %known
;>   %b = freeze float %unknown
;>   %c = fneg float %a
;>   %d = fneg nnan float %b
;>   %e = fadd float %c, %d
;>   %f = call float @tanf(float %e)
;>   ret float %f
;> }
;>
;> define <2 x i32> @calls(ptr %p, <2 x i1> %mask) {
;>   %slot = alloca i32
;>   call void @llvm.lifetime.start.p0(i64 -1, ptr %slot)
;>   call void @llvm.va_end(ptr %p)
;>   %own = call ptr @llvm.threadlocal.address.p0(ptr @counter)
;>   %1 = load atomic i32, ptr %own monotonic, align 4
;>   br label %retry
;>
;> retry:                                            ; preds = %retry, %0
;>   %old = phi i32 [ %1, %0 ], [ %6, %retry ]
;>   %2 = sub i32 %old, 2
;>   %3 = icmp uge i32 %old, 2
;>   %4 = select i1 %3, i32 %2, i32 %old
;>   %5 = cmpxchg ptr %own, i32 %old, i32 %4 acq_rel acquire
;>   %6 = extractvalue { i32, i1 } %5, 0
;>   %7 = extractvalue { i32, i1 } %5, 1
;>   br i1 %7, label %8, label %retry
;>
;> 8:                                                ; preds = %retry
;>   %lanes = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr %p, i32 8, <2 x i1> %mask, <2 x i32> <i32 3, i32 3>)
;>   ret <2 x i32> %lanes
;> }
;>
;> declare ptr @llvm.threadlocal.address.p0(ptr)
;>
;> declare void @llvm.lifetime.start.p0(i64, ptr)
;>
;> declare void @llvm.va_end(ptr)
;>
;> declare <2 x i32> @llvm.masked.load.v2i32.p0(ptr, i32, <2 x i1>, <2 x i32>)
;>
;> declare float @tanf(float)
;>
;> !llvm.module.flags = !{!0}
;>
;> !0 = !{i32 8, !"PIC Level", i32 2}
;> !1 = !{!"branch_weights", i32 1, i32 9}
;> @counter = thread_local global i32 0
;>
;> define i64 @flags(i8* %p, i32 %x) {
;>   %a = or i32 %x, 1
;>   %b = zext i32 %a to i64
;>   %c = getelementptr inbounds i8, i8* %p, i64 %b
;>   %d = getelementptr i8, i8* %c, i64 1
;>   %e = ptrtoint i8* %d to i64
;>   br i1 undef, label %out, label %out, !prof !1
;>
;> out:                                              ; preds = %0, %0
;>   ret i64 %e
;> }
;>
;> define float @floats(float %known, float %unknown) {
;>   %1 = alloca float, align 4
;>   store volatile float %unknown, float* %1, align 4
;>   %b = load volatile float, float* %1, align 4
;>   %2 = bitcast float %known to i32
;>   %3 = xor i32 %2, -2147483648
;>   %c = bitcast i32 %3 to float
;>   %d = fsub nnan float -0.000000e+00, %b
;>   %e = fadd float %c, %d
;>   %f = call float @tanf(float %e)
;>   ret float %f
;> }
;>
;> define <2 x i32> @calls(<2 x i32>* %p, <2 x i1> %mask) {
;>   %slot = alloca i32
;>   %1 = bitcast <2 x i32>* %p to i8*
;>   %2 = bitcast i32* %slot to i8*
;>   call void @llvm.lifetime.start.p0i8(i64 -1, i8* %2)
;>   call void @llvm.va_end(i8* %1)
;>   %3 = load atomic i32, i32* @counter monotonic, align 4
;>   call void @llvm.sideeffect()
;>   br label %retry
;>
;> retry:                                            ; preds = %retry, %0
;>   %old = phi i32 [ %3, %0 ], [ %8, %retry ]
;>   %4 = sub i32 %old, 2
;>   %5 = icmp uge i32 %old, 2
;>   %6 = select i1 %5, i32 %4, i32 %old
;>   %7 = cmpxchg i32* @counter, i32 %old, i32 %6 acq_rel acquire
;>   %8 = extractvalue { i32, i1 } %7, 0
;>   %9 = extractvalue { i32, i1 } %7, 1
;>   br i1 %9, label %10, label %retry
;>
;> ; <label>:10:                                     ; preds = %retry
;>   %lanes = call <2 x i32> @llvm.masked.load.v2i32.p0v2i32(<2 x i32>* %p, i32 8, <2 x i1> %mask, <2 x i32> <i32 3, i32 3>)
;>   ret <2 x i32> %lanes
;> }
;>
;> declare void @llvm.lifetime.start.p0i8(i64, i8*)
;>
;> declare void @llvm.va_end(i8*)
;>
;> declare <2 x i32> @llvm.masked.load.v2i32.p0v2i32(<2 x i32>*, i32, <2 x i1>, <2 x i32>)
;>
;> declare float @tanf(float)
;>
;> declare void @llvm.sideeffect()
;>
;> !llvm.module.flags = !{!0}
;>
;> !0 = !{i32 7, !"PIC Level", i32 2}
;> !1 = !{!"branch_weights", i32 1, i32 9}

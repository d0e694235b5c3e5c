; Every instruction of LLVM 22, with its flags.

source_filename = "instructions"
target datalayout = "e-A5"

%pair = type { i32, { float, [2 x i8] } }

@type_info = external constant ptr

declare i32 @personality(...)

declare i32 @__CxxFrameHandler3(...)

declare i32 @variadic(i32, ...)

declare fastcc float @callee(float)

declare void @sink()

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(read)
declare i64 @llvm.read_register.i64(metadata) #0

define i32 @integers(i32 %a, i32 %b) {
  %v1 = add i32 %a, %b
  %v2 = add nuw i32 %a, %b
  %v3 = sub nsw i32 %a, %b
  %v4 = mul nuw nsw i32 %a, %b
  %v5 = udiv i32 %a, %b
  %v6 = sdiv exact i32 %a, %b
  %v7 = urem i32 %a, %b
  %v8 = srem i32 %a, %b
  %v9 = shl nuw i32 %a, %b
  %v10 = lshr exact i32 %a, %b
  %v11 = ashr i32 %a, %b
  %v12 = and i32 %a, %b
  %v13 = or i32 %a, %b
  %v14 = or disjoint i32 %a, %b
  %v15 = xor i32 %a, %b
  %v16 = icmp eq i32 %a, %b
  %v17 = icmp ne i32 %a, %b
  %v18 = icmp ugt i32 %a, %b
  %v19 = icmp uge i32 %a, %b
  %v20 = icmp ult i32 %a, %b
  %v21 = icmp ule i32 %a, %b
  %v22 = icmp sgt i32 %a, %b
  %v23 = icmp sge i32 %a, %b
  %v24 = icmp slt i32 %a, %b
  %v25 = icmp sle i32 %a, %b
  %v26 = icmp samesign ult i32 %a, %b
  %v27 = freeze i32 %a
  ret i32 %v1
}

define float @floats(float %a, float %b, i1 %c) {
  %v1 = fadd float %a, %b
  %v2 = fadd fast float %a, %b
  %v3 = fsub nnan ninf float %a, %b
  %v4 = fmul reassoc nsz float %a, %b
  %v5 = fdiv arcp contract float %a, %b
  %v6 = frem afn float %a, %b
  %v7 = fcmp false float %a, %b
  %v8 = fcmp oeq float %a, %b
  %v9 = fcmp ogt float %a, %b
  %v10 = fcmp oge float %a, %b
  %v11 = fcmp olt float %a, %b
  %v12 = fcmp ole float %a, %b
  %v13 = fcmp one float %a, %b
  %v14 = fcmp ord float %a, %b
  %v15 = fcmp uno float %a, %b
  %v16 = fcmp ueq float %a, %b
  %v17 = fcmp ugt float %a, %b
  %v18 = fcmp uge float %a, %b
  %v19 = fcmp ult float %a, %b
  %v20 = fcmp ule float %a, %b
  %v21 = fcmp une float %a, %b
  %v22 = fcmp true float %a, %b
  %v23 = fcmp nnan olt float %a, %b
  %v24 = fneg float %a
  %v25 = fneg nsz float %a
  %v26 = select i1 %c, float %a, float %b
  %v27 = select fast i1 %c, float %a, float %b
  ret float %v1
}

define void @casts(i32 %i, float %f, ptr %p) {
  %v1 = trunc i32 %i to i8
  %v2 = trunc nuw nsw i32 %i to i8
  %v3 = zext i32 %i to i64
  %v4 = zext nneg i32 %i to i64
  %v5 = sext i32 %i to i128
  %v6 = fptoui float %f to i32
  %v7 = fptosi float %f to i32
  %v8 = uitofp i32 %i to float
  %v9 = uitofp nneg i32 %i to float
  %v10 = sitofp i32 %i to double
  %v11 = fptrunc float %f to half
  %v12 = fptrunc nnan float %f to bfloat
  %v13 = fpext fast float %f to double
  %v14 = ptrtoint ptr %p to i64
  %v15 = ptrtoaddr ptr %p to i64
  %v16 = inttoptr i32 %i to ptr
  %v17 = bitcast i32 %i to <4 x i8>
  %v18 = addrspacecast ptr %p to ptr addrspace(3)
  ret void
}

define void @aggregates(<4 x i32> %v, <vscale x 2 x i64> %s, %pair %a, ptr %p, <2 x i64> %offsets) {
  %v1 = extractelement <4 x i32> %v, i64 1
  %v2 = insertelement <4 x i32> %v, i32 7, i8 2
  %v3 = shufflevector <4 x i32> %v, <4 x i32> poison, <2 x i32> <i32 3, i32 poison>
  %v4 = shufflevector <vscale x 2 x i64> %s, <vscale x 2 x i64> poison, <vscale x 2 x i32> zeroinitializer
  %v5 = icmp eq <4 x i32> %v, zeroinitializer
  %v6 = select <4 x i1> %v5, <4 x i32> %v, <4 x i32> %v2
  %v7 = extractvalue %pair %a, 0
  %v8 = extractvalue %pair %a, 1, 1, 0
  %v9 = insertvalue %pair %a, float 1.000000e+00, 1, 0
  %v10 = getelementptr i8, ptr %p
  %v11 = getelementptr inbounds %pair, ptr %p, i64 0, i32 1, i32 1, i32 %v1
  %v12 = getelementptr nusw i8, ptr %p, i64 -4
  %v13 = getelementptr inbounds nuw i8, ptr %p, i64 4
  %v14 = getelementptr nuw i32, ptr %p, <2 x i64> %offsets
  %v15 = va_arg ptr %p, double
  ret void
}

define void @memory(ptr %p, i64 %count) {
  %v1 = alloca i32, align 4, addrspace(5)
  %v2 = alloca %pair, i64 %count, align 4294967296, addrspace(5)
  %v3 = alloca inalloca i8, align 1, addrspace(5)
  %v4 = alloca swifterror ptr, align 8, addrspace(5)
  %v5 = alloca i8, align 1, addrspace(1)
  %v6 = load i32, ptr %p, align 4, !range !0, !noundef !1
  %v7 = load volatile i32, ptr %p, align 1048576
  %v8 = load atomic i32, ptr %p unordered, align 4
  %v9 = load atomic volatile i32, ptr %p syncscope("agent") acquire, align 4
  %v10 = cmpxchg ptr %p, i32 0, i32 1 acq_rel monotonic, align 4
  %v11 = cmpxchg weak volatile ptr %p, i64 0, i64 %count syncscope("singlethread") seq_cst acquire, align 16
  %v12 = atomicrmw xchg ptr %p, i32 1 monotonic, align 4
  %v13 = atomicrmw add ptr %p, i32 1 monotonic, align 4
  %v14 = atomicrmw sub ptr %p, i32 1 monotonic, align 4
  %v15 = atomicrmw and ptr %p, i32 1 monotonic, align 4
  %v16 = atomicrmw nand ptr %p, i32 1 monotonic, align 4
  %v17 = atomicrmw or ptr %p, i32 1 monotonic, align 4
  %v18 = atomicrmw xor ptr %p, i32 1 monotonic, align 4
  %v19 = atomicrmw max ptr %p, i32 1 monotonic, align 4
  %v20 = atomicrmw min ptr %p, i32 1 monotonic, align 4
  %v21 = atomicrmw umax ptr %p, i32 1 monotonic, align 4
  %v22 = atomicrmw umin ptr %p, i32 1 monotonic, align 4
  %v23 = atomicrmw uinc_wrap ptr %p, i32 1 monotonic, align 4
  %v24 = atomicrmw udec_wrap ptr %p, i32 1 monotonic, align 4
  %v25 = atomicrmw usub_cond ptr %p, i32 1 monotonic, align 4
  %v26 = atomicrmw usub_sat ptr %p, i32 1 monotonic, align 4
  %v27 = atomicrmw volatile fadd ptr %p, float 1.000000e+00 syncscope("workgroup") release, align 8
  %v28 = atomicrmw volatile fsub ptr %p, float 1.000000e+00 syncscope("workgroup") release, align 8
  %v29 = atomicrmw volatile fmax ptr %p, float 1.000000e+00 syncscope("workgroup") release, align 8
  %v30 = atomicrmw volatile fmin ptr %p, float 1.000000e+00 syncscope("workgroup") release, align 8
  %v31 = atomicrmw volatile fmaximum ptr %p, float 1.000000e+00 syncscope("workgroup") release, align 8
  %v32 = atomicrmw volatile fminimum ptr %p, float 1.000000e+00 syncscope("workgroup") release, align 8
  store i32 1, ptr %p, align 4, !custom.kind !1
  store volatile i64 %count, ptr %p, align 8
  store atomic i32 1, ptr %p release, align 4
  fence seq_cst
  fence syncscope("agent") acquire
  ret void
}

define i32 @calls(i32 %a, ...) {
  %plain = call i32 (i32, ...) @variadic(i32 %a, double 2.000000e+00, ptr null)
  %flags = tail call nnan fastcc float @callee(float 1.000000e+00)
  notail call void @sink() [ "deopt"(i32 %a, i64 5), "own tag"(), "notes"(metadata !"text") ]
  %register = call i64 @llvm.read_register.i64(metadata !2)
  %assembly = call i32 asm sideeffect alignstack inteldialect "mov $0, $1\0A", "=r,r,~{memory}"(i32 %a)
  call addrspace(1) void null()
  %last = musttail call i32 (i32, ...) @calls(i32 %a, ...)
  ret i32 %last
}

define float @branches(i32 %selector, i1 %c, ptr %target) {
entry:
  br i1 %c, label %dispatch, label %"needs quotes", !prof !3

dispatch:                                         ; preds = %entry
  switch i32 %selector, label %join [
    i32 -1, label %"needs quotes"
    i32 0, label %join
    i32 100000, label %dead
  ]

"needs quotes":                                   ; preds = %dispatch, %entry
  indirectbr ptr %target, [label %join, label %jump]

jump:                                             ; preds = %"needs quotes"
  callbr void asm "", "!i"()
          to label %join [label %dead]

join:                                             ; preds = %join, %jump, %"needs quotes", %dispatch, %dispatch
  %first = phi nnan float [ 1.000000e+00, %jump ], [ 2.000000e+00, %dispatch ], [ 3.000000e+00, %"needs quotes" ], [ 2.000000e+00, %dispatch ], [ %next, %join ]
  %second = phi i32 [ %second, %join ], [ 0, %dispatch ], [ 0, %dispatch ], [ 1, %jump ], [ %selector, %"needs quotes" ]
  %next = fadd float %first, 1.000000e+00
  br i1 %c, label %join, label %exit, !llvm.loop !4

exit:                                             ; preds = %join
  ret float %next

dead:                                             ; preds = %jump, %dispatch
  unreachable
}

define i32 @later_values(ptr %0) {
  br label %12

2:                                                ; preds = %12, %2
  %3 = add i32 %14, %14
  %4 = load i32, ptr %13, align 4
  store i32 %14, ptr %13, align 4
  %5 = zext i32 %14 to i64
  %6 = icmp eq i32 %14, 0
  %7 = select i1 %15, i32 %14, i32 %14
  %8 = getelementptr i8, ptr %13, i32 %14
  %9 = call i32 (i32, ...) %13(i32 %14, i32 %14) [ "deopt"(i32 %14) ]
  %10 = cmpxchg ptr %13, i32 %14, i32 %14 monotonic monotonic, align 4
  br i1 %15, label %2, label %11

11:                                               ; preds = %2
  ret i32 %14

12:                                               ; preds = %1
  %13 = load ptr, ptr %0, align 8
  %14 = load i32, ptr %0, align 4
  %15 = load i1, ptr %0, align 1
  br label %2
}

define void @landing_pads() personality ptr @personality {
entry:
  %result = invoke fastcc float @callee(float 1.000000e+00)
          to label %done unwind label %pad

done:                                             ; preds = %entry
  invoke void asm unwind "", ""()
          to label %exit unwind label %pad

exit:                                             ; preds = %done
  ret void

pad:                                              ; preds = %done, %entry
  %exception = landingpad { ptr, i32 }
          cleanup
          catch ptr @type_info
          catch ptr null
          filter [1 x ptr] [ptr @type_info]
  resume { ptr, i32 } %exception
}

define void @funclets() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @sink()
          to label %exit unwind label %first

first:                                            ; preds = %entry
  %inner = catchswitch within none [label %one, label %two] unwind label %clean

one:                                              ; preds = %first
  %typed = catchpad within %inner [ptr @type_info, i32 0, ptr null]
  call void @sink() [ "funclet"(token %typed) ]
  catchret from %typed to label %exit

two:                                              ; preds = %first
  %any = catchpad within %inner []
  catchret from %any to label %exit

clean:                                            ; preds = %first
  %cleanup = cleanuppad within none [i32 1]
  cleanupret from %cleanup unwind label %second

second:                                           ; preds = %clean
  %outer = catchswitch within none [label %three] unwind to caller

three:                                            ; preds = %second
  %all = catchpad within %outer []
  invoke void @sink() [ "funclet"(token %all) ]
          to label %never unwind label %last

never:                                            ; preds = %three
  unreachable

last:                                             ; preds = %three
  %final = cleanuppad within %all []
  cleanupret from %final unwind to caller

exit:                                             ; preds = %two, %one, %entry
  ret void
}

attributes #0 = { nocallback nofree nosync nounwind willreturn memory(read) }

!0 = !{i32 0, i32 10}
!1 = !{}
!2 = !{!"sp"}
!3 = !{!"branch_weights", i32 1, i32 2000}
!4 = distinct !{!4, !5}
!5 = !{!"llvm.loop.mustprogress"}

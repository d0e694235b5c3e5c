; ModuleID = 'search.hlsl'
source_filename = "search.hlsl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G10"
target triple = "spirv-unknown-vulkan1.3-compute"

@.str = private unnamed_addr constant [5 x i8] c"keys\00", align 1
@.str.2 = private unnamed_addr constant [8 x i8] c"results\00", align 1

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare token @llvm.experimental.convergence.entry() #0

; Function Attrs: convergent nofree noinline norecurse nosync nounwind
define void @main() local_unnamed_addr #1 {
entry:
  %0 = tail call token @llvm.experimental.convergence.entry()
  %1 = tail call target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefrombinding.tspirv.VulkanBuffer_a0i32_12_1t(i32 0, i32 0, i32 1, i32 0, ptr nonnull @.str)
  %2 = tail call target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefrombinding.tspirv.VulkanBuffer_a0i32_12_1t(i32 0, i32 1, i32 1, i32 0, ptr nonnull @.str.2)
  %3 = tail call i32 @llvm.spv.thread.id.i32(i32 0)
  %4 = tail call noundef align 4 dereferenceable(4) ptr addrspace(11) @llvm.spv.resource.getpointer.p11.tspirv.VulkanBuffer_a0i32_12_1t(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %1, i32 %3)
  %5 = load i32, ptr addrspace(11) %4, align 4, !tbaa !2
  %rem.i = urem i32 %5, 5
  %6 = tail call noundef align 4 dereferenceable(4) ptr addrspace(11) @llvm.spv.resource.getpointer.p11.tspirv.VulkanBuffer_a0i32_12_1t(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %1, i32 0)
  br label %for.cond.i

for.cond.i:                                       ; preds = %for.inc.i, %entry
  %step.0.i = phi i32 [ 8, %entry ], [ %inc.i, %for.inc.i ]
  %history.0.i = phi i32 [ 0, %entry ], [ %history.1.i, %for.inc.i ]
  %7 = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %0) ]
  %8 = load i32, ptr addrspace(11) %6, align 4, !tbaa !2
  %rem3.i = and i32 %8, 15
  %add.i = or disjoint i32 %rem3.i, 16
  %cmp.i = icmp samesign ult i32 %step.0.i, %add.i
  br i1 %cmp.i, label %for.body.i, label %for.end.i

for.body.i:                                       ; preds = %for.cond.i
  %9 = tail call noundef align 4 dereferenceable(4) ptr addrspace(11) @llvm.spv.resource.getpointer.p11.tspirv.VulkanBuffer_a0i32_12_1t(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %1, i32 %step.0.i)
  %10 = load i32, ptr addrspace(11) %9, align 4, !tbaa !2
  %rem5.i = urem i32 %10, 7
  %cmp6.i = icmp eq i32 %rem5.i, %rem.i
  br i1 %cmp6.i, label %cleanup22.i.thread7, label %if.end.i

cleanup22.i.thread7:                              ; preds = %for.body.i
  %11 = load i32, ptr addrspace(11) %4, align 4, !tbaa !2
  %hlsl.wave.active.sum8.i = call spir_func i32 @llvm.spv.wave.reduce.sum.i32(i32 %11) [ "convergencectrl"(token %7) ]
  %add9.i = add i32 %3, 8
  %12 = tail call noundef align 4 dereferenceable(4) ptr addrspace(11) @llvm.spv.resource.getpointer.p11.tspirv.VulkanBuffer_a0i32_12_1t(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %2, i32 %add9.i)
  store i32 %hlsl.wave.active.sum8.i, ptr addrspace(11) %12, align 4, !tbaa !2
  br label %for.end.i

if.end.i:                                         ; preds = %for.body.i
  %cmp11.i = icmp eq i32 %rem5.i, 6
  br i1 %cmp11.i, label %land.lhs.true.i, label %if.end16.i

land.lhs.true.i:                                  ; preds = %if.end.i
  %13 = call spir_func i1 @llvm.spv.wave.is.first.lane() [ "convergencectrl"(token %7) ]
  br i1 %13, label %cleanup22.i, label %if.end16.i

if.end16.i:                                       ; preds = %land.lhs.true.i, %if.end.i
  %cmp17.i = icmp samesign ugt i32 %rem5.i, %rem.i
  %14 = call spir_func i1 @llvm.spv.wave.all(i1 %cmp17.i) [ "convergencectrl"(token %7) ]
  br i1 %14, label %for.inc.i, label %if.end19.i

if.end19.i:                                       ; preds = %if.end16.i
  %mul.i = mul i32 %history.0.i, 257
  %cmp20.i = icmp samesign ult i32 %rem5.i, %rem.i
  %15 = call spir_func <4 x i32> @llvm.spv.wave.ballot(i1 %cmp20.i) [ "convergencectrl"(token %7) ]
  %16 = extractelement <4 x i32> %15, i64 0
  %add21.i = add i32 %16, %mul.i
  br label %for.inc.i

for.inc.i:                                        ; preds = %if.end16.i, %if.end19.i
  %history.1.i = phi i32 [ %add21.i, %if.end19.i ], [ %history.0.i, %if.end16.i ]
  %inc.i = add nuw nsw i32 %step.0.i, 1
  br label %for.cond.i, !llvm.loop !6

cleanup22.i:                                      ; preds = %land.lhs.true.i
  %hlsl.wave.active.max13.i = call spir_func i32 @llvm.spv.wave.reduce.umax.i32(i32 %history.0.i) [ "convergencectrl"(token %7) ]
  %add14.i = add i32 %3, 16
  br label %_Z4mainj.exit

for.end.i:                                        ; preds = %for.cond.i, %cleanup22.i.thread7
  %17 = call spir_func <4 x i32> @llvm.spv.wave.ballot(i1 true) [ "convergencectrl"(token %0) ]
  %18 = extractelement <4 x i32> %17, i64 0
  %add25.i = add i32 %18, %history.0.i
  br label %_Z4mainj.exit

_Z4mainj.exit:                                    ; preds = %cleanup22.i, %for.end.i
  %add14.i.sink = phi i32 [ %add14.i, %cleanup22.i ], [ %3, %for.end.i ]
  %hlsl.wave.active.max13.i.sink = phi i32 [ %hlsl.wave.active.max13.i, %cleanup22.i ], [ %add25.i, %for.end.i ]
  %19 = tail call noundef align 4 dereferenceable(4) ptr addrspace(11) @llvm.spv.resource.getpointer.p11.tspirv.VulkanBuffer_a0i32_12_1t(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %2, i32 %add14.i.sink)
  store i32 %hlsl.wave.active.max13.i.sink, ptr addrspace(11) %19, align 4, !tbaa !2
  ret void
}

; Function Attrs: mustprogress nofree nosync nounwind willreturn memory(none)
declare i32 @llvm.spv.thread.id.i32(i32) #2

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare token @llvm.experimental.convergence.loop() #0

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare i32 @llvm.spv.wave.reduce.sum.i32(i32) #0

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn
declare i1 @llvm.spv.wave.is.first.lane() #3

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare i32 @llvm.spv.wave.reduce.umax.i32(i32) #0

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare i1 @llvm.spv.wave.all(i1) #0

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare <4 x i32> @llvm.spv.wave.ballot(i1) #0

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefrombinding.tspirv.VulkanBuffer_a0i32_12_1t(i32, i32, i32, i32, ptr) #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr addrspace(11) @llvm.spv.resource.getpointer.p11.tspirv.VulkanBuffer_a0i32_12_1t(target("spirv.VulkanBuffer", [0 x i32], 12, 1), i32) #4

attributes #0 = { convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #1 = { convergent nofree noinline norecurse nosync nounwind "frame-pointer"="all" "hlsl.numthreads"="8,1,1" "hlsl.shader"="compute" "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #2 = { mustprogress nofree nosync nounwind willreturn memory(none) }
attributes #3 = { convergent mustprogress nocallback nofree nosync nounwind willreturn }
attributes #4 = { mustprogress nocallback nofree nosync nounwind willreturn memory(none) }

!llvm.module.flags = !{!0, !1}
!llvm.errno.tbaa = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{!3, !3, i64 0}
!3 = !{!"int", !4, i64 0}
!4 = !{!"omnipotent char", !5, i64 0}
!5 = !{!"Simple C++ TBAA"}
!6 = distinct !{!6, !7}
!7 = !{!"llvm.loop.mustprogress"}

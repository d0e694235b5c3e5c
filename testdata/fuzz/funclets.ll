; ModuleID = 'funclets.bc'
source_filename = "exceptions.cc"
target datalayout = "e-m:w-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-windows-msvc19.20.0"

%rtti.TypeDescriptor2 = type { i8**, i8*, [3 x i8] }
%"struct.shapes::Guard" = type { [2 x i32] }

$"??_R0H@8" = comdat any

@"??_7type_info@@6B@" = external constant i8*
@"??_R0H@8" = linkonce_odr global %rtti.TypeDescriptor2 { i8** @"??_7type_info@@6B@", i8* null, [3 x i8] c".H\00" }, comdat

; Function Attrs: mustprogress uwtable
define dso_local noundef i32 @"?Retry@@YAHH@Z"(i32 noundef %0) local_unnamed_addr #0 personality i8* bitcast (i32 (...)* @__CxxFrameHandler3 to i8*) {
  %2 = alloca %"struct.shapes::Guard", align 4
  %3 = alloca i32, align 4
  %4 = bitcast %"struct.shapes::Guard"* %2 to i8*
  call void @llvm.lifetime.start.p0i8(i64 8, i8* nonnull %4) #4
  %5 = add nsw i32 %0, -1
  %6 = icmp sgt i32 %0, 0
  br i1 %6, label %7, label %24

7:                                                ; preds = %1, %20
  %8 = phi i32 [ %22, %20 ], [ %5, %1 ]
  %9 = phi i32 [ %21, %20 ], [ undef, %1 ]
  %10 = invoke noundef zeroext i1 @"?Step@@YA_NH@Z"(i32 noundef %8)
          to label %18 unwind label %11

11:                                               ; preds = %7
  %12 = catchswitch within none [label %13] unwind label %26

13:                                               ; preds = %11
  %14 = catchpad within %12 [%rtti.TypeDescriptor2* @"??_R0H@8", i32 0, i32* %3]
  %15 = load i32, i32* %3, align 4, !tbaa !3
  %16 = icmp eq i32 %15, 0
  %17 = select i1 %16, i32 %9, i32 %15
  catchret from %14 to label %19

18:                                               ; preds = %7
  br i1 %10, label %24, label %20

19:                                               ; preds = %13
  br i1 %16, label %20, label %24

20:                                               ; preds = %19, %18
  %21 = phi i32 [ %9, %18 ], [ %17, %19 ]
  %22 = add nsw i32 %8, -1
  %23 = icmp sgt i32 %8, 0
  br i1 %23, label %7, label %24, !llvm.loop !7

24:                                               ; preds = %19, %18, %20, %1
  %25 = phi i32 [ %5, %1 ], [ %17, %19 ], [ %8, %18 ], [ -1, %20 ]
  call void @"??1?$Guard@W4Kind@shapes@@@shapes@@QEAA@XZ"(%"struct.shapes::Guard"* noundef nonnull align 4 dereferenceable(8) %2) #4
  call void @llvm.lifetime.end.p0i8(i64 8, i8* nonnull %4) #4
  ret i32 %25

26:                                               ; preds = %11
  %27 = cleanuppad within none []
  call void @"??1?$Guard@W4Kind@shapes@@@shapes@@QEAA@XZ"(%"struct.shapes::Guard"* noundef nonnull align 4 dereferenceable(8) %2) #4 [ "funclet"(token %27) ]
  call void @llvm.lifetime.end.p0i8(i64 8, i8* nonnull %4) #4
  cleanupret from %27 unwind to caller
}

; Function Attrs: argmemonly nofree nosync nounwind willreturn
declare void @llvm.lifetime.start.p0i8(i64 immarg, i8* nocapture) #1

declare dso_local noundef zeroext i1 @"?Step@@YA_NH@Z"(i32 noundef) local_unnamed_addr #2

declare dso_local i32 @__CxxFrameHandler3(...)

; Function Attrs: nounwind
declare dso_local void @"??1?$Guard@W4Kind@shapes@@@shapes@@QEAA@XZ"(%"struct.shapes::Guard"* noundef nonnull align 4 dereferenceable(8)) unnamed_addr #3

; Function Attrs: argmemonly nofree nosync nounwind willreturn
declare void @llvm.lifetime.end.p0i8(i64 immarg, i8* nocapture) #1

attributes #0 = { mustprogress uwtable "frame-pointer"="none" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { argmemonly nofree nosync nounwind willreturn }
attributes #2 = { "frame-pointer"="none" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nounwind "frame-pointer"="none" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nounwind }

!llvm.module.flags = !{!0, !1, !2}

!0 = !{i32 1, !"wchar_size", i32 2}
!1 = !{i32 7, !"PIC Level", i32 2}
!2 = !{i32 7, !"uwtable", i32 1}
!3 = !{!4, !4, i64 0}
!4 = !{!"int", !5, i64 0}
!5 = !{!"omnipotent char", !6, i64 0}
!6 = !{!"Simple C++ TBAA"}
!7 = distinct !{!7, !8, !9}
!8 = !{!"llvm.loop.mustprogress"}
!9 = !{!"llvm.loop.unroll.disable"}

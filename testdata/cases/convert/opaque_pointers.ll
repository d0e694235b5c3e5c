; Casts between pointers go, attributes take over the pointees that matter, and overloads that
; differed only in a pointee become one.
; RUN: cfgtool opt %s --dialect=22 -S

%struct.S = type { %struct.S*, void (i32*)* }

@s = global %struct.S { %struct.S* @s, void (i32*)* bitcast (void (%struct.S*)* @takes to void (i32*)*) }
@llvm.used = appending global [1 x i8*] [i8* bitcast (%struct.S* @s to i8*)], section "llvm.metadata"

declare void @takes(%struct.S* byval)

define i32 @f(%struct.S* %p, <2 x i8*> %v) {
  %number = bitcast %struct.S* %p to i32*
  %bytes = bitcast i32* %number to i8*
  %w = bitcast <2 x i8*> %v to <2 x i32*>
  store <2 x i32*> %w, <2 x i32*>* null
  call void @takes(%struct.S* byval %p)
  call void asm "", "=*m"(i32* %number)
  %a = call i8* @llvm.launder.invariant.group.p0i8(i8* %bytes)
  %b = call %struct.S* @llvm.launder.invariant.group.p0s_struct.Ss(%struct.S* %p)
  %value = load i32, i32* %number
  ret i32 %value
unreached:
  %x = bitcast i8* %y to i16*
  %y = bitcast i16* %x to i8*
  ret i32 0
}

declare i8* @llvm.launder.invariant.group.p0i8(i8*)
declare %struct.S* @llvm.launder.invariant.group.p0s_struct.Ss(%struct.S*)

!kernels = !{!0}
!0 = !{i8* bitcast (i32 (%struct.S*, <2 x i8*>)* @f to i8*)}

; OUTPUT:
;> %struct.S = type { ptr, ptr }
;>
;> @s = global %struct.S { ptr @s, ptr @takes }
;> @llvm.used = appending global [1 x ptr] [ptr @s], section "llvm.metadata"
;>
;> declare void @takes(ptr byval(%struct.S))
;>
;> define i32 @f(ptr %p, <2 x ptr> %v) {
;>   store <2 x ptr> %v, ptr null
;>   call void @takes(ptr byval(%struct.S) %p)
;>   call void asm "", "=*m"(ptr elementtype(i32) %p)
;>   %a = call ptr @llvm.launder.invariant.group.p0(ptr %p)
;>   %b = call ptr @llvm.launder.invariant.group.p0(ptr %p)
;>   %value = load i32, ptr %p
;>   ret i32 %value
;>
;> unreached:                                        ; No predecessors!
;>   %y = bitcast ptr %y to ptr
;>   ret i32 0
;> }
;>
;> declare ptr @llvm.launder.invariant.group.p0(ptr)
;>
;> !kernels = !{!0}
;>
;> !0 = !{ptr @f}

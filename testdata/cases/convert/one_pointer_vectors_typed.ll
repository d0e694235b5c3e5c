; Where pointers are typed already, the lane may need a cast too.
; RUN: cfgtool opt %s --dialect=7 -S
define i8 addrspace(1)* @f(<1 x i32 addrspace(1)*> %v) {
  %same = bitcast <1 x i32 addrspace(1)*> %v to i32 addrspace(1)*
  store i32 0, i32 addrspace(1)* %same
  %other = bitcast <1 x i32 addrspace(1)*> %v to i8 addrspace(1)*
  ret i8 addrspace(1)* %other
}

; OUTPUT:
;> define i8 addrspace(1)* @f(<1 x i32 addrspace(1)*> %v) {
;>   %same = extractelement <1 x i32 addrspace(1)*> %v, i32 0
;>   store i32 0, i32 addrspace(1)* %same
;>   %1 = extractelement <1 x i32 addrspace(1)*> %v, i32 0
;>   %other = bitcast i32 addrspace(1)* %1 to i8 addrspace(1)*
;>   ret i8 addrspace(1)* %other
;> }

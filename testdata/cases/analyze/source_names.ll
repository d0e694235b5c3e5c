; A C++ function goes by the name in its source: without ABI tags or template arguments.
; RUN: cfgtool analyze %s --show=dom --demangle --function=ns::title
; RUN: cfgtool analyze %s --show=dom --demangle --function=id
; RUN: cfgtool analyze %s --show=dom --demangle --function='id<long>'
; RUN: cfgtool analyze %s --show=dom --demangle --function='O::operator>'

define void @_ZN2ns5titleB5cxx11Ev() {
  ret void
}

define void @_Z2idIiET_S0_() {
  ret void
}

define void @_Z2idIlET_S0_() {
  ret void
}

define void @_Z5validIiEbT_() {
  ret void
}

define void @_ZN1OgtES_() {
  ret void
}

; OUTPUT:
;> @"ns::title[abi:cxx11]()"
;>   dom
;>     %0
;> @"int id<int>(int)"
;>   dom
;>     %0
;> @"long id<long>(long)"
;>   dom
;>     %0
;> @"long id<long>(long)"
;>   dom
;>     %0
;> @"O::operator>(O)"
;>   dom
;>     %0

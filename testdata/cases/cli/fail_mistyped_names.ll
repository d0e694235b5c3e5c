; A mistyped command, flag, pass, option or function draws a suggestion.
; RUN: cfgtool structurise %s
; RUN: cfgtool dump %s --funtion=tokenize
; RUN: cfgtool opt %s --passes=mem2rge
; RUN: cfgtool opt %s --passes='structurizecfg<smit>'
; RUN: cfgtool dump %s --function=tokenise

define void @tokenize() {
  ret void
}

; Each part of the first two names uses the one before it twice. The first stands for a terabyte of
; text, and in the second the demangler searches as much for a pack. Both stay mangled.
; RUN: cfgtool analyze %s --demangle --show=dom | cut -c1-24
; RUN: cfgtool analyze %s --function=last --show=dom

define void @_Z1f1aIiES_IS0_S0_ES_IS1_S1_ES_IS2_S2_ES_IS3_S3_ES_IS4_S4_ES_IS5_S5_ES_IS6_S6_ES_IS7_S7_ES_IS8_S8_ES_IS9_S9_ES_ISA_SA_ES_ISB_SB_ES_ISC_SC_ES_ISD_SD_ES_ISE_SE_ES_ISF_SF_ES_ISG_SG_ES_ISH_SH_ES_ISI_SI_ES_ISJ_SJ_ES_ISK_SK_ES_ISL_SL_ES_ISM_SM_ES_ISN_SN_ES_ISO_SO_ES_ISP_SP_ES_ISQ_SQ_ES_ISR_SR_ES_ISS_SS_ES_IST_ST_ES_ISU_SU_ES_ISV_SV_ES_ISW_SW_ES_ISX_SX_ES_ISY_SY_ES_ISZ_SZ_E() {
  ret void
}

define void @_Z1fDpFvFvFvFvFvFvFvFvFvFvFvFvFvFvFvFvFvFvFvFvFvFvFvFvFvFvFvFvFvFvFvFvFvFvFvFv1aIiES0_ES1_ES2_ES3_ES4_ES5_ES6_ES7_ES8_ES9_ESA_ESB_ESC_ESD_ESE_ESF_ESG_ESH_ESI_ESJ_ESK_ESL_ESM_ESN_ESO_ESP_ESQ_ESR_ESS_EST_ESU_ESV_ESW_ESX_ESY_ESZ_E() {
  ret void
}

define void @_Z4lasti(i32 %x) {
  ret void
}

; OUTPUT:
;> @_Z1f1aIiES_IS0_S0_ES_IS
;>   dom
;>     %0
;> @_Z1fDpFvFvFvFvFvFvFvFvF
;>   dom
;>     %0
;> @"last(int)"
;>   dom
;>     %0
;> @_Z4lasti
;>   dom
;>     %0

#include "passes/convert/intrinsics/known_releases.h"

#include <algorithm>

namespace cfgkit::convert {
namespace {

constexpr int kUnvouched = 0;

// Each word, after `llvm.` and the family, also stands for the names that continue it after a dot.
// One that ends in `!` is from before it had overloads, and stands only for itself. The longest
// word counts. The releases come from asking each LLVM from 7 to 23 for its intrinsics and their
// types. An overloaded one has no type to compare, so only the plainest of those are here.
struct VouchedIntrinsics {
  std::string_view family;
  int since;
  std::string_view words;
};
// clang-format off
constexpr VouchedIntrinsics kVouchedIntrinsics[] = {
    {"", 7,
     "coro.subfn.addr eh.sjlj.functioncontext eh.sjlj.setup.dispatch experimental.patchpoint.i64 "
     "icall.branch.funnel ssa.copy"},
    {"", 8, "objc.clang.arc.use objc.sync objc.unsafeClaimAutoreleasedReturnValue"},
    {"", 9, "hwasan.check.memaccess"},
    {"", 10, "coro.alloca coro.prepare.retcon hwasan.check.memaccess.shortgranules"},
    {"", 12, "coro.async pseudoprobe"},
    {"", 13, "coro.async.size.replace coro.suspend.async objc.clang.arc.noop.use"},
    {"", 14, "asan.check.memaccess"},
    {"", 17, "xray"},
    {"", 18, "preserve.static.offset"},
    {"", 19,
     "hwasan.check.memaccess.fixedshadow hwasan.check.memaccess.shortgranules.fixedshadow "
     "instrprof.mcdc.tvbitmap.update"},
    {"", 21, "objc.claimAutoreleasedReturnValue"},
    {"", 22, "alloc.token.id allow.sanitize protected.field.ptr"},
    {"aarch64.", 7,
     "clrex crc32b crc32cb crc32ch crc32cw crc32cx crc32h crc32w crc32x crypto.aesd "
     "crypto.aese crypto.aesimc crypto.aesmc crypto.sha1c crypto.sha1h crypto.sha1m "
     "crypto.sha1p crypto.sha1su0 crypto.sha1su1 crypto.sha256h crypto.sha256h2 "
     "crypto.sha256su0 crypto.sha256su1 dmb dsb hint isb ldaxp ldaxr ldxp ldxr neon stlxp "
     "stlxr stxp stxr"},
    {"aarch64.", 8,
     "neon.fmlal neon.fmlal2 neon.fmlsl neon.fmlsl2"},
    {"aarch64.", 9,
     "neon.faddp"},
    {"aarch64.", 10,
     "neon.vcadd"},
    {"aarch64.", 11,
     "neon.bfcvt neon.bfcvtn neon.bfcvtn2 neon.bfdot neon.smmla neon.sqdmulh.lane "
     "neon.sqdmulh.laneq neon.sqrdmulh.lane neon.sqrdmulh.laneq neon.ummla neon.usdot "
     "neon.usmmla"},
    {"aarch64.", 12,
     "neon.bfmlalb neon.bfmlalt neon.bfmmla neon.vcmla"},
    {"aarch64.", 13,
     "crypto neon.frint32x neon.frint32z neon.frint64x neon.frint64z"},
    {"aarch64.", 14,
     "neon.sqrdmlah neon.sqrdmlsh"},
    {"aarch64.", kUnvouched,
     "crypto.bcaxs crypto.bcaxu crypto.eor3s crypto.eor3u neon.famax neon.famin neon.fdot "
     "neon.fmmla neon.fp8 neon.vluti2 neon.vluti4q"},
    {"amdgcn.", 7,
     "alignbit alignbyte buffer.atomic.cmpswap buffer.wbinvl1 class cos cubeid cubema cubesc "
     "cubetc cvt.pk.i16 cvt.pk.u16 cvt.pk.u8.f32 cvt.pknorm cvt.pkrtz dispatch div ds.bpermute "
     "ds.permute ds.swizzle fdiv.fast fdot2 fmad.ftz fmed3 fmul.legacy fract frexp "
     "groupstaticsize implicit.buffer.ptr implicitarg.ptr init.exec interp kernarg.segment.ptr "
     "kill ldexp lerp log.clamp mbcnt mov.dpp mqsad msad.u8 ps.live qsad.pk.u16.u8 queue.ptr "
     "rcp rsq s sad sbfe sdot2 sdot4 sdot8 set.inactive sffbh sin trig.preop ubfe udot2 udot4 "
     "udot8 unreachable update.dpp wave.barrier workgroup.id workitem.id wqm readfirstlane! "
     "readlane! writelane!"},
    {"amdgcn.", 9,
     "ds.gws interp.p1.f16 interp.p2.f16 s.get.waveid.in.workgroup wavefrontsize permlane16! "
     "permlanex16!"},
    {"amdgcn.", 10,
     "is"},
    {"amdgcn.", 11,
     "ballot reloc.constant s.setreg sqrt"},
    {"amdgcn.", 12,
     "endpgm fma.legacy"},
    {"amdgcn.", 13,
     "live.mask perm s.sethalt wqm.demote"},
    {"amdgcn.", 14,
     "mulhi"},
    {"amdgcn.", 15,
     "ds.fadd.v2bf16 ds.ordered fdot2.f16.f16 interp.inreg lds.kernel.id lds.param.load "
     "s.setprio sched.barrier sudot4 sudot8 permlane64!"},
    {"amdgcn.", 16,
     "ds.bvh.stack.rtn iglp.opt s.wait.event.export.ready sched.group.barrier"},
    {"amdgcn.", 17,
     "exp2 log"},
    {"amdgcn.", 18,
     "dot4.f32 permlane16.var permlanex16.var s.barrier.signal s.barrier.wait s.bitreplicate "
     "s.get.barrier.state s.nop s.sleep.var s.ttracedata s.wait set.inactive.chain.arg wave.id"},
    {"amdgcn.", 19,
     "fdot2.bf16.bf16 fdot2.f32.bf16 interp.p10.rtz.f16 interp.p2.rtz.f16 permlane16 "
     "permlane64 permlanex16 pops.exiting.wave.id readfirstlane readlane writelane"},
    {"amdgcn.", kUnvouched,
     "ds.bpermute.fi.b32 perm.pk16 permlane16.swap s.alloc.vgpr s.barrier.init s.barrier.join "
     "s.barrier.leave s.barrier.signal.var s.buffer s.cluster.barrier "
     "s.get.named.barrier.state s.monitor.sleep s.prefetch s.quadmask s.sendmsg.rtn "
     "s.setprio.inc.wg s.wait.asynccnt s.wait.event s.wait.tensorcnt s.wakeup.barrier s.wqm"},
    {"arm.", 7,
     "clrex crc32b crc32cb crc32ch crc32cw crc32h crc32w dmb dsb hint isb"},
    {"nvvm.", 7,
     "add atomic bar barrier barrier0 bitcast ceil cos.approx d2f d2i d2ll d2ui d2ull div "
     "ex2.approx.d ex2.approx.f ex2.approx.ftz.f f2h.rn f2i f2ll f2ui f2ull fabs.d fabs.f "
     "fabs.ftz.f floor fma fma.rn.d fma.rn.f fma.rn.ftz.f fmax.d fmax.f fmax.ftz.f fmin.d "
     "fmin.f fmin.ftz.f fns i2d i2f isspacep istypep ldg.global ldu.global lg2.approx ll2d "
     "ll2f lohi.i2d match.all.sync.i32p match.any.sync.i32 membar move mul mul24 mulhi prmt "
     "rcp read.ptx.sreg rotate round rsqrt.approx sad.i sad.ui saturate shfl.bfly.f32 "
     "shfl.bfly.i32 shfl.down.f32 shfl.down.i32 shfl.idx.f32 shfl.idx.i32 shfl.sync.bfly.f32 "
     "shfl.sync.bfly.i32 shfl.sync.down.f32 shfl.sync.down.i32 shfl.sync.idx.f32 "
     "shfl.sync.idx.i32 shfl.sync.up.f32 shfl.sync.up.i32 shfl.up.f32 shfl.up.i32 sin.approx "
     "sqrt suld suq sust swap.lo.hi.b64 trunc txq ui2d ui2f ull2d ull2f vote"},
    {"nvvm.", 10,
     "shfl"},
    {"nvvm.", 13,
     "redux.sync"},
    {"nvvm.", 14,
     "f2tf32.rna"},
    {"nvvm.", 15,
     "ex2.approx.f16 ex2.approx.f16x2 fma.rn.f16 fma.rn.f16x2 fma.rn.ftz.f16 fma.rn.ftz.f16x2 "
     "fma.rn.ftz.relu.f16 fma.rn.ftz.relu.f16x2 fma.rn.ftz.sat.f16 fma.rn.ftz.sat.f16x2 "
     "fma.rn.relu.f16 fma.rn.relu.f16x2 fma.rn.sat.f16 fma.rn.sat.f16x2 fmax fmin match "
     "rcp.approx.ftz.f"},
    {"nvvm.", 17,
     "abs barrier.cluster bf2h.rn f2bf16 fence.sc.cluster fma.rn fmax.bf16 fmax.bf16x2 "
     "fmax.ftz.bf16 fmax.ftz.bf16x2 fmax.ftz.nan.bf16 fmax.ftz.nan.bf16x2 "
     "fmax.ftz.nan.xorsign.abs.bf16 fmax.ftz.nan.xorsign.abs.bf16x2 fmax.ftz.xorsign.abs.bf16 "
     "fmax.ftz.xorsign.abs.bf16x2 fmax.nan.bf16 fmax.nan.bf16x2 fmax.nan.xorsign.abs.bf16 "
     "fmax.nan.xorsign.abs.bf16x2 fmax.xorsign.abs.bf16 fmax.xorsign.abs.bf16x2 fmin.bf16 "
     "fmin.bf16x2 fmin.ftz.bf16 fmin.ftz.bf16x2 fmin.ftz.nan.bf16 fmin.ftz.nan.bf16x2 "
     "fmin.ftz.nan.xorsign.abs.bf16 fmin.ftz.nan.xorsign.abs.bf16x2 fmin.ftz.xorsign.abs.bf16 "
     "fmin.ftz.xorsign.abs.bf16x2 fmin.nan.bf16 fmin.nan.bf16x2 fmin.nan.xorsign.abs.bf16 "
     "fmin.nan.xorsign.abs.bf16x2 fmin.xorsign.abs.bf16 fmin.xorsign.abs.bf16x2 getctarank "
     "is_explicit_cluster isspacep.shared.cluster mapa neg read.ptx.sreg.cluster "
     "read.ptx.sreg.clusterid read.ptx.sreg.nclusterid"},
    {"nvvm.", 18,
     "barrier.cluster.arrive.aligned barrier.cluster.arrive.relaxed.aligned "
     "barrier.cluster.wait.aligned mulhi.s mulhi.us sad setmaxnreg"},
    {"nvvm.", 19,
     "activemask exit nanosleep read.ptx.sreg.globaltimer reflect rsqrt.approx.ftz.d"},
    {"nvvm.", kUnvouched,
     "add.rm.ftz.sat.f add.rm.sat.f add.rn.ftz.sat add.rn.sat add.rp.ftz.sat.f add.rp.sat.f "
     "add.rz.ftz.sat.f add.rz.sat.f barrier.cta div.full f2bf16.rn.relu.satfinite "
     "f2bf16.rn.satfinite f2bf16.rz.relu.satfinite f2bf16.rz.satfinite f2tf32.rna.satfinite "
     "fma.rm.ftz.sat.f fma.rm.sat.f fma.rn.ftz.sat.f fma.rn.oob fma.rn.sat.f fma.rp.ftz.sat.f "
     "fma.rp.sat.f fma.rz.ftz.sat.f fma.rz.sat.f mapa.shared.cluster move.ptr mul.rn.ftz.sat "
     "mul.rn.sat prmt.b4e prmt.ecl prmt.ecr prmt.f4e prmt.rc16 prmt.rc8 "
     "read.ptx.sreg.aggr_smem_size read.ptx.sreg.dynamic_smem_size "
     "read.ptx.sreg.globaltimer.lo read.ptx.sreg.pm4 read.ptx.sreg.reserved_smem_offset_0 "
     "read.ptx.sreg.reserved_smem_offset_1 read.ptx.sreg.reserved_smem_offset_begin "
     "read.ptx.sreg.reserved_smem_offset_cap read.ptx.sreg.reserved_smem_offset_end "
     "read.ptx.sreg.total_smem_size redux.sync.fmax redux.sync.fmin"},
    {"r600.", 7,
     "group.barrier read"},
    {"wasm.", 7,
     "memory"},
    {"wasm.", 9,
     "memory.init"},
    {"wasm.", 15,
     "memory.atomic"},
    {"x86.", 7,
     "aesni avx avx2 avx512 avx512.mask.compress.b avx512.mask.compress.d "
     "avx512.mask.compress.pd avx512.mask.compress.ps avx512.mask.compress.q "
     "avx512.mask.compress.w avx512.mask.expand.b avx512.mask.expand.d avx512.mask.expand.pd "
     "avx512.mask.expand.ps avx512.mask.expand.q avx512.mask.expand.w bmi cldemote clflushopt "
     "clrssbsy clwb clzero directstore32 directstore64 flags fxrstor fxrstor64 fxsave fxsave64 "
     "incsspd incsspq int invpcid llwpcb lwpins32 lwpins64 lwpval32 lwpval64 monitorx "
     "movdir64b mwaitx pclmulqdq ptwrite32 ptwrite64 rdfsbase rdgsbase rdpid rdpkru rdpmc "
     "rdrand rdseed rdsspd rdsspq rdtsc rstorssp saveprevssp seh setssbsy sha1msg1 sha1msg2 "
     "sha1nexte sha1rnds4 sha256msg1 sha256msg2 sha256rnds2 slwpcb sse sse2 sse3 sse41 sse42 "
     "sse4a ssse3.phadd.d.128 ssse3.phadd.sw.128 ssse3.phadd.w.128 ssse3.phsub.d.128 "
     "ssse3.phsub.sw.128 ssse3.phsub.w.128 ssse3.pmadd.ub.sw.128 ssse3.pmul.hr.sw.128 "
     "ssse3.pshuf.b.128 ssse3.psign.b.128 ssse3.psign.d.128 ssse3.psign.w.128 umonitor umwait "
     "vcvtph2ps vcvtps2ph vgf2p8affineinvqb vgf2p8affineqb vgf2p8mulb wbinvd wbnoinvd wrfsbase "
     "wrgsbase wrpkru wrssd wrssq wrussd wrussq xabort xbegin xend xgetbv xop xrstor xrstor64 "
     "xrstors xrstors64 xsave xsave64 xsavec xsavec64 xsaveopt xsaveopt64 xsaves xsaves64 "
     "xsetbv xtest"},
    {"x86.", 8,
     "addcarry.32 addcarry.64 avx512.kadd avx512.ktestc avx512.ktestz avx512.mask.gather "
     "avx512.mask.gather3div2 avx512.mask.gather3div4 avx512.mask.gather3div8 "
     "avx512.mask.gather3siv2 avx512.mask.gather3siv4 avx512.mask.gather3siv8 "
     "avx512.mask.scatter avx512.mask.scatterdiv2 avx512.mask.scatterdiv4 "
     "avx512.mask.scatterdiv8 avx512.mask.scattersiv2 avx512.mask.scattersiv4 "
     "avx512.mask.scattersiv8 avx512.pmultishift.qb avx512.vpshufbitqmb rdtscp subborrow.32 "
     "subborrow.64"},
    {"x86.", 9,
     "avx2.pavg avx512.conflict avx512.pavg avx512.vp2intersect enqcmd enqcmds sse2.pavg"},
    {"x86.", 11,
     "fma.vfmaddsub ldtilecfg serialize sttilecfg xresldtrk xsusldtrk"},
    {"x86.", 12,
     "aesdec128kl aesdec256kl aesdecwide128kl aesdecwide256kl aesenc128kl aesenc256kl "
     "aesencwide128kl aesencwide256kl avx512.mask.cmp.pd avx512.mask.cmp.ps clui encodekey128 "
     "encodekey256 loadiwkey senduipi stui"},
    {"x86.", 13,
     "ldtilecfg.internal"},
    {"x86.", 14,
     "avx512fp16"},
    {"x86.", 15,
     "rdpru"},
    {"x86.", 16,
     "aadd32 aadd64 aand32 aand64 aor32 aor64 avx512bf16 axor32 axor64 cmpccxadd32 cmpccxadd64 "
     "vbcstnebf162ps128 vbcstnebf162ps256 vbcstnesh2ps128 vbcstnesh2ps256 vcvtneebf162ps128 "
     "vcvtneebf162ps256 vcvtneeph2ps128 vcvtneeph2ps256 vcvtneobf162ps128 vcvtneobf162ps256 "
     "vcvtneoph2ps128 vcvtneoph2ps256 vcvtneps2bf16128 vcvtneps2bf16256"},
    {"x86.", 17,
     "vsha512msg1 vsha512msg2 vsha512rnds2 vsm3msg1 vsm3msg2 vsm3rnds2 vsm4key4128 vsm4key4256 "
     "vsm4rnds4128 vsm4rnds4256"},
    {"x86.", 18,
     "urdmsr uwrmsr"},
    {"x86.", kUnvouched,
     "avx2.padds avx2.paddus avx2.psubs avx2.psubus avx2.vpdpbssd avx2.vpdpbssds avx2.vpdpbsud "
     "avx2.vpdpbsuds avx2.vpdpbuud avx2.vpdpbuuds avx2.vpdpwsud avx2.vpdpwsuds avx2.vpdpwusd "
     "avx2.vpdpwusds avx2.vpdpwuud avx2.vpdpwuuds avx512.mask.compress avx512.mask.expand "
     "avx512.mask.padds avx512.mask.paddus avx512.mask.pmultishift.qb avx512.mask.psubs "
     "avx512.mask.psubus avx512.mask.vpshldv avx512.mask.vpshrdv avx512.mask.vpshufbitqmb "
     "avx512.maskz.vpshldv avx512.maskz.vpshrdv avx512.prol avx512.prolv avx512.pror "
     "avx512.prorv avx512.sitofp.round avx512.uitofp.round avx512.vbmacor avx512.vbmacxor "
     "avx512.vpdpbusd avx512.vpdpbusds avx512.vpdpwssd avx512.vpdpwssds avx512.vpshld "
     "avx512.vpshrd seh.recoverfp sse.cvtpd2pi sse.cvtpi2pd sse.cvtpi2ps sse.cvtps2pi "
     "sse.cvttpd2pi sse.cvttps2pi sse.pshuf.w sse2.padds sse2.paddus sse2.psubs sse2.psubus "
     "xop.vprotb xop.vprotbi xop.vprotd xop.vprotdi xop.vprotq xop.vprotqi xop.vprotw "
     "xop.vprotwi"},
};
// clang-format on

}  // namespace

std::optional<LlvmVersion> VouchedSince(std::string_view name) {
  name.remove_prefix(name.find('.') + 1);
  size_t longest = 0;
  int since = kUnvouched;
  for (const VouchedIntrinsics& row : kVouchedIntrinsics) {
    if (!name.starts_with(row.family)) continue;
    const std::string_view rest = name.substr(row.family.size());
    for (std::string_view words = row.words; !words.empty();) {
      const std::string_view word = words.substr(0, words.find(' '));
      words.remove_prefix(std::min(word.size() + 1, words.size()));
      const bool matches =
          word.ends_with('!') ? rest == word.substr(0, word.size() - 1) : HasStem(rest, word);
      if (matches && word.size() > longest) {
        longest = word.size();
        since = row.since;
      }
    }
  }
  return since == kUnvouched ? std::nullopt : std::optional(Llvm(since));
}

}  // namespace cfgkit::convert

//! The instruction sets that the fast path is compiled for.
//!
//! Plain SSE2 is not among them. It has no byte shuffle, so each one would become sixteen moves,
//! and compiling that is slow. A processor without SSE4.2 takes the general path.

use fearless_simd::Level;

/// Whether there is a fast path for `level`.
pub(super) fn is_compiled(level: Level) -> bool {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    return level.as_sse4_2().is_some();
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    return !level.is_fallback();
}

/// Evaluates `$body` with the token of a level that [`is_compiled`].
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
macro_rules! dispatch {
    ($level:expr, $simd:ident => $body:expr) => {
        dispatch!($level, $simd => $body; as_avx512, as_avx2, as_sse4_2)
    };
    ($level:expr, $simd:ident => $body:expr; $($token:ident),*) => {
        $(if let Some($simd) = $level.$token() {
            fearless_simd::Simd::vectorize($simd, #[inline(always)] || $body)
        } else)* {
            Default::default()
        }
    };
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
pub(super) use dispatch;
#[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
pub(super) use fearless_simd::dispatch;

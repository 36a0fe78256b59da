//! Sets each value to `e^(value − offset)`, as `2ᵏ eʳ` with `|r| ≤ ½ ln 2`, where seven Taylor terms
//! are right to f32 precision. No value may exceed the offset by much, so this skips the special
//! cases that make `wide`'s version cost more than a kernel's matrix product does.

use bytemuck::cast;
use std::f32::consts::{LN_2, LOG2_E};
use std::hint::black_box;
use wide::{f32x4, i32x4};

/// Exponents are cut off here, since smaller results are denormal and slow.
const LOWEST: f32 = -60.0;
/// Adding this rounds to an integer and leaves it in the low bits.
const ROUNDER: f32 = 12_582_912.0;

const fn term(factorial: f32) -> f32x4 {
    f32x4::splat(1.0 / factorial)
}

static TERMS: [[f32x4; 2]; 3] = [[term(120.0), term(24.0)], [term(6.0), term(2.0)], [term(1.0); 2]];

/// The number of `values` is a multiple of 16.
#[inline(never)]
pub fn exponentiate(values: &mut [f32], offset: f32) {
    // V8 builds a constant vector anew in each turn of a loop, but keeps an unknown one in a register.
    let [offset, lowest, rounder, log2_e, ln_2, highest_term] =
        black_box([offset, LOWEST, ROUNDER, LOG2_E, LN_2, 1.0 / 720.0].map(f32x4::splat));
    // As a loop, the series advances four vectors in turn. Unrolled, each would wait for itself.
    let terms = black_box(&TERMS[..]);
    for values in values.as_chunks_mut::<16>().0 {
        let (mut rounded, mut rests): ([f32x4; 4], _) = (cast(*values), [f32x4::ZERO; 4]);
        for (rounded, rest) in rounded.iter_mut().zip(&mut rests) {
            let x = (*rounded - offset).fast_max(lowest);
            *rounded = x * log2_e + rounder;
            *rest = x - (*rounded - rounder) * ln_2;
        }
        let mut series = [highest_term; 4];
        for &[term, next] in terms {
            for (series, rest) in series.iter_mut().zip(rests) {
                *series = (*series * rest + term) * rest + next;
            }
        }
        let mut scaled: [i32x4; 4] = cast(series);
        for (scaled, rounded) in scaled.iter_mut().zip(rounded) {
            *scaled += cast::<_, i32x4>(rounded) << 23;
        }
        *values = cast(scaled);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_errs_by_little_more_than_its_argument_is_rounded() {
        for x in (0..=60_000).map(|step| step as f32 / -1000.0) {
            let mut values = [x; 16];
            exponentiate(&mut values, 0.0);
            let ratio = f64::from(values[15]) / f64::from(x).exp();
            assert!((ratio - 1.0).abs() < 3e-7 + 6e-8 * f64::from(-x), "{x}");
        }
    }
}

//! Reads the commonest cells, a sign, digits and at most one mark, eight bytes at a time.

use crate::cell::MAX_MAGNITUDE;
use std::ops::Range;

/// Bytes that must come before a cell in its text.
pub const PADDING: usize = 16;
const EACH_BYTE: u64 = u64::MAX / 255;
static SIGNS: [f64; 2] = [1.0, -1.0];
static LAST_BYTES: [u64; 9] =
    [0, !0 << 56, !0 << 48, !0 << 40, !0 << 32, !0 << 24, !0 << 16, !0 << 8, !0];
const POWERS: [f64; 16] =
    [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];

/// What [`crate::cell::number`] makes of a cell by each decimal mark: a number, NaN for none, or [`UNSURE`].
pub type Readings = [f64; 2];
/// Stands where only the full reader can tell.
pub const UNSURE: f64 = f64::INFINITY;
/// By the number of digits after a mark, what the cell is if that mark groups thousands.
static AS_GROUPING: [f64; 16] = {
    let mut readings = [f64::NAN; 16];
    readings[3] = UNSURE;
    readings
};

#[inline(always)]
pub fn read(text: &[u8], cell: Range<usize>) -> Readings {
    short(text, cell.clone()).unwrap_or_else(|| [long(&text[cell]), UNSURE])
}

/// Programs write up to 17 digits, and exponents.
#[inline(never)]
fn long(cell: &[u8]) -> f64 {
    fast_float2::parse(cell)
        .ok()
        .filter(|value: &f64| value.abs() <= MAX_MAGNITUDE)
        .unwrap_or(UNSURE)
}

#[inline(always)]
fn short(text: &[u8], Range { start, end }: Range<usize>) -> Option<Readings> {
    let last: &[u8; 16] = text.get(end.wrapping_sub(16)..end)?.try_into().ok()?;
    let is_negative = *text.get(start)? == b'-';
    let length = (end - start).wrapping_sub(is_negative.into());
    let [high, low] = [0, 1].map(|half| u64::from_le_bytes(last.as_chunks().0[half]));
    // With the place of the one byte that is no digit, from 1 at the end. 0 if there is none.
    let (digits, place) = match length {
        1..=8 => word(low, length)?,
        9..=16 => match (word(high, length - 8)?, word(low, 8)?) {
            ((high, 0), (low, 0)) => (high * 100_000_000 + low, 0),
            ((high, 0), (low, place)) => (high * 10_000_000 + low, place),
            ((high, place), (low, 0)) => (high * 100_000_000 + low, place + 8),
            _ => return None,
        },
        _ => return None,
    };
    // Multiplying keeps the sign of a zero, and takes no branch.
    let digits = digits as f64 * SIGNS[usize::from(is_negative)];
    let Some(decimals) = place.checked_sub(1) else {
        return Some([digits; 2]);
    };
    // Up to 15 digits and a power of ten are both exact, so one division rounds correctly.
    let value = digits / POWERS.get(decimals)?;
    let as_grouping = AS_GROUPING[decimals];
    match last.get(16 - place)? {
        b'.' if decimals > 0 => Some([value, as_grouping]),
        b',' if decimals > 0 => Some([as_grouping, value]),
        _ => None,
    }
}

/// The digits among the last `length` of eight bytes, and the place of the one other byte.
#[inline(always)]
fn word(bytes: u64, length: usize) -> Option<(i64, usize)> {
    let mut digits = (bytes ^ (EACH_BYTE * u64::from(b'0'))) & LAST_BYTES[length];
    let others = (digits.wrapping_add(EACH_BYTE * (128 - 10)) | digits) & (EACH_BYTE * 128);
    let mut place = 0;
    if others != 0 {
        if others & (others - 1) != 0 {
            return None;
        }
        place = others.leading_zeros() as usize / 8 + 1;
        // The digits before the mark move up into its place.
        let (before, after) = ((others >> 7) - 1, (others << 1).wrapping_neg());
        digits = (digits & before) << 8 | digits & after;
    }
    let twos = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff;
    let fours = twos.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_ffff_0000_ffff;
    Some(((fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i64, place))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cell::{Decimal, number};
    use proptest::test_runner::{Config, RngSeed};

    fn read_after(before: &str, text: &str, decimal: Decimal) -> Option<f64> {
        let line = format!("{before}{text},");
        let value = read(line.as_bytes(), before.len()..line.len() - 1)[decimal as usize];
        (value != UNSURE).then_some(value)
    }

    proptest::proptest! {
        #![proptest_config(Config { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]
        #[test]
        fn numbers_round_as_the_standard_library_does(before in "[-.,9é]{16}", text in r"-?[0-9]{0,7}\.?[0-9]{1,7}|[0-9]{16}") {
            let expected = text.parse().ok().map(f64::to_bits);
            assert_eq!(read_after(&before, &text, Decimal::Point).map(f64::to_bits), expected);
            assert_eq!(read_after(&before, &text.replace('.', ","), Decimal::Comma).map(f64::to_bits), expected);
        }

        #[test]
        fn it_never_differs_from_the_full_reader(before in "[-.,9é]{16}", text in "[-.,e °/:0-9]{0,6}|-?[0-9]{0,12}[.,]?[0-9]{0,6}") {
            for decimal in [Decimal::Point, Decimal::Comma] {
                if let Some(value) = read_after(&before, &text, decimal) {
                    assert_eq!(Some(value).filter(|value| !value.is_nan()), number(&text, decimal));
                }
            }
        }
    }
}

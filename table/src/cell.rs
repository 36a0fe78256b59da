//! What one cell's text means.

#[derive(Debug, Clone, Copy, PartialEq, serde::Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Decimal {
    #[serde(rename = ".")]
    Point,
    #[serde(rename = ",")]
    Comma,
}

/// The largest number that the detectors take. It stands for any larger one, and for `inf`.
pub const MAX_MAGNITUDE: f64 = 1e100;
const MISSING: [&str; 16] = [
    "", "na", "n/a", "n.a.", "nan", "<na>", "null", "none", "nil", "missing", "-", "--", "–", "—",
    "?", ".",
];
const CURRENCIES: [char; 5] = ['$', '€', '£', '¥', '₹'];
pub const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

pub fn is_missing(text: &str) -> bool {
    let spreadsheet_error = text.starts_with('#') && text.ends_with(['!', '?', 'A']);
    spreadsheet_error || MISSING.iter().any(|word| word.eq_ignore_ascii_case(text))
}

pub fn is_number(text: &str) -> bool {
    let is_digits = |part: &[u8]| !part.is_empty() && part.iter().all(u8::is_ascii_digit);
    // The opening of a file is read many times, and most of its cells need no full reading.
    let unsigned = text.strip_prefix('-').unwrap_or(text).as_bytes();
    unsigned.splitn(2, |byte| matches!(byte, b'.' | b',')).all(is_digits)
        || number(text, Decimal::Point).or_else(|| number(text, Decimal::Comma)).is_some()
}

/// Dates and times in any order, such as `2024-01-31`, `31/1/24 09:00` or `Jan 31, 2024`.
pub fn is_date(text: &str) -> bool {
    let parts =
        |keep: fn(char) -> bool| text.split(move |c| !keep(c)).filter(|part| !part.is_empty());
    let numbers = parts(|c| c.is_ascii_digit()).count();
    let is_month = |word: &str| {
        word.get(..3).is_some_and(|start| MONTHS.iter().any(|m| m.eq_ignore_ascii_case(start)))
    };
    let words = || parts(char::is_alphabetic);
    let numeric = text.starts_with(|c: char| c.is_ascii_digit())
        && words().all(|word| word.len() <= 3)
        && (numbers >= 3 || numbers == 2 && text.contains([':', '/']));
    (numeric || numbers >= 1 && words().count() <= 4 && words().take(2).any(is_month))
        && !is_number(text)
}

/// A time or a duration such as `7:30` or `60:15:05`, in hours.
pub fn hours(text: &str) -> Option<f64> {
    let (hours, rest) = text.split_once(':')?;
    let (minutes, seconds) = rest.split_once(':').unwrap_or((rest, "0"));
    let [hours, minutes] = [hours.parse::<u32>().ok()?, minutes.parse().ok()?].map(f64::from);
    let seconds =
        seconds.parse().ok().filter(|seconds| (0.0..60.0).contains(seconds)).unwrap_or(f64::NAN);
    Some(hours + minutes / 60.0 + seconds / 3600.0)
        .filter(|total| minutes < 60.0 && !total.is_nan())
}

/// The cell's value if `decimal` is the decimal mark and the other mark groups thousands.
pub fn number(text: &str, decimal: Decimal) -> Option<f64> {
    let plain =
        (decimal == Decimal::Point || !text.contains('.')).then(|| fast_float2::parse(text).ok());
    let formatted = || (!is_plainly_text(text)).then(|| formatted(text, decimal))?;
    let value: f64 = plain.flatten().or_else(formatted)?;
    (!value.is_nan()).then(|| value.clamp(-MAX_MAGNITUDE, MAX_MAGNITUDE))
}

/// A quick way to rule out most cells that hold no number. Only infinity begins with a letter.
fn is_plainly_text(text: &str) -> bool {
    let is_joint = |&[a, b, c]: &[u8; 3]| {
        a.is_ascii_digit() && matches!(b, b'-' | b'/' | b':') && c.is_ascii_digit()
    };
    text.is_empty()
        || text.starts_with(|c: char| c.is_ascii_alphabetic() && !c.eq_ignore_ascii_case(&'i'))
        || text.as_bytes().array_windows().any(is_joint)
        || text.bytes().any(|byte| matches!(byte, b';' | b'|'))
}

/// Reads currency signs, percentages, accountants' minus signs and digit groups.
fn formatted(text: &str, decimal: Decimal) -> Option<f64> {
    fn bare(text: &str) -> &str {
        text.trim_matches(|c: char| {
            c.is_whitespace() || CURRENCIES.contains(&c) || "%+'".contains(c)
        })
    }
    // East Asian keyboards type full-width twins of the ASCII characters.
    let is_wide = |c: char| ('！'..='～').contains(&c);
    if text.contains(is_wide) {
        let narrow = |c| if is_wide(c) { char::from((c as u32 - 0xfee0) as u8) } else { c };
        return number(&text.chars().map(narrow).collect::<String>(), decimal);
    }
    // Exports write ="007" to keep a spreadsheet from dropping the zeros.
    if let Some(inner) = text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')) {
        return (!inner.contains('"')).then(|| number(inner, decimal))?;
    }
    // Accountants write zero as a dash beside the currency.
    if text.contains(CURRENCIES) && ["-", "–"].contains(&bare(text)) {
        return Some(0.0);
    }
    let text = bare(text);
    let negated = (text.strip_prefix(['-', '−', '–']).or_else(|| text.strip_suffix('-')))
        .or_else(|| text.strip_prefix('(')?.strip_suffix(')'));
    let text = bare(negated.unwrap_or(text));
    if ["∞", "inf", "infinity"].iter().any(|word| word.eq_ignore_ascii_case(text)) {
        return Some(if negated.is_some() { f64::NEG_INFINITY } else { f64::INFINITY });
    }
    let (mark, other) = match decimal {
        Decimal::Point => ('.', ','),
        Decimal::Comma => (',', '.'),
    };
    let (whole, fraction) = text.split_once(mark).unwrap_or((text, ""));
    let mut groups =
        whole.split([other, ' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’']).peekable();
    let mut digits = String::with_capacity(text.len() + 1);
    while let Some(group) = groups.next() {
        let fits = match (digits.is_empty(), groups.peek().is_some()) {
            (true, false) => true,
            (true, true) => (1..=3).contains(&group.len()) && !group.starts_with('0'),
            // Indian numbers have inner groups of two.
            (false, true) => (2..=3).contains(&group.len()),
            (false, false) => group.len() == 3,
        };
        if !fits || !group.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        digits.push_str(group);
    }
    digits.extend([".", fraction]);
    let value: f64 = digits.parse().ok()?;
    Some(if negated.is_some() { -value } else { value })
}

#[cfg(test)]
mod tests {
    use super::{Decimal::*, *};
    use proptest::test_runner::{Config, RngSeed};

    #[test]
    fn numbers_read_as_people_write_them() {
        for (text, point, comma) in [
            ("1.5", Some(1.5), None),
            ("-1,5e3", None, Some(-1500.0)),
            ("1,234", Some(1234.0), Some(1.234)),
            ("0,234", None, Some(0.234)),
            ("1.234.567,5 €", None, Some(1_234_567.5)),
            ("($1,200.50)", Some(-1200.5), None),
            ("12,34,567", Some(1_234_567.0), None),
            ("−1\u{202f}200", Some(-1200.0), Some(-1200.0)),
            ("１７．２", Some(17.2), None),
            ("$ -", Some(0.0), Some(0.0)),
            ("=\"007\"", Some(7.0), Some(7.0)),
            ("01.02.2024", None, None),
            ("inf", Some(1e100), Some(1e100)),
            ("−∞", Some(-1e100), Some(-1e100)),
            ("1e999", Some(1e100), Some(1e100)),
            ("NaN", None, None),
            ("%", None, None),
        ] {
            assert_eq!((number(text, Point), number(text, Comma)), (point, comma), "{text}");
        }
    }

    proptest::proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]
        #[test]
        fn plain_numbers_round_as_the_standard_library_does(text in r"-?[0-9]{0,9}\.?[0-9]{1,9}") {
            let expected = text.parse().ok().map(f64::to_bits);
            assert_eq!(number(&text, Point).map(f64::to_bits), expected);
            assert_eq!(number(&text.replace('.', ","), Comma).map(f64::to_bits), expected);
        }
    }

    #[test]
    fn dates_are_told_from_numbers_and_codes() {
        assert!(
            ["2024-01-31", "31.1.24", "9:05", "Jan 31, 2024", "31-JAN-24"].into_iter().all(is_date)
        );
        assert!(!["1.234.567", "N1A2", "March", "12 apples"].into_iter().any(is_date));
    }
}

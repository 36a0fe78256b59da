//! What kind of thing a column holds, and so whether it is used by default.

use crate::cell::{is_date, is_missing};
use serde::Serialize;

/// Whole numbers under these names label things, however they are spread.
const CODE_WORDS: [&str; 9] =
    ["id", "uuid", "sku", "key", "code", "zip", "zipcode", "postcode", "phone"];
/// These also name measurements, so the values must look like labels too.
const COUNTER_WORDS: [&str; 9] =
    ["number", "no", "nr", "num", "index", "idx", "row", "record", "serial"];
const DATE_WORDS: [&str; 4] = ["date", "datum", "datetime", "timestamp"];
/// These also name durations, so the values must be in order too.
const TIME_WORDS: [&str; 3] = ["time", "day", "when"];

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Number,
    Text,
    Date,
    Identifier,
    Empty,
    Constant,
    /// Cells beyond the end of the header.
    Extra,
    /// Scores that Misfit added in an export.
    Result,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Column {
    pub name: String,
    /// Only numbers are used by default.
    pub kind: Kind,
    /// How many of its cells hold a number.
    pub numbers: usize,
}

/// The lower-case words of a name, split at punctuation and at `camelCase` humps.
pub fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut after_lower) = (String::new(), false);
    for letter in name.chars() {
        if after_lower && letter.is_uppercase() {
            spaced.push(' ');
        }
        after_lower = letter.is_lowercase();
        spaced.push(letter.to_ascii_lowercase());
    }
    let words = spaced.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

/// `numbers` are the cells that hold one. `leads` says that this is the first of several columns.
pub fn classify<'a>(
    name: &str,
    cells: impl Iterator<Item = &'a str> + Clone,
    numbers: &[f64],
    rows: usize,
    leads: bool,
) -> Kind {
    let present = || cells.clone().filter(|cell| !is_missing(cell));
    let filled = if numbers.len() == rows { rows } else { present().count() };
    let words = words(name);
    let named = |list: &[&str]| words.last().is_some_and(|word| list.contains(&word.as_str()));
    let begins = |list: &[&str]| words.first().is_some_and(|word| list.contains(&word.as_str()));
    // "Account No" numbers things, but "Sensor NO" measures a gas.
    let is_numbering =
        name.ends_with('#') || words.len() > 1 && named(&["no", "nr"]) && !name.ends_with("NO");
    let coded = named(&CODE_WORDS) || begins(&["id"]) || is_numbering;
    if filled == 0 {
        return Kind::Empty;
    }
    if 3 * numbers.len() < 2 * filled {
        let dated = 2 * present().take(100).filter(|cell| is_date(cell)).count() > filled.min(100);
        return if dated {
            Kind::Date
        } else if coded {
            Kind::Identifier
        } else {
            Kind::Text
        };
    }
    if rows > 1 && numbers.iter().all(|&value| value == numbers[0]) {
        return Kind::Constant;
    }

    // Spreadsheets count days from 1900.
    let serial = numbers.iter().all(|day| (20_000.0..80_000.0).contains(day))
        && (begins(&DATE_WORDS) || named(&TIME_WORDS) && numbers.is_sorted());
    if serial
        || named(&DATE_WORDS) && numbers[0] > 10_000.0
        || numbers.iter().all(|&value| is_packed_date(value))
    {
        return Kind::Date;
    }
    let steps = || numbers.windows(2).filter(|pair| pair[1] - pair[0] == 1.0).count();
    let counter = leads && (rows >= 20 || words.is_empty()) && steps() + 1 == numbers.len();
    let numbered = named(&COUNTER_WORDS)
        && (2 * steps() >= numbers.len() || words.len() == 1 && numbers.is_sorted());
    let are_whole = || numbers.iter().all(|value| value.fract() == 0.0);
    if (coded || counter || numbered) && are_whole() { Kind::Identifier } else { Kind::Number }
}

/// The columns that an export added: a run that starts with `misfit_line` or `consensus_score`.
pub fn results_among(columns: &[Column]) -> Vec<usize> {
    let is_first =
        |column: &Column| ["misfit_line", "consensus_score"].contains(&column.name.as_str());
    let is_result = |&index: &usize| {
        let name = &columns[index].name;
        name.starts_with("misfit_")
            || ["_score", "_flag", "_votes"].iter().any(|end| name.ends_with(end))
    };
    let first = columns.iter().position(is_first).unwrap_or(columns.len());
    (first..columns.len()).take_while(is_result).collect()
}

/// Such as 20240131.
pub fn is_packed_date(value: f64) -> bool {
    let packed = value as u32;
    f64::from(packed) == value
        && (1900..2100).contains(&(packed / 10_000))
        && (1..=12).contains(&(packed / 100 % 100))
        && (1..=31).contains(&(packed % 100))
}

//! Chooses the separator under which most of the file's opening reads as numbers and dates.

use crate::cell::{is_date, is_number};
use crate::error::Error;
use crate::records::Records;
use crate::split::split;

/// Later ones win ties, since commas also occur inside numbers and prose.
const CANDIDATES: [u8; 4] = *b",|;\t";
/// Splits nothing, for files of one column.
pub const NONE: u8 = 0x1f;
pub const SAMPLE: usize = 200;
/// Room for that many lines of the widest table.
const OPENING_BYTES: usize = 4_000_000;
/// A longer line with commas is a row of cells.
const LONGEST_NUMBER: usize = 100;

fn opening(text: &str) -> &str {
    let end = (0..=OPENING_BYTES.min(text.len())).rfind(|&at| text.is_char_boundary(at));
    &text[..end.unwrap_or(0)]
}

/// The text with tabs in place of its runs of spaces, if those are what separate its columns.
pub fn spaces_as_tabs(text: &str) -> Option<String> {
    let lines: Vec<&str> =
        opening(text).lines().map(str::trim).filter(|line| !line.is_empty()).take(SAMPLE).collect();
    let width = words(lines.first()?).count();
    let is_cell = |word: &str| {
        !word.contains(CANDIDATES.map(char::from)) || is_number(word) && !word.ends_with(',')
    };
    let is_even = lines.iter().all(|line| words(line).count() == width && words(line).all(is_cell));
    let body = &lines[1..];
    // Spaces also group digits, as in 1 200.
    let is_table = body.iter().all(|line| words(line).any(is_number))
        && !body.iter().all(|line| is_number(line));
    (width > 1 && is_even && is_table).then(|| {
        text.lines().map(|line| words(line).collect::<Vec<_>>().join("\t") + "\n").collect()
    })
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(' ').filter(|word| !word.is_empty())
}

pub fn choose(text: &str) -> Result<u8, Error> {
    let text = opening(text);
    let mut best = (NONE, (0, 0));
    let mut refusal = None;
    for separator in CANDIDATES {
        let Ok(records) = split(text, separator, SAMPLE).map_err(|error| refusal = Some(error))
        else {
            continue;
        };
        let parted = || (0..records.len()).filter(|&record| records.width(record) > 1);
        // Otherwise the comma of `Feb 13, 2024` would win, by setting the year apart.
        let is_value =
            |cell: &&str| is_number(cell) || !cell.contains([';', '\t', '|']) && is_date(cell);
        let values = parted().flat_map(|record| records.cells(record)).filter(is_value);
        let evidence = (values.map(str::len).sum::<usize>(), parted().count());
        if evidence.1 > 0 && evidence >= best.1 {
            best = (separator, evidence);
        }
    }
    // Too many commas are no fault if another separator splits most of the lines.
    if let Some(error) = refusal
        && 2 * best.1.1 <= split(text, NONE, SAMPLE)?.len()
    {
        return Err(error);
    }
    let single = best.0 == b',' && is_one_column(&split(text, NONE, SAMPLE)?);
    Ok(if single { NONE } else { best.0 })
}

/// Whether each line is one number with commas inside it. A header without a comma shows that, or
/// failing a header, a line without one.
fn is_one_column(lines: &Records) -> bool {
    let line = |record| lines.cell(record, 0);
    let is_one_number =
        |&record: &usize| line(record).len() <= LONGEST_NUMBER && is_number(line(record));
    let Some(first) = (0..lines.len()).find(is_one_number) else {
        return false;
    };
    let mut body = (first..lines.len()).map(line);
    let numbers = body.clone().filter(|line| is_number(line) || !line.contains(',')).count();
    let one_name = match first {
        0 => body.any(|line| !line.contains(',')),
        _ => !line(first - 1).contains(','),
    };
    numbers == lines.len() - first && one_name
}

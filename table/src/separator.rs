//! Chooses the separator under which most of the file's opening reads as numbers.

use crate::cell::is_number;
use crate::error::Error;
use crate::records::Records;

/// Later ones win ties, since commas also occur inside numbers and prose.
const CANDIDATES: [u8; 4] = *b",|;\t";
/// Splits nothing, for files of one column.
pub const NONE: u8 = 0x1f;
pub const SAMPLE: usize = 200;

pub fn choose(text: &str) -> Result<u8, Error> {
    let mut best = (NONE, (0, 0));
    let mut refusal = None;
    for separator in CANDIDATES {
        let Ok(records) =
            Records::split(text, separator, SAMPLE).map_err(|error| refusal = Some(error))
        else {
            continue;
        };
        let split = || (0..records.len()).filter(|&record| records.width(record) > 1);
        let numbers =
            split().flat_map(|record| records.cells(record)).filter(|cell| is_number(cell));
        let evidence = (numbers.map(str::len).sum::<usize>(), split().count());
        if evidence.1 > 0 && evidence >= best.1 {
            best = (separator, evidence);
        }
    }
    // Too many commas are no fault if another separator splits most of the lines.
    if let Some(error) = refusal
        && 2 * best.1.1 <= Records::split(text, NONE, SAMPLE)?.len()
    {
        return Err(error);
    }
    let single = best.0 == b',' && is_one_column(&Records::split(text, NONE, SAMPLE)?);
    Ok(if single { NONE } else { best.0 })
}

/// Whether each line is one number with commas inside it. A header without a comma shows that, or
/// failing a header, a line without one.
fn is_one_column(lines: &Records) -> bool {
    let line = |record| lines.cell(record, 0);
    let Some(first) = (0..lines.len()).find(|&record| is_number(line(record))) else {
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

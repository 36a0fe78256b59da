//! Keeps a cell of a CSV file from running as a formula. An apostrophe before it does that.

use crate::cell::is_number;

const SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// A spreadsheet that expects another separator starts a new cell after any of these.
const SEPARATORS: [char; 6] = [',', ';', '\t', '|', '\r', '\n'];

fn is_formula(text: &str) -> bool {
    let text = text.trim_matches(|c: char| c.is_whitespace() || c == '"');
    let is_plain_number = !text.starts_with(['=', '＝']) && is_number(text);
    text.starts_with(SIGNS) && text.chars().count() > 1 && !is_plain_number
}

/// `None` if the cell is harmless as it is.
pub fn guarded(cell: &str) -> Option<String> {
    if !cell.contains(SIGNS) || !cell.contains('=') && is_number(cell.trim()) {
        return None;
    }
    let mut safe = String::with_capacity(cell.len() + 1);
    for part in cell.split_inclusive(SEPARATORS) {
        // Left whole, the cell may be a formula that none of its parts is, such as `-1,2+A1`.
        let is_first = safe.is_empty();
        if is_first && is_formula(cell) || is_formula(part.trim_end_matches(SEPARATORS)) {
            safe.push('\'');
        }
        safe.push_str(part);
    }
    (safe.len() > cell.len()).then_some(safe)
}

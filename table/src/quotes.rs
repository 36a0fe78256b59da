//! Quotation marks that do not follow the CSV rules.

use crate::cell::is_number;
use memchr::memchr_iter;
use std::borrow::Cow;
use std::io::Cursor;

pub fn reader(text: &str, separator: u8) -> csv::Reader<Cursor<&str>> {
    let mut builder = csv::ReaderBuilder::new();
    // Each seek fills the buffer again.
    builder.buffer_capacity(1024);
    builder.delimiter(separator).has_headers(false).flexible(true).from_reader(Cursor::new(text))
}

/// A quotation mark opens a cell only directly after the separator, so the spaces between go.
pub fn without_spaces_before(text: &str, separator: u8) -> Cow<'_, str> {
    let is_spaced = |mark| text.as_bytes()[..mark].ends_with(&[separator, b' ']);
    if !memchr_iter(b'"', text.as_bytes()).any(is_spaced) {
        return text.into();
    }
    let separator = char::from(separator);
    let parts: Vec<&str> = (text.split('"').enumerate())
        .map(|(index, part)| {
            let is_outside = index % 2 == 0;
            let trimmed = part.trim_end_matches(' ');
            if is_outside && trimmed.ends_with(separator) { trimmed } else { part }
        })
        .collect();
    parts.join("\"").into()
}

/// One line's cells. A mark without a partner on its line is part of the text.
pub fn cells_of_line(line: &str, separator: u8) -> Vec<String> {
    let marks = line.matches('"').count();
    let is_quoted = marks > 0 && marks.is_multiple_of(2);
    match is_quoted.then(|| reader(line, separator).into_records().next()) {
        Some(Some(Ok(record))) => record.iter().map(String::from).collect(),
        _ => line.split(char::from(separator)).map(String::from).collect(),
    }
}

/// Whether a record is really rows of `width` cells, which a stray mark, such as an
/// inch or a ditto, has joined. A cell that truly holds line breaks does not continue as rows.
pub fn joins_rows(record: &str, separator: u8, width: usize) -> bool {
    const JUDGED_LINES: usize = 20;
    let mut lines = record.split(['\r', '\n']).filter(|line| !line.is_empty());
    let begins_whole =
        lines.next().is_some_and(|line| cells_of_line(line, separator).len() == width);
    let is_row = |line| {
        let cells = cells_of_line(line, separator);
        cells.len() == width && cells.iter().any(|cell| is_number(cell.trim()))
    };
    let verdicts: Vec<bool> = lines.take(JUDGED_LINES).map(is_row).collect();
    let rows = verdicts.iter().filter(|&&is_row| is_row).count();
    begins_whole && (verdicts.is_empty() || 2 * rows > verdicts.len())
}

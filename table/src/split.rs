//! Splits text into records. Only those with a quotation mark need the CSV parser.

use crate::error::Error;
use crate::quotes;
use crate::records::{Records, check_limits};
use memchr::memchr3;

/// Far more than the blank cells that a spreadsheet can leave at the end of a line.
const MAX_SEPARATORS_A_LINE: usize = 100_000;
const BREAKS: [char; 2] = ['\r', '\n'];

fn is_break(byte: u8) -> bool {
    byte == b'\r' || byte == b'\n'
}

/// Counts lines that end in LF, CRLF or CR.
struct LineCounter<'a> {
    text: &'a [u8],
    offset: usize,
    line: u32,
}

impl LineCounter<'_> {
    /// `offset` never goes back.
    fn line_at(&mut self, offset: usize) -> u32 {
        let ahead = &self.text[self.offset..];
        let breaks = (0..offset - self.offset).filter(|&at| is_break(ahead[at]));
        self.line += breaks.filter(|&at| !ahead[at..].starts_with(b"\r\n")).count() as u32;
        self.offset = offset;
        self.line
    }
}

/// Reads at most `limit` records.
pub fn split(text: &str, separator: u8, limit: usize) -> Result<Records, Error> {
    check_line_widths(text, separator, limit)?;
    let mut reader = quotes::reader(text, separator);
    let mut record = csv::StringRecord::new();
    let mut records = Records::new();
    if limit == usize::MAX {
        records.reserve(text.len() + 1);
    }
    let mut counter = LineCounter { text: text.as_bytes(), offset: 0, line: 1 };
    let (mut start, mut usual_width) = (0, 0);
    while records.len() < limit && start < text.len() {
        let rest = &text[start..];
        let stop = memchr3(b'\r', b'\n', b'"', rest.as_bytes()).unwrap_or(rest.len());
        if !rest[stop..].starts_with('"') {
            if let Some(width) = records.push_line(&rest[..stop], separator)? {
                records.lines.push(counter.line_at(start));
                // The line holds no break to count.
                (usual_width, counter.offset) = (width, start + stop);
            }
            start += stop + 1;
            continue;
        }

        let mut position = csv::Position::new();
        position.set_byte(start as u64);
        reader
            .seek(position)
            .and_then(|()| reader.read_record(&mut record))
            .or(Err(Error::Binary))?;
        let raw = text.get(start..reader.position().byte() as usize).ok_or(Error::Binary)?;
        let has_breaks = record.as_slice().bytes().any(is_break);
        let is_suspect = has_breaks || record.len() < usual_width;
        if is_suspect && quotes::joins_rows(raw, separator, usual_width) {
            let mut at = start;
            for line in raw.split_inclusive(BREAKS).take(limit) {
                let cells = quotes::cells_of_line(line.trim_end_matches(BREAKS), separator);
                if records.push(cells.iter().map(String::as_str))? {
                    records.lines.push(counter.line_at(at));
                }
                at += line.len();
            }
        } else if records.push(record.iter())? {
            records.lines.push(counter.line_at(start));
            records.joined.extend(has_breaks.then_some(records.len() - 1));
            usual_width = record.len();
            if !has_breaks {
                counter.offset = start + raw.trim_end_matches(BREAKS).len();
            }
        }
        start += raw.len();
    }
    Ok(records)
}

/// A line is held whole before its cells can be counted, so a vast one is refused first.
fn check_line_widths(text: &str, separator: u8, limit: usize) -> Result<(), Error> {
    if text
        .as_bytes()
        .as_chunks::<{ MAX_SEPARATORS_A_LINE / 2 }>()
        .0
        .iter()
        .all(|part| part.iter().copied().any(is_break))
    {
        return Ok(());
    }
    let lines = text.as_bytes().split(|&byte| is_break(byte)).filter(|line| !line.is_empty());
    let separators = |line: &[u8]| line.iter().filter(|&&byte| byte == separator).count();
    let long = lines.take(limit).filter(|line| line.len() > MAX_SEPARATORS_A_LINE);
    let widest = long.map(separators).find(|&count| count > MAX_SEPARATORS_A_LINE);
    check_limits(0, widest.unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::test_runner::{Config, RngSeed};

    proptest::proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]
        #[test]
        fn records_are_those_of_the_csv_crate(text in r#"((,?[1aé ]{0,30}|,"[a,]{1,3}",){0,9}(\n|\r\n|\r)){0,9}"#) {
            let expected = quotes::reader(&text, b',').into_records().map(|record| {
                let mut cells = Vec::from_iter(record.unwrap().iter().map(|cell| cell.trim().to_owned()));
                while cells.pop_if(|cell| cell.is_empty()).is_some() {}
                cells
            });
            let records = split(&text, b',', usize::MAX).unwrap();
            let found = (0..records.len()).map(|record| Vec::from_iter(records.cells(record).map(String::from)));
            assert_eq!(Vec::from_iter(found), Vec::from_iter(expected.filter(|cells| !cells.is_empty())));
        }
    }
}

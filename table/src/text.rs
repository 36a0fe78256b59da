//! From the bytes of a CSV or TSV file to its records.

use crate::error::Error;
use crate::records::Records;
use crate::split::split;
use crate::{quotes, separator};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::UTF_8;
use memchr::{memchr, memchr2};
use std::borrow::Cow;

fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if let Some(Cow::Borrowed(text)) =
        UTF_8.decode_without_bom_handling_and_without_replacement(bytes)
    {
        return text.strip_prefix('\u{feff}').unwrap_or(text).into();
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The detector is slow, and plain ASCII lines tell it nothing.
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    for line in lines.filter(|line| !line.is_ascii()).take(500) {
        detector.feed(line, false);
    }
    // A Western domain makes Windows-1252 the guess where a few accents are all there is to go on.
    detector.guess(Some(b"fr"), Utf8Detection::Allow).decode(bytes).0
}

/// Also gives the separator.
pub fn records(bytes: &[u8]) -> Result<(Records, u8), Error> {
    let text = decode(bytes);
    let text = text.trim_end_matches(['\0', '\u{1a}']);
    // Many files have neither, which one pass shows.
    let unusual = &text.as_bytes()[memchr2(0, b'"', text.as_bytes()).unwrap_or(text.len())..];
    if memchr(0, unusual).is_some() {
        return Err(Error::Binary);
    }
    let tabbed = separator::spaces_as_tabs(text);
    let text = tabbed.as_deref().unwrap_or(text);
    let separator = separator::choose(text)?;
    let tidied = if unusual.is_empty() {
        text.into()
    } else {
        quotes::without_spaces_before(text, separator)
    };
    let records = split(&tidied, separator, usize::MAX)?;
    let last = records.len().checked_sub(1).ok_or(Error::Empty)?;
    let runs_on = records.cells(last).last().is_some_and(|cell| cell.contains('\n'));
    if runs_on && text.matches('"').count() % 2 == 1 {
        return Err(Error::OpenQuote { line: records.lines[last] });
    }
    Ok((records, separator))
}

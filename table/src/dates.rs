//! A column of dates, in any common spelling, as points in time.

use crate::cell::MONTHS;
use crate::column::is_packed_date;
use crate::table::Table;
use chrono::{NaiveDate, NaiveTime};

const DAY_MS: f64 = 86_400_000.0;
/// The day that a spreadsheet numbers 1 January 1970.
const SERIAL_1970: f64 = 25_569.0;

fn midnight(year: u32, month: u32, day: u32) -> Option<f64> {
    let year = match year {
        0..70 => 2000 + year,
        70..100 => 1900 + year,
        _ => year,
    };
    let date = NaiveDate::from_ymd_opt(year.try_into().ok()?, month, day)?;
    Some(date.and_time(NaiveTime::MIN).and_utc().timestamp_millis() as f64)
}

/// Packed digits, a spreadsheet's days, or Unix seconds or milliseconds.
fn of_number(value: f64) -> Option<f64> {
    let packed = value as u32;
    match value {
        _ if is_packed_date(value) => midnight(packed / 10_000, packed / 100 % 100, packed % 100),
        0.0..1e6 => Some((value - SERIAL_1970) * DAY_MS),
        1e6..1e11 => Some(value * 1000.0),
        1e11..1e14 => Some(value),
        _ => None,
    }
}

fn numbers_in(text: &str) -> Vec<u32> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

/// Time zones are ignored. A time with no date is on 1 January 1970.
fn of_text(text: &str, day_first: bool) -> Option<f64> {
    let text = text.to_ascii_lowercase();
    let before_colon = &text[..text.find(':').unwrap_or(text.len())];
    let has_clock = before_colon.len() < text.len();
    let date =
        if has_clock { before_colon.trim_end_matches(|c: char| c.is_ascii_digit()) } else { &text };
    let clock = &text[date.len()..];
    let clock_end = clock.find(|c: char| !c.is_ascii_digit() && c != ':').unwrap_or(clock.len());
    let [mut hour, minute, second] = [0, 1, 2]
        .map(|part| numbers_in(&clock[..clock_end]).get(part).map_or(0.0, |&n| f64::from(n)));
    if clock.ends_with("am") || clock.ends_with("pm") {
        hour = hour % 12.0 + if clock.ends_with("pm") { 12.0 } else { 0.0 };
    }
    let month = MONTHS.iter().position(|month| date.contains(month)).map(|place| place as u32 + 1);
    let day = match (month, &numbers_in(date)[..]) {
        (None, []) if has_clock => 0.0,
        (None, &[year @ (100..), month, day]) => midnight(year, month, day)?,
        (None, &[day, month, year]) if day_first => midnight(year, month, day)?,
        (None, &[month, day, year]) => midnight(year, month, day)?,
        (None, &[year @ (100..), month] | &[month, year @ (100..)]) => midnight(year, month, 1)?,
        (Some(month), &[year @ (100..), day] | &[day, year]) => midnight(year, month, day)?,
        (Some(month), &[year]) => midnight(year, month, 1)?,
        _ => return None,
    };
    Some(day + 1000.0 * ((hour * 60.0 + minute) * 60.0 + second))
}

/// How many are not dates, then the longest gap as a share of the whole span.
fn unevenness(times: &[f64]) -> (usize, f64) {
    let mut known: Vec<f64> = times.iter().copied().filter(|time| !time.is_nan()).collect();
    known.sort_unstable_by(f64::total_cmp);
    let gaps = || known.windows(2).map(|pair| pair[1] - pair[0]);
    (times.len() - known.len(), gaps().fold(0.0, f64::max) / gaps().sum::<f64>())
}

impl Table {
    /// Milliseconds since 1970, or NaN. Of day first and month first, the order is the one that
    /// makes more cells dates, and then the one that spaces them more evenly.
    pub fn times(&self, column: usize) -> Vec<f64> {
        let [day_first, month_first] = [true, false].map(|day_first| {
            let time = |row: usize| match self.values[column][row] {
                value if value.is_nan() || self.cell(row, column).contains(':') => {
                    of_text(self.cell(row, column), day_first)
                }
                value => of_number(value),
            };
            (0..self.rows()).map(|row| time(row).unwrap_or(f64::NAN)).collect::<Vec<_>>()
        });
        if unevenness(&month_first) < unevenness(&day_first) { month_first } else { day_first }
    }
}

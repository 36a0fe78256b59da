//! Reads a column as labels: which rows are known to be anomalies.

use crate::cell::is_missing;
use crate::column::{Kind, words};
use crate::table::Table;
use serde::Serialize;

/// Under such a name, yes means an anomaly.
const ANOMALY_NAMES: [&str; 6] =
    ["anomaly", "anomalous", "anomalies", "outlier", "fraud", "fraudulent"];
/// These say nothing of which value is which.
const LABEL_NAMES: [&str; 3] = ["label", "class", "target"];
/// Words that may stand beside either kind, as in `is_fraud`.
const FILLERS: [&str; 7] = ["is", "true", "known", "flag", "flagged", "y", "gt"];
const NO: [&str; 4] = ["0", "no", "n", "false"];
const YES: [&str; 6] = ["1", "-1", "yes", "y", "true", "x"];
const NORMAL: [&str; 6] = ["normal", "ok", "good", "inlier", "legit", "benign"];

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Labels {
    /// 1 for an anomaly, 0 for a normal row, −1 where unknown.
    pub values: Vec<i8>,
    /// The text that marks an anomaly, in lower case. It may be blank.
    pub mark: String,
    /// Both texts that could.
    pub marks: [String; 2],
    /// Where only one value occurs, the blank rows count as the other.
    pub counts_blanks: bool,
}

impl Table {
    /// Blank if the cell is missing.
    pub(crate) fn label(&self, row: usize, column: usize) -> String {
        let (cell, value) = (self.cell(row, column), self.values[column][row]);
        match cell {
            _ if !value.is_nan() => value.to_string(),
            _ if is_missing(cell) => String::new(),
            _ => cell.to_lowercase(),
        }
    }

    /// The column's two values, the rarer first. If it has one, the other is blank.
    fn two_labels(&self, column: usize) -> Option<[String; 2]> {
        let mut kinds: Vec<(String, usize)> = Vec::new();
        for label in
            (0..self.rows()).map(|row| self.label(row, column)).filter(|label| !label.is_empty())
        {
            match kinds.iter().position(|(known, _)| *known == label) {
                Some(place) => kinds[place].1 += 1,
                None if kinds.len() == 2 => return None,
                None => kinds.push((label, 1)),
            }
        }
        if let [(_, count)] = kinds[..] {
            kinds.push((String::new(), self.rows() - count));
        }
        kinds.retain(|(_, count)| *count > 0);
        kinds.sort_by_key(|(_, count)| *count);
        kinds.into_iter().map(|(label, _)| label).collect::<Vec<_>>().try_into().ok()
    }

    /// `None` unless the column holds two different values, or one and blanks. Unless `mark` is one
    /// of them, the words say which marks an anomaly, and failing that it is the rarer.
    pub fn labels(&self, column: usize, mark: Option<&str>) -> Option<Labels> {
        let marks = self.two_labels(column)?;
        let asks_if_odd =
            words(&self.columns[column].name).iter().any(|w| ANOMALY_NAMES.contains(&w.as_str()));
        let is_normal = |label: &str| {
            NORMAL.contains(&label) || asks_if_odd && (label.is_empty() || NO.contains(&label))
        };
        let guess = &marks[usize::from(is_normal(&marks[0]) && !is_normal(&marks[1]))];
        let mark = marks.iter().find(|one| Some(one.as_str()) == mark).unwrap_or(guess).clone();
        let counts_blanks = marks.iter().any(String::is_empty);
        let value = |row| match self.label(row, column) {
            label if label.is_empty() && !counts_blanks => -1,
            label => i8::from(label == mark),
        };
        Some(Labels { values: (0..self.rows()).map(value).collect(), mark, marks, counts_blanks })
    }

    /// The last column that is named and filled like labels, and like nothing else.
    pub fn likely_label(&self) -> Option<usize> {
        let is_likely = |&column: &usize| {
            let mut words = words(&self.columns[column].name);
            words.retain(|word| !FILLERS.contains(&word.as_str()));
            let is_in = |list: &[&str], word: &String| list.contains(&word.as_str());
            let is_answer =
                |mark: &String| mark.is_empty() || is_in(&NO, mark) || is_in(&YES, mark);
            let is_named = words.iter().any(|word| is_in(&ANOMALY_NAMES, word))
                || !words.is_empty() && words.iter().all(|word| is_in(&LABEL_NAMES, word));
            is_named
                && self.columns[column].kind != Kind::Result
                && self.two_labels(column).is_some_and(|marks| {
                    marks.iter().all(is_answer)
                        || marks
                            .iter()
                            .any(|mark| is_in(&NORMAL, mark) || is_in(&ANOMALY_NAMES, mark))
                })
        };
        (0..self.columns.len()).rfind(is_likely)
    }
}

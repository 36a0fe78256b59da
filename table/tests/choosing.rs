//! Labels, categories and dates, and overruling each guess.

use misfit_table::{Choices, Error, Note, Table, read, read_with};

fn table(text: &str) -> Table {
    read(text.as_bytes(), None).unwrap()
}

fn column(name: &str, cells: &[&str]) -> Table {
    let rows = cells.iter().enumerate().map(|(row, cell)| format!("{}.5;{cell}\n", row * row));
    table(&format!("x;{name}\n{}", rows.collect::<String>()))
}

#[test]
fn the_header_and_the_rows_can_be_chosen() {
    let text = b"Sales,,\nshop,a,b\nA,1,5\nB,2,7\nC,4,1\nD,3,2\nAll,10,15\n";
    let first = |choices: Choices| {
        read_with(text, &choices).map(|table| (table.columns[1].name.clone(), table.numbers(&[1])))
    };
    let none = Choices::default;
    assert_eq!(first(none()), Ok(("a".into(), vec![1.0, 2.0, 4.0, 3.0])));
    assert_eq!(first(Choices { keep: vec![7], ..none() }).unwrap().1, [1.0, 2.0, 4.0, 3.0, 10.0]);
    assert_eq!(
        first(Choices { header: Some(3), ..none() }),
        Ok(("1".into(), vec![2.0, 4.0, 3.0, 10.0]))
    );
    assert_eq!(first(Choices { header: Some(0), ..none() }).unwrap().0, "column 2");
    assert_eq!(first(Choices { header: Some(9), ..none() }), Err(Error::NoLine { line: 9 }));

    let without = read_with(text, &Choices { leave_out: vec![4], ..none() }).unwrap();
    assert_eq!(without.numbers(&[1]), [1.0, 4.0, 3.0]);
    assert_eq!(without.notes[1], Note::LeftOutLines { lines: vec![4], more: 0 });
    let set_aside: Vec<_> = without.outline().set_aside.into_iter().map(|one| one.text).collect();
    assert_eq!(set_aside, ["Sales", "B · 2 · 7", "All · 10 · 15"]);
}

#[test]
fn the_words_or_else_rarity_say_which_label_is_the_anomaly() {
    for (name, cells, expected) in [
        ("Fraud?", ["", "X", "", "x"], [0, 1, 0, 1]),
        ("Anomaly", ["", "1.0", "0", "1"], [-1, 1, 0, 1]),
        ("Valid", ["1", "1", "0", "1"], [0, 0, 1, 0]),
        ("Passed", ["yes", "No", "yes", "Yes"], [0, 1, 0, 0]),
        ("State", ["worn", "ok", "worn", "worn"], [1, 0, 1, 1]),
        ("Checked", ["ok", "ok", "", "ok"], [0, 0, 1, 0]),
    ] {
        assert_eq!(column(name, &cells).labels(1, None).unwrap().values, expected, "{name}");
    }
    let valid = column("Valid", &["1", "1", "0", "1"]);
    assert_eq!(valid.labels(1, Some("1")).unwrap().values, [1, 1, 0, 1]);
    assert_eq!(valid.labels(0, None), None);
}

#[test]
fn a_measurement_is_not_taken_for_labels() {
    for (name, cells, is_label) in [
        ("is_fraud", ["0", "1", "0"], true),
        ("Class", ["0", "1", "0"], true),
        ("label", ["normal", "attack", "normal"], true),
        ("Target temp", ["20", "22", "20"], false),
        ("Target", ["20", "22", "20"], false),
        ("Target met", ["yes", "no", "yes"], false),
        ("Class", ["Economy", "First", "Economy"], false),
        ("Temperature anomaly", ["0.5", "0.7", "0.5"], false),
    ] {
        assert_eq!(column(name, &cells).likely_label().is_some(), is_label, "{name}");
    }
}

#[test]
fn text_that_repeats_is_a_category_in_any_letter_case() {
    let kinds = column("Kind", &["Tea", "bun", "TEA", "", "Bun", "tea", "tea"]);
    assert_eq!(kinds.categories(), [1]);
    assert_eq!(
        format!("{:?}", kinds.numbers_and_codes(&[], &[1])),
        "[0.0, 1.0, 0.0, NaN, 1.0, 0.0, 0.0]"
    );
    assert_eq!(kinds.commonest(1, 1), [("Tea", 4)]);
    assert_eq!(column("Name", &["Ada", "Bo", "Cy", "Di", "Ed", "Ada"]).categories(), [0; 0]);
}

#[test]
fn every_spelling_of_a_date_gives_the_same_time() {
    // date -ud 2024-02-13 +%s
    let days = [1_707_782_400_000.0, 1_709_337_600_000.0];
    for cells in [
        ["2024-02-13", "2024-03-02"],
        ["13/02/2024", "02/03/2024"],
        ["2/13/24", "3/2/24"],
        ["13.2.2024", "2.3.2024"],
        ["Feb 13, 2024", "March 2, 2024"],
        ["13-FEB-24", "02-MAR-24"],
        ["20240213", "20240302"],
        ["45335", "45353"],
        ["1707782400", "1709337600"],
    ] {
        assert_eq!(column("Date", &cells).times(1), days, "{cells:?}");
    }
    let afternoon = column("Date", &["2024-02-13T13:30:05Z", "13 Feb 2024 1:30:05 pm"]).times(1);
    assert_eq!(afternoon, [days[0] + 48_605_000.0; 2]);
    // Firsts of the month, and not the first days of two Januaries.
    let monthly =
        column("Date", &["11/01/2023", "12/01/2023", "01/01/2024", "02/01/2024"]).times(1);
    assert_eq!(monthly[1] - monthly[0], 30.0 * 86_400_000.0);
}

#[test]
fn a_table_that_cannot_be_ranked_says_why() {
    assert_eq!(table("a,b\n1,2\n").check_rankable(), Err(Error::OneRow));
    assert_eq!(table("a,b\nx,y\nz,w\n").check_rankable(), Err(Error::OnlyText));
}

#[test]
fn a_value_above_blank_rows_stands_for_them_as_a_merged_cell_does() {
    let merged = column("Dept", &["Eng", "", "", "Ops", "", "", ""]);
    assert_eq!((merged.categories(), merged.merged_cell(5, 1)), (vec![1], "Ops"));
    assert_eq!(merged.numbers_and_codes(&[], &[1]), [0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0]);
    assert_eq!(column("Note", &["", "late", "", "", "lost", ""]).merged_cell(2, 1), "");
}

#[test]
fn clocks_are_hours_and_are_used_if_they_must_be_durations() {
    let worked = column("Worked", &["7:30", "60:00:36", "NA"]);
    assert_eq!((worked.used(), &worked.numbers(&[1])[..2]), (vec![0, 1], &[7.5, 60.01][..]));
    let start = column("Start", &["7:30", "09:15"]);
    assert_eq!(
        (start.used(), start.numbers(&[1]), start.times(1)[0]),
        (vec![0], vec![7.5, 9.25], 27e6)
    );
}

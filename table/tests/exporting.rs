//! Exports keep the original cells, and no cell can run as a formula.

use calamine::{Data, Reader, Xlsx};
use misfit_table::{Added, Kind, Table, Values, read};
use std::io::Cursor;

fn results(table: &Table) -> [Added; 2] {
    let lines = (0..table.rows()).map(|row| f64::from(table.line(row)) + 0.5).collect();
    let reasons = vec!["=why".into(); table.rows()];
    [("misfit_line", Values::Numbers(lines)), ("misfit_reason", Values::Texts(reasons))]
        .map(|(name, values)| Added { name: name.into(), values })
}

#[test]
fn a_csv_keeps_the_files_style_and_spaces() {
    let table = read(b"=name;x\n a ;-1,5\nb;2\n", None).unwrap();
    let csv = table.to_csv(&results(&table)[..1]);
    let expected =
        "\u{feff}\"'=name\";\"x\";\"misfit_line\"\n\" a \";\"-1,5\";\"2,5\"\n\"b\";2;\"3,5\"\n";
    assert_eq!((String::from_utf8(csv.bytes).unwrap().as_str(), csv.guarded), (expected, 1));
}

#[test]
fn whatever_could_start_a_formula_is_guarded() {
    for (cell, expected) in [
        ("=1+1", "'=1+1"),
        (" @a", "' @a"),
        ("＝1+1", "'＝1+1"),
        ("－2+3", "'－2+3"),
        ("x;=4+4", "x;'=4+4"),
        ("x, +A1;-B1", "x,' +A1;'-B1"),
        ("-1,2+A1", "'-1,2+A1"),
        ("-1.5", "-1.5"),
        ("-", "-"),
        ("well-known, -3", "well-known, -3"),
        ("a@b.org", "a@b.org"),
    ] {
        let table =
            read(format!("n\tnote\n1\tplain\n5\t{cell}\n3\tplain\n").as_bytes(), None).unwrap();
        let csv = table.to_csv(&[]);
        let record = csv::Reader::from_reader(&csv.bytes[..]).records().nth(1).unwrap().unwrap();
        assert_eq!((&record[1], csv.guarded), (expected, usize::from(cell != expected)));
    }
}

#[test]
fn a_workbook_holds_every_line_in_its_place() {
    let text = "Costs\n\nid;note;cost\n007;=1+1;1,50\n008; b ;2\n010;c;$3\n012;d;4\n;All;10,5\n";
    let table = read(text.as_bytes(), None).unwrap();
    let bytes = table.to_workbook(&results(&table)).unwrap();
    let sheet = Xlsx::new(Cursor::new(&bytes)).unwrap().worksheet_range_at(0).unwrap().unwrap();
    let rows: Vec<&[Data]> = sheet.rows().collect();
    let [text, number] =
        [|cell: &str| Data::String(cell.into()), |cell: &str| Data::Float(cell.parse().unwrap())];
    assert_eq!(rows[0][0], text("Costs"));
    assert_eq!(rows[2], ["id", "note", "cost", "misfit_line", "misfit_reason"].map(text));
    assert_eq!(rows[3], [text("007"), text("=1+1"), number("1.5"), number("4.5"), text("=why")]);
    assert_eq!((&rows[4][1], &rows[5][2]), (&text(" b "), &text("$3")));
    assert_eq!(rows[7][1..4], [text("All"), number("10.5"), Data::Empty]);
}

#[test]
fn reopening_an_export_does_not_score_the_scores() {
    for text in ["a,credit_score\n1,5\n4,2\n2,9\n", "1,5\n4,2\n2,9\n"] {
        let table = read(text.as_bytes(), None).unwrap();
        for bytes in
            [table.to_csv(&results(&table)).bytes, table.to_workbook(&results(&table)).unwrap()]
        {
            let again = read(&bytes, None).unwrap();
            assert_eq!(again.numbers(&again.used()), table.numbers(&[0, 1]));
            assert_eq!(again.to_csv(&[]).bytes, table.to_csv(&[]).bytes);
        }
    }
    let older =
        read(b"a,consensus_score,consensus_votes,lof_flag\n1,0.5,1,0\n4,0.2,2,1\n", None).unwrap();
    assert!(older.columns[1..].iter().all(|column| column.kind == Kind::Result));
}

//! Files as people save them give the numbers of the clean file.

use misfit_table::{Decimal, Error, Kind, Note, StrayCell, Table, Unit, check_size, read};

const CLEAN: &str = "name,größe,cost\nAda,1.5,1200.25\nBo,NA,-3\nCy,2.25,40\nDi,3,7.5\n";

fn table(text: &str) -> Table {
    read(text.as_bytes(), None).unwrap()
}

/// The used names and numbers, as text so that NaN equals itself.
fn content(table: &Table) -> String {
    let names: Vec<&str> =
        table.used().iter().map(|&column| table.columns[column].name.as_str()).collect();
    format!("{names:?} {:?}", table.numbers(&table.used()))
}

#[test]
fn every_way_of_saving_gives_the_same_numbers() {
    let semicolons = CLEAN.replace(',', ";").replace('.', ",");
    let texts = [
        CLEAN.to_string(),
        CLEAN.replace(',', ";"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', " | "),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', ",,\n\n,,,,\n"),
        CLEAN.replace("NA", ""),
        CLEAN.replace("NA", "#N/A"),
        CLEAN.replace("Ada", "\"Ada, the \"\"first\"\"\nof all\""),
        CLEAN.replace("1200.25", "\"$1,200.25\""),
        CLEAN.replace("-3", "(3)"),
        CLEAN.replace("cost\n", "cost\n,(m),($)\n"),
        CLEAN.replace("cost\n", "cost\n-,cm,€/h\n"),
        CLEAN.replace("Bo", "\"Bo").replace("Di", "Di 5\""),
        CLEAN.replace("Ada", "\"").replace("Cy", "\"").replace("Di", "\"").replace(',', "\t"),
        CLEAN.replace("Ada", "\"Ada").replace("Cy", "\"Cy, too\""),
        CLEAN.replace(',', "\t").replace("Ada", &",x".repeat(1001)),
        CLEAN.replace(',', "   "),
        semicolons.replace(';', " "),
        format!("```csv\n{CLEAN}```\n"),
        CLEAN.replace("Cy", "name,größe,cost\nCy"),
        semicolons.replace("1200", "1.200"),
        semicolons.replace("1200", "1\u{a0}200").replace(';', "\t"),
        format!("sep=;\n{semicolons}"),
        format!("Costs, by person\nExported,2024\n\n{CLEAN}"),
        format!("Report for 2024,,\n,,\n{CLEAN}Total,6.75,1244.75\nSource: the accounts office\n"),
        format!("\u{feff}{}", CLEAN.trim_end()),
    ];
    let utf16 = format!("\u{feff}{CLEAN}");
    let encodings: [Vec<u8>; 3] = [
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        utf16.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        CLEAN.chars().map(|letter| letter as u8).collect(),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain(encodings) {
        let expected = r#"["größe", "cost"] [1.5, 1200.25, NaN, -3.0, 2.25, 40.0, 3.0, 7.5]"#;
        assert_eq!(
            content(&read(&bytes, None).unwrap()),
            expected,
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn a_mark_that_is_never_closed_swallows_no_rows() {
    let table = table("a,b\n1,2\n3,\"4\n5,6\n7,9\n");
    assert_eq!(content(&table), r#"["a", "b"] [1.0, 2.0, 3.0, NaN, 5.0, 6.0, 7.0, 9.0]"#);
    let example = Some(StrayCell { value: "\"4".into(), line: 3 });
    assert_eq!(table.notes, [Note::MissingNumbers { column: "b".into(), count: 1, example }]);
}

#[test]
fn a_quoted_cell_may_follow_a_space() {
    let table = table("a, note, b\n1, \"red, \"\"large\"\"\", 2\n5, \"blue\", 3\n");
    assert_eq!(
        (table.numbers(&table.used()), table.cell(0, 1)),
        (vec![1.0, 2.0, 5.0, 3.0], "red, \"large\"")
    );
}

#[test]
fn lines_are_counted_whatever_ends_them() {
    for end in ["\n", "\r\n", "\r"] {
        let table =
            table(&"n,x\n\"two\nlines\",1\n\nb,5\n\"c,2\n\nd\",7\né,4\n".replace('\n', end));
        let lines: Vec<u32> = (0..table.rows()).map(|row| table.line(row)).collect();
        assert_eq!(lines, [2, 5, 6, 8, 9], "{end:?}");
        assert_eq!(table.notes[0], Note::JoinedLines { lines: vec![2], more: 0 });
    }
}

#[test]
fn a_total_is_a_row_that_sums_the_others() {
    let body = "a,3,10.5\nb,8,2.25\nc,5,7\nd,6,9.5\ne,4,1\n";
    let clean = content(&table(&format!("item,n,cost\n{body}")));
    for (above, below, skipped) in [
        ("", "合計,26,30.25\n", vec![7]),
        ("", ",26,30.25\nChecked by,the office\n", vec![7, 8]),
        ("", "All,26,6.05\n", vec![7]),
        ("Everything,26,30.25\n", "", vec![2]),
        ("All,26,30.25\n", "All,26,30.25\n", vec![2, 8]),
    ] {
        let found = table(&format!("item,n,cost\n{above}{body}{below}"));
        assert_eq!(content(&found), clean);
        assert_eq!(found.notes[0], Note::SkippedLines { lines: skipped, more: 0 });
    }
    assert_eq!(table(&format!("item,n,cost\n{body}f,27,30.5\n")).rows(), 6);
    assert_eq!(table("change\n4\n-3\n5\n-2\n4\n").rows(), 5);
}

#[test]
fn subtotals_sum_the_rows_above_them() {
    let text = "item,n,cost\na,3,10.5\nb,8,2.25\nNord,11,12.75\nc,5,7\nSüd,5,7\nd,6,9.5\ne,4,1\nOst,10,10.5\n";
    for (end, skipped) in [("", vec![4, 6, 9]), ("Alle,26,30.25\n", vec![4, 6, 9, 10])] {
        let found = table(&format!("{text}{end}"));
        assert_eq!(found.numbers(&[1]), [3.0, 8.0, 5.0, 6.0, 4.0]);
        assert_eq!(found.notes[0], Note::SkippedLines { lines: skipped, more: 0 });
    }
    assert_eq!(table("n\n1\n1\n2\n1\n2\n3\n7\n1\n").rows(), 8);
}

#[test]
fn a_unit_is_an_affix_that_the_column_shares() {
    for (cells, expected) in [
        (["2 kg", "NA", "3.5kg", "0"], "[2.0, NaN, 3.5, 0.0]"),
        (["20", "35", "1.2k", "40"], "[20.0, 35.0, NaN, 40.0]"),
        (["2,50 kr", "1 200,00 kr", "-3,25 kr", "4,00 kr"], "[2.5, 1200.0, -3.25, 4.0]"),
        (["USD 2.50", "USD 7.00", "USD -1.25", "USD 4.00"], "[2.5, 7.0, -1.25, 4.0]"),
        (["21°C", "-3°C", "5°C", "8°C"], "[21.0, -3.0, 5.0, 8.0]"),
        (["2 kg", "300 g", "5 kg", "40 g"], "[]"),
        (["Bay 2", "Bay 3", "Bay 5", "Bay 4"], "[]"),
        (["2 May", "3 May", "5 May", "4 May"], "[]"),
    ] {
        let found = table(&format!("item;x\n{}", cells.map(|cell| format!("a;{cell}\n")).concat()));
        assert_eq!(format!("{:?}", found.numbers(&found.used())), expected);
    }
}

#[test]
fn headers_are_found_or_known_to_be_absent() {
    for (text, expected) in [
        ("1,5\n2,7\n4,9\n", r#"["column 1", "column 2"] [1.0, 5.0, 2.0, 7.0, 4.0, 9.0]"#),
        ("1,5;2\n3,5;4\n", r#"["column 1", "column 2"] [1.5, 2.0, 3.5, 4.0]"#),
        ("land,2020,2019\nA,1,2\nB,4,3\n", r#"["2020", "2019"] [1.0, 2.0, 4.0, 3.0]"#),
        (
            "A,2020,2019\nB,2011,2015\n",
            r#"["column 2", "column 3"] [2020.0, 2019.0, 2011.0, 2015.0]"#,
        ),
        ("land,Jan-24,Feb-24\nA,1,2\nB,4,3\n", r#"["Jan-24", "Feb-24"] [1.0, 2.0, 4.0, 3.0]"#),
        ("a,b\nAda,5,2\nBo,4,3\n", r#"["a", "b"] [5.0, 2.0, 4.0, 3.0]"#),
        ("| a | b |\n|---|--:|\n| 5 | 2 |\n| 4 | 3 |\n", r#"["a", "b"] [5.0, 2.0, 4.0, 3.0]"#),
        ("Net cost\n1 200\n2 350\n", r#"["Net cost"] [1200.0, 2350.0]"#),
        (
            "Order #,Account No,SKU,Sensor NO\n712,95,40,3\n33,410,17,9\n",
            r#"["Sensor NO"] [3.0, 9.0]"#,
        ),
        ("Ada,1\nBo,5\n", r#"["column 2"] [1.0, 5.0]"#),
        ("NA,1\n2,5\n3,6\n", r#"["column 1", "column 2"] [NaN, 1.0, 2.0, 5.0, 3.0, 6.0]"#),
        (
            "Date sold,Time,Lap time\n45002,45000.5,31000\n45001,45001,30500\n",
            r#"["Lap time"] [31000.0, 30500.0]"#,
        ),
        ("Year to date sales\n45000\n31000\n", r#"["Year to date sales"] [45000.0, 31000.0]"#),
        ("sex,a\nM,NA\nF,1\nM,4\n", r#"["a"] [NaN, 1.0, 4.0]"#),
        ("Prices\nm,s\n1,5\n4,2\n", r#"["m", "s"] [1.0, 5.0, 4.0, 2.0]"#),
        ("Prices\ncost\n1,5\n2,25\n", r#"["cost"] [1.5, 2.25]"#),
        ("land,2019,2020\nA,1,2\nB,4,3\n", r#"["2019", "2020"] [1.0, 2.0, 4.0, 3.0]"#),
        (",0,1\n0,1.5,2\n1,4,3\n", r#"["0", "1"] [1.5, 2.0, 4.0, 3.0]"#),
        ("a,b\n\"1\",5,2\n\"2\",4,3\n", r#"["a", "b"] [5.0, 2.0, 4.0, 3.0]"#),
        (
            "a,b,c\n1,2,3\n4,5\n9\n7,8,6\n",
            r#"["a", "b", "c"] [1.0, 2.0, 3.0, 4.0, 5.0, NaN, 9.0, NaN, NaN, 7.0, 8.0, 6.0]"#,
        ),
        (
            "Station,Oslo\nHeight,94\n\nday,rain\nMon,1\nTue,0\nWed,4\n",
            r#"["rain"] [1.0, 0.0, 4.0]"#,
        ),
    ] {
        assert_eq!(content(&table(text)), expected, "{text}");
    }
}

#[test]
fn columns_are_left_out_for_a_reason() {
    let table = table(
        "userId,When,Day,Note,Blank,Same,Number of pets\n17,3 May 2024,20240503,hi,,4,2\n9,4 May 2024,20240504,ho,NA,4,3\n",
    );
    let kinds: Vec<Kind> = table.columns.iter().map(|column| column.kind).collect();
    assert_eq!(
        kinds,
        [
            Kind::Identifier,
            Kind::Date,
            Kind::Date,
            Kind::Text,
            Kind::Empty,
            Kind::Constant,
            Kind::Number
        ]
    );
    assert_eq!(table.notes[0], Note::LeftOut { column: "userId".into(), kind: Kind::Identifier });
}

#[test]
fn nothing_is_set_aside_silently() {
    let table = table("Title\n\na,b\n1,2\n3,4\n5,6\n7,oops\n9,8,7\n2,1\n4,2\n5,5\n6,9\nTotal,1\n");
    assert_eq!(table.rows(), 9);
    let example = Some(StrayCell { value: "oops".into(), line: 7 });
    assert_eq!(
        table.notes,
        [
            Note::SkippedLines { lines: vec![1, 13], more: 0 },
            Note::LongLines { lines: vec![8], more: 0 },
            Note::MissingNumbers { column: "b".into(), count: 1, example },
            Note::LeftOut { column: "column 3".into(), kind: Kind::Extra },
        ]
    );
}

#[test]
fn notes_read_as_english() {
    let comments = format!("{}a\n1.5\n2.5\n{}", "# note\n".repeat(10), "3.5\n".repeat(20));
    for (text, expected) in [
        ("a;b\n1,234;1\n2,500;5\n", r#"In "a", 1,234 was read as 1.234."#),
        (
            &comments,
            "Not read as data, being titles, totals, notes or repeated headers: \
             line 1, 2, 3, 4, 5, 6, 7, 8 and 2 more.",
        ),
        (
            "a,b\n1,2\n9,8,7\n2,1\n4,2\n5,5\n6,9\n",
            "More cells than the header has, perhaps from an unquoted separator: line 3.",
        ),
        ("1,5\n2,7\n4,9\n", "No header was found, so the columns are numbered."),
        ("id,a\n7,1\n9,5\n", r#"Left out "id": identifier."#),
        ("a,b\n1,2\n5,NA\n3,4\n", r#""b" is missing a number in 1 of its cells."#),
        (
            "a,b\n1,2\n5,3\n3,4\n7,oops\n2,8\n",
            r#""b" is missing a number in 1 of its cells, such as "oops" on line 5."#,
        ),
    ] {
        assert_eq!(table(text).notes[0].to_string(), expected);
    }
}

#[test]
fn limits_read_as_english() {
    for (error, limit) in [
        (check_size(200_000_001).unwrap_err(), "200 MB"),
        (Error::TooLarge { limit: 1_000_000, unit: Unit::Rows }, "1,000,000 rows"),
        (Error::TooLarge { limit: 1_000, unit: Unit::Columns }, "1,000 columns"),
        (Error::TooLarge { limit: 25_000_000, unit: Unit::Cells }, "25,000,000 cells"),
    ] {
        assert_eq!(error.to_string(), format!("the file is too large: the limit is {limit}"));
    }
}

#[test]
fn true_ambiguity_names_the_column_and_takes_a_choice() {
    let text = b"item\tweight\nA\t1,234\nB\t2,500\n";
    assert_eq!(
        read(text, None).err(),
        Some(Error::Ambiguous { column: "weight".into(), value: "1,234".into(), line: 2 })
    );
    assert_eq!(read(text, Some(Decimal::Point)).unwrap().numbers(&[1]), [1234.0, 2500.0]);
    assert_eq!(read(text, Some(Decimal::Comma)).unwrap().numbers(&[1]), [1.234, 2.5]);
    assert_eq!(table("a;b\n1.234;0,5\n2.500;7\n").numbers(&[0]), [1234.0, 2500.0]);
}

#[test]
fn bad_files_are_refused_with_the_cause() {
    let wide = "1,".repeat(1001);
    for (bytes, error) in [
        (&b"PK\x03\x04sheet"[..], Error::Workbook),
        (b"\x89PNG\0\0\0x", Error::Binary),
        (b" \n,,\n", Error::Empty),
        (b"a,b\n", Error::Empty),
        (b"a,b\n1,2\n3,\"4\nand so on\n", Error::OpenQuote { line: 3 }),
        (",".repeat(200_000).as_bytes(), Error::TooLarge { limit: 1000, unit: Unit::Columns }),
        (wide.as_bytes(), Error::TooLarge { limit: 1000, unit: Unit::Columns }),
    ] {
        assert_eq!(read(bytes, None).err(), Some(error));
    }
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        cases: 2000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn any_text_gives_an_error_or_a_whole_table(text in "[0-2a,;.\"\n\t é(#-]{0,40}") {
        if let Ok(table) = read(text.as_bytes(), None) {
            assert!(table.rows() > 0);
            assert_eq!(table.numbers(&table.used()).len(), table.rows() * table.used().len());
            assert!(table.to_csv(&[]).bytes.len() > 3 && table.times(0).len() == table.rows());
        }
    }

    #[test]
    fn numbers_survive_any_separator_and_decimal_mark(
        cents in proptest::collection::vec(-999_999..999_999i32, 12), style in 0usize..5, header: bool,
    ) {
        let (separator, mark) = [(",", "."), (";", "."), ("\t", "."), (";", ","), ("\t", ",")][style];
        let values: Vec<f64> = cents.iter().map(|&cents| f64::from(cents) / 100.0).collect();
        let line = |row: &[f64]| row.iter().map(|value| format!("{value:.2}").replace('.', mark)).collect::<Vec<_>>().join(separator);
        let lines: Vec<String> = header.then(|| ["a", "b", "c"].join(separator)).into_iter().chain(values.chunks(3).map(line)).collect();
        assert_eq!(table(&lines.join("\n")).numbers(&[0, 1, 2]), values);
    }
}

#[test]
fn a_column_keeps_the_mark_of_most_of_its_cells_wherever_the_others_are() {
    for (usual, stray) in [("1.5", "2,5"), ("1,5", "2.5")] {
        for before in [0, 150, 2000] {
            let cell = |row| if (before..before + 300).contains(&row) { stray } else { usual };
            let rows: String =
                (0..2300).map(|row| format!("{};{}\n", row % 7, cell(row))).collect();
            let cells = table(&format!("a;b\n{rows}")).numbers(&[1]);
            assert_eq!(
                cells.iter().filter(|&&value| value == 1.5).count(),
                2000,
                "{usual} {before}"
            );
        }
    }
}

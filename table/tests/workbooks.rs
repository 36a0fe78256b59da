//! Workbooks that LibreOffice saved, from `tests/fixtures/make-workbooks.js`, and ones made to do harm.

use calamine::{Data, Reader, Xlsx};
use misfit_table::{Choices, Error, Kind, Note, Unit, read, read_with};
use std::io::{Cursor, Write};

const SAVED: [&[u8]; 3] = [
    include_bytes!("../../tests/fixtures/parcels.xlsx"),
    include_bytes!("../../tests/fixtures/parcels.xls"),
    include_bytes!("../../tests/fixtures/parcels.ods"),
];

fn sheet(name: &str) -> Choices {
    Choices { sheet: Some(name.into()), ..Choices::default() }
}

#[test]
fn each_format_gives_the_first_sheet_with_numbers() {
    for bytes in SAVED {
        let table = read(bytes, None).unwrap();
        let kinds: Vec<Kind> = table.columns.iter().map(|column| column.kind).collect();
        assert_eq!(
            kinds,
            [Kind::Empty, Kind::Identifier, Kind::Date, Kind::Number, Kind::Number, Kind::Text]
        );
        assert_eq!(
            format!("{:?}", &table.numbers(&table.used())[..8]),
            "[1.234, 1.0, 1.5, 2.0, 1.25, 3.0, 1.375, NaN]"
        );
        assert_eq!([1, 2, 5].map(|column| table.cell(1, column)), ["008", "2026-03-02", "Größe M"]);
        assert_eq!((table.rows(), table.line(0)), (12, 4));
        let others = vec!["Read me".into(), "Rates".into()];
        assert_eq!(table.notes[0], Note::OtherSheets { sheet: "Parcels".into(), others });
        assert_eq!(table.notes[1], Note::SkippedLines { lines: vec![1, 16], more: 0 });
    }
}

#[test]
fn a_sheet_can_be_chosen_and_its_text_does_not_change_its_numbers() {
    for bytes in SAVED {
        assert_eq!(read_with(bytes, &sheet("Rates")).unwrap().numbers(&[1]), [4.0, 5.5, 6.125]);
        assert!(matches!(read_with(bytes, &sheet("rates")), Err(Error::NoSheet { .. })));
    }
}

#[test]
fn an_export_keeps_each_cells_place_and_type() {
    let cells = |bytes: &[u8]| {
        let range = Xlsx::new(Cursor::new(bytes)).unwrap().worksheet_range("Parcels").unwrap();
        let is_kept = |(_, _, cell): &(_, _, &Data)| {
            !matches!(cell, Data::Error(_)) && !cell.to_string().starts_with('#')
        };
        let kept = range.used_cells().filter(is_kept);
        kept.map(|(row, column, cell)| (row, column, cell.clone())).collect::<Vec<_>>()
    };
    let exported = read(SAVED[0], None).unwrap().to_workbook(&[]).unwrap();
    assert_eq!(cells(&exported), cells(SAVED[0]));
}

#[test]
fn an_archive_is_refused_if_it_unpacks_to_too_much_or_to_more_than_it_says() {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("content.xml", zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(&[b' '; 70_000]).unwrap();
    let honest = archive.finish().unwrap().into_inner();
    let claiming = |size: u32| {
        let mut bytes = honest.clone();
        for at in (0..honest.len() - 4).filter(|&at| honest[at..at + 4] == 70_000u32.to_le_bytes())
        {
            bytes[at..at + 4].copy_from_slice(&size.to_le_bytes());
        }
        read(&bytes, None).err()
    };
    assert_eq!(
        claiming(500_000_001),
        Some(Error::TooLarge { limit: 500_000_000, unit: Unit::Unpacked })
    );
    assert_eq!(claiming(10), Some(Error::Workbook));
}

#[test]
fn a_stray_cell_in_a_far_corner_takes_no_room() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_column(0, 0, [1.5, 2.5, 4.0]).unwrap().write(1_048_575, 900, "x").unwrap();
    assert_eq!(
        read(&workbook.save_to_buffer().unwrap(), None).unwrap().numbers(&[0])[..3],
        [1.5, 2.5, 4.0]
    );
}

#[test]
fn a_truncated_workbook_is_refused() {
    for bytes in SAVED {
        assert_eq!(read(&bytes[..bytes.len() / 2], None).err(), Some(Error::Workbook));
    }
}

#[test]
fn an_export_keeps_a_numbers_format() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let share = rust_xlsxwriter::Format::new().set_num_format("0.0%");
    workbook.add_worksheet().write_column_with_format(0, 0, [0.15, 0.25, 0.4], &share).unwrap();
    let exported =
        read(&workbook.save_to_buffer().unwrap(), None).unwrap().to_workbook(&[]).unwrap();
    let mut archive = zip::ZipArchive::new(Cursor::new(exported)).unwrap();
    let styles = std::io::read_to_string(archive.by_name("xl/styles.xml").unwrap()).unwrap();
    assert!(styles.contains("formatCode=\"0.0%\""));
}

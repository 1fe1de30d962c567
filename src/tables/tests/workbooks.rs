//! Reading and writing `.xlsx`.

use std::io::{Cursor, Read, Write};

use calamine::{Data, Reader, Xlsx};
use rust_xlsxwriter::{DocProperties, Format, Formula, Workbook, Worksheet};
use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{Choices, Loaded, Side};
use crate::tables::version::VERSION_PROPERTY;

fn read(bytes: Vec<u8>) -> Loaded {
    Loaded::from_bytes(&[("book.xlsx".into(), bytes)], &Choices::default())
}

/// A table on the tab `Tab` whose one value, C4, is left to `fill`.
fn workbook(written: &str, fill: impl FnOnce(&mut Worksheet)) -> Workbook {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().set_name("#Off").unwrap().write(0, 0, ":table Broken").unwrap();
    let tab = workbook.add_worksheet().set_name("Tab").unwrap();
    let rows =
        [vec![":table T"], vec![":field", "id", "v"], vec![":type", "int", written], vec!["", "1"]];
    fill(tab.write_row_matrix(0, 0, rows).unwrap());
    workbook
}

fn with_cell(written: &str, fill: impl FnOnce(&mut Worksheet)) -> Loaded {
    read(workbook(written, fill).save_to_buffer().unwrap())
}

fn part(bytes: &[u8], name: &str) -> String {
    let mut text = String::new();
    let mut archive = ZipArchive::new(Cursor::new(bytes)).unwrap();
    archive.by_name(name).unwrap().read_to_string(&mut text).unwrap();
    text
}

#[test]
fn cells_are_read_as_the_spreadsheet_shows_them() {
    let value = |loaded: Loaded| loaded.json()["T"][0]["v"].clone();
    assert_eq!(value(with_cell("int", |tab| _ = tab.write(3, 2, 0.1 * 3.0 * 10.0))), 3);
    assert_eq!(value(with_cell("string", |tab| _ = tab.write(3, 2, 12))), "12");
    assert_eq!(value(with_cell("bool", |tab| _ = tab.write(3, 2, true))), true);
    let formula = |result| Formula::new("=2*4").set_result(result);
    assert_eq!(value(with_cell("int", |tab| _ = tab.write(3, 2, formula("8")))), 8);
    let failed = with_cell("string", |tab| _ = tab.write(3, 2, formula("#REF!")));
    assert_eq!(failed.faults(), "formula-error Tab!C4");
    assert!(failed.report.render(false).contains("--> book.xlsx Tab!C4"));
    let date = Format::new().set_num_format("d-mmm");
    let mangled = with_cell("string", |tab| _ = tab.write_with_format(3, 2, 45_000, &date));
    assert_eq!(mangled.faults(), "date-cell Tab!C4");
}

#[test]
fn a_formula_that_a_script_wrote_without_its_result_is_not_read_as_a_blank() {
    let mut workbook = workbook("string", |tab| _ = tab.write(3, 2, Formula::new("=2*4")));
    let bytes = workbook.save_to_buffer().unwrap();
    let mut changed = ZipWriter::new(Cursor::new(Vec::new()));
    for name in ZipArchive::new(Cursor::new(&bytes)).unwrap().file_names() {
        let name = name.unwrap();
        changed.start_file(&name, SimpleFileOptions::default()).unwrap();
        changed
            .write_all(part(&bytes, &name).replace("</f><v>0</v>", "</f><v/>").as_bytes())
            .unwrap();
    }
    assert_eq!(read(changed.finish().unwrap().into_inner()).faults(), "formula-error Tab!C4");
}

#[test]
fn a_broken_newer_or_enormous_workbook_is_refused() {
    assert_eq!(read(b"not a zip".into()).faults(), "unreadable-file");
    let mut newer = workbook("string", |_| {});
    newer.set_properties(&DocProperties::new().set_custom_property(VERSION_PROPERTY, "2"));
    assert!(read(newer.save_to_buffer().unwrap()).report.render(false).contains("version `2`"));
    let far = with_cell("string", |tab| _ = tab.write(1_048_575, 16_383, "x"));
    assert_eq!(far.faults(), "too-large Tab!XFD1048576");

    // The archive has 300 copies of a part that unpacks to 1 MiB.
    let mut one = ZipWriter::new(Cursor::new(Vec::new()));
    one.start_file("zeros", SimpleFileOptions::default()).unwrap();
    one.write_all(&vec![0; 1 << 20]).unwrap();
    (1..300).for_each(|copy| one.deep_copy_file("zeros", &format!("{copy}")).unwrap());
    assert_eq!(read(one.finish().unwrap().into_inner()).faults(), "too-large");
}

#[test]
fn an_exported_workbook_is_styled_and_text_in_it_stays_text() {
    let loaded = Loaded::new(
        ":table T|About\n:field|id|n|s|#\n:type|int|bigint|string\n\
            |1|9007199254740993|=1+1|memo\n|2|0x10|7\n#|3",
    );
    let bytes = loaded.export(Side::Both).workbook().unwrap();
    let cells = Xlsx::new(Cursor::new(&bytes)).unwrap().worksheet_range("T").unwrap();
    let text = |text: &str| Data::String(text.into());
    assert_eq!(cells[3][1..4], [Data::Float(1.0), text("9007199254740993"), text("=1+1")]);
    assert_eq!(cells[4][1..4], [Data::Float(2.0), text("0x10"), text("7")]);

    let sheet = part(&bytes, "xl/worksheets/sheet1.xml");
    for wanted in [
        r#"xSplit="2" ySplit="3""#,
        r#"<autoFilter ref="A2:E6"/>"#,
        r#"min="3" max="3" width="19."#,
    ] {
        assert!(sheet.contains(wanted), "no {wanted} in {sheet}");
    }
    let styles = part(&bytes, "xl/styles.xml");
    for colour in ["E3EDF8", "1A5FA8", "F1F6FB", "9AA1A8", "C0392B", "D8DDE2"] {
        assert!(styles.contains(colour), "no {colour}");
    }
    assert!(part(&bytes, "docProps/custom.xml").contains(VERSION_PROPERTY));
    assert_eq!(read(bytes).json(), loaded.json());
}

#[test]
fn every_sheet_gets_a_tab_name_that_a_spreadsheet_takes() {
    let long = "x".repeat(40);
    let files = ["a/Same", "b/same", "History", "what[1]", &long, &format!("{long}y")];
    let text = files
        .iter()
        .enumerate()
        .map(|(n, file)| format!("== {file}.tsv\n:enum E{n}\n:field|label|value\n"));
    let bytes = Loaded::new(&text.collect::<String>()).export(Side::Both).workbook().unwrap();
    let names = Xlsx::new(Cursor::new(&bytes)).unwrap().sheet_names();
    assert_eq!(
        names,
        ["Same", "same 2", "History 2", "what_1_", &long[..31], &format!("{} 2", &long[..29])]
    );
    assert_eq!(read(bytes).json()["E5"], json!({"None": 0}));
}

#[test]
fn a_cell_with_a_tab_cannot_go_into_a_tsv_file() {
    let loaded = with_cell("string", |tab| _ = tab.write(3, 2, "a\tb"));
    assert_eq!(loaded.export(Side::Both).sources().unwrap_err().code, "unwritable-cell");
}

#[test]
fn a_tab_that_declares_nothing_may_pass_the_limits() {
    let mut book = workbook("int", |tab| _ = tab.write(3, 2, 5));
    book.add_worksheet().write(100_000, 0, "a note").unwrap();
    assert_eq!(read(book.save_to_buffer().unwrap()).json(), json!({"T": [{"id": 1, "v": 5}]}));
    assert_eq!(
        with_cell("int", |tab| _ = tab.write(100_000, 0, 5)).faults(),
        "too-large Tab!A100001"
    );
}

#[test]
fn an_enum_and_a_reference_have_drop_down_lists_and_the_workbook_still_reads_back() {
    let long = String::from_iter((1..=40).map(|it| format!("value LongLabel{it} = {it}\n")));
    let text = format!(
        ":table T\n:field|id|grade|many|next|long\n:type|int|Grade|Grade[]|foreign T|Long\n\
        |1|Low|Low;High|1|LongLabel9\n\
        == s.tbs\nenum Grade\nvalue Low = 1\nvalue High = 2\nenum Long\n{long}"
    );
    let choices = Choices { keeps_types: true, ..Choices::default() };
    let loaded = Loaded::choosing(&text, &choices);
    let bytes = loaded.export(Side::Both).workbook().unwrap();
    let sheet = part(&bytes, "xl/worksheets/sheet1.xml");
    let lists = sheet.split("<dataValidation ").skip(1).map(|it| {
        let between = |start, end| it.split(start).nth(1).unwrap().split(end).next().unwrap();
        format!("{} {}", between("sqref=\"", '"'), between("<formula1>", '<'))
    });
    // The one row, and 200 more for new ones.
    let wanted = ["C4:C204 \"Low,High\"", "E4:E204 T!$B$4:$B$204", "F4:F204 '#lists'!$A$1:$A$40"];
    assert_eq!(Vec::from_iter(lists), wanted);
    let mut files = super::split_files(&text).split_off(1);
    files.push(("book.xlsx".into(), bytes));
    assert_eq!(Loaded::from_bytes(&files, &choices).json(), loaded.json());
}

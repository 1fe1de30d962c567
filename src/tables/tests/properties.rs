//! Round trips, and never a panic.

use proptest::prelude::*;
use serde_json::json;

use super::{Choices, Export, Loaded, Side, split_files};
use crate::testing::{mutated, seeded};

/// A sample that uses most of the notation. The enum stands beside the table.
const SAMPLE: &str = r#":table T(key="id; a,b")|About||||||||||||:enum Mood
    :field|id@1|a|*b|c[0]|c[1]|h[].$type|h[].n|h[].at|t|t|1|#old@2|:field|label|value|alias
    :type|string|int (min=0)|Mood|Cost?||Hit|||string? (text=Ui, regex="^.")||color|||Calm|1|x
    :variant||||||||||ko
    |x|1_0|Calm|x,1|-|Wound|2||Hi|안녕|#123
    ||||||Push|3|(1, 2)
    :table T_Hard
    :field|id|a|b
    :type|string
    |y|0x2|0
    :const C(side=s)
    :field|name|type|value
    |Cap|bitset[] (size=1..)|0b1;2
    == s.tbs
    /// A price.
    struct Cost (sep=",") /* packed */
    field of@1 foreign T? // a row
    field n@2 int = 1 (max=9)
    abstract struct Hit
    field n float
    struct Wound extends Hit @1
    struct Push extends Hit @2
    field at vec2i = (0, 0)
    enum Tone
    value Low = 1
    == tables.toml
    row_sets = '(?<table>.+)(?<set>_Hard)'
    variants.T.t = "ko""#;

const WORDS: &[&str] = &[
    "\t",
    "\n",
    "-",
    "#",
    "\"",
    "(",
    ")",
    "[]",
    "[0]",
    "[1]",
    ".",
    "?",
    "*",
    "@3",
    ";",
    ",",
    "=",
    "é",
    "$type",
    ":table U",
    ":field",
    "foreign T",
    "Cost",
    "Hit",
    "Mood",
    "/*",
    "0x",
    "e9",
];

fn sample() -> Vec<(String, Vec<u8>)> {
    split_files(SAMPLE)
}

/// What the data gives after a trip through a workbook, and after one through a folder.
fn round_trips(files: &[(String, Vec<u8>)], export: &Export) -> [Loaded; 2] {
    let mut beside: Vec<_> = files.iter().filter(|it| !it.0.ends_with(".tsv")).cloned().collect();
    beside.push(("book.xlsx".into(), export.workbook().unwrap()));
    let sources = export.sources().unwrap().into_iter();
    let folder = sources.map(|(path, text)| (path.display().to_string(), text.into())).collect();
    [beside, folder].map(|files| Loaded::from_bytes(&files, &Choices::default()))
}

#[test]
fn the_sample_is_sound() {
    assert_eq!(Loaded::from_bytes(&sample(), &Choices::default()).faults(), "");
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn any_values_survive_being_written_and_read(
        whole: i64,
        real in prop::num::f64::NORMAL,
        text in "[a-z0-9=\"'<&_x#+@,;. \n가😀]{0,12}".prop_map(|text| text.trim().to_owned()),
    ) {
        let quoted = text.replace('"', "\"\"");
        let sheet = format!(
            ":table T\n:field\tid\tr\ts\n:type\tbigint\tdouble\tstring\n\
                \t{whole}\t{real:e}\t\"{quoted}\"\n"
        );
        let files = [("T.tsv".to_owned(), sheet.clone().into_bytes())];
        let loaded = Loaded::from_bytes(&files, &Choices::default());
        let expected = json!({"T": [{"id": whole, "r": real, "s": text}]});
        prop_assert_eq!(&loaded.json(), &expected);
        let as_csv = [("T.csv".to_owned(), sheet.replace('\t', ",").into_bytes())];
        prop_assert_eq!(&Loaded::from_bytes(&as_csv, &Choices::default()).json(), &expected);
        for again in round_trips(&files, &loaded.export(Side::Both)) {
            prop_assert_eq!(&again.json(), &expected);
        }
    }

    #[test]
    fn an_integer_means_the_same_in_every_base(number: i32) {
        let (sign, size) = (if number < 0 { "-" } else { "" }, number.unsigned_abs());
        let cell = format!("{number};{sign}{size:#x};{sign}{size:#b};{number}00e-2");
        let loaded = Loaded::new(&format!(":const C\n:field|name|type|value\n|N|int[]|{cell}"));
        prop_assert_eq!(&loaded.json()["C"]["N"], &json!(vec![number; 4]));
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_damaged_csv_file_is_refused_or_else_survives_a_round_trip(
        bytes in mutated(b":table T;x\n:field;id;v\n:type;int;string[]\n;1;\"a;b\"\n;2;=c".into(), WORDS),
    ) {
        let loaded = Loaded::from_bytes(&[("T.csv".to_owned(), bytes)], &Choices::default());
        loaded.report.render(false);
        if !loaded.report.has_errors() {
            let book = [("book.xlsx".to_owned(), loaded.export(Side::Both).workbook().unwrap())];
            prop_assert_eq!(Loaded::from_bytes(&book, &Choices::default()).json(), loaded.json());
        }
    }

    #[test]
    fn a_damaged_file_is_refused_or_else_survives_a_round_trip(
        (index, bytes) in (0..3_usize)
            .prop_flat_map(|index| (Just(index), mutated(sample().swap_remove(index).1, WORDS))),
    ) {
        let mut files = sample();
        files[index].1 = bytes;
        let loaded = Loaded::from_bytes(&files, &Choices::default());
        prop_assert!(!loaded.report.render(false).contains('\x1b'));
        if !loaded.report.has_errors() {
            for again in round_trips(&files, &loaded.export(Side::Both)) {
                prop_assert_eq!(again.json(), loaded.json());
            }
        }
    }
}

//! The binary target, against `docs/table-binary.md`.

use std::collections::BTreeSet;

use super::binary_reader::{Reader, Stored};
use super::*;
use crate::tables::build;
use crate::tables::build::binary::encodings::{self, Datum};
use crate::tables::build::columns::Element;

/// The file of the table `T`, or the faults. A ` / ` is a line end.
fn file(text: &str, side: &str) -> Result<Vec<u8>, String> {
    let settings = format!(
        "== tables.toml / [[targets]] / type = 'binary' / path = 'nowhere' / side = '{side}'"
    );
    let choices = Choices { keeps_types: true, ..Choices::default() };
    let mut loaded =
        Loaded::choosing(&format!("{text} / {settings}").replace(" / ", "\n"), &choices);
    assert_eq!(loaded.faults(), "", "{}", loaded.report.render(false));
    let outputs = build(&loaded.files, &loaded.database, &mut loaded.report);
    let found = outputs.files.into_iter().find(|(path, _)| path.ends_with("T.bytes"));
    found.filter(|_| !loaded.report.has_errors()).map(|(_, bytes)| bytes).ok_or(loaded.faults())
}

/// The columns after the first, of a table whose second column's name follows.
#[track_caller]
fn columns(rest: &str) -> Vec<String> {
    Reader(&file(&format!("{TABLE}{rest}"), "").unwrap()).file().split_off(1)
}

const STRUCTS: &str = " / == s.tbs / struct Cost (sep=\",\") / field of string / field amount int / \
    enum Size / value Small = 3 / value Large = -9 / \
    abstract struct Gift / field toll int / struct Mend extends Gift @5 / field health int? / \
    struct Show extends Gift @2 / field what string";

fn random_number(element: Element, random: &mut fastrand::Rng) -> i64 {
    let spread = 1_i64 << random.u32(0..31);
    let whole = match random.u8(0..8) {
        0 => random.choice([i32::MIN, i32::MAX, 0, -1]).unwrap().into(),
        _ => random.i64(-spread..spread),
    };
    let real = random
        .choice([whole as f64, whole as f64, -0.0, 2_f64.powi(31), random.clone().f64()])
        .unwrap();
    match element {
        Element::Bool => whole & 1,
        Element::I64 => random.choice([whole, i64::MIN, i64::MAX, whole << 31]).unwrap(),
        Element::F32 => (real as f32).to_bits().into(),
        Element::F64 => real.to_bits().cast_signed(),
        _ => whole,
    }
}

/// A column with repeats and runs, as real ones have.
fn random_column(element: Element, random: &mut fastrand::Rng) -> Vec<Stored> {
    const PIECES: [&str; 12] = ["", "a", "ab", "_", "7", "42", "불", "붉", "/", " ", "\\", "🜂"];
    let fresh = |random: &mut fastrand::Rng| match element {
        Element::String => {
            Stored::Text((0..random.u8(0..5)).map(|_| random.choice(PIECES).unwrap()).collect())
        }
        _ => Stored::Number(random_number(element, random)),
    };
    let pool = Vec::from_iter((0..1 << random.u8(0..6)).map(|_| fresh(random)));
    let runs = (0..random.u8(0..40))
        .flat_map(|_| vec![random.choice(&pool).unwrap().clone(); random.usize(1..4)]);
    runs.collect()
}

#[test]
fn every_encoding_gives_back_seeded_random_columns() {
    use Element::*;
    let (mut random, mut met) = (fastrand::Rng::with_seed(23), BTreeSet::new());
    for element in [Enum, Bool, I32, I64, F32, F64, String].repeat(150) {
        let (values, kind) = (random_column(element, &mut random), element as u8);
        let data = Vec::from_iter(values.iter().map(|value| match value {
            Stored::Number(number) => Datum::Number(*number),
            Stored::Text(text) => Datum::Text(text),
        }));
        for (encoding, bytes) in encodings::of_values(element, &data) {
            let mut reader = Reader(&bytes);
            assert_eq!(
                reader.values(kind, encoding, values.len()),
                values,
                "{element:?} in {encoding}"
            );
            assert!(reader.0.is_empty());
            met.insert((kind, encoding));
        }
        let mut rows = vec![Vec::new(); random.usize(1..30)];
        let is_even = random.bool();
        for (index, value) in values.iter().enumerate() {
            let row = if is_even {
                index * rows.len()
            } else {
                index * index * rows.len() / values.len()
            };
            rows[row / values.len()].push(value.clone());
        }
        for (encoding, bytes) in
            encodings::of_arrays(element, &Vec::from_iter(rows.iter().map(Vec::len)), &data)
        {
            let mut reader = Reader(&bytes);
            assert_eq!(reader.arrays(kind, encoding, rows.len()), rows);
            assert!(reader.0.is_empty());
            met.insert((kind, encoding));
        }
    }
    let of = |element: Element| {
        Vec::from_iter(met.iter().filter(|it| it.0 == element as u8).map(|it| it.1))
    };
    assert_eq!([of(Enum), of(Bool)], [[0, 3, 9, 13]; 2]);
    assert_eq!(of(I32), [0, 1, 2, 3, 4, 9, 13]);
    assert_eq!(of(I64), [0, 5, 6, 9, 13]);
    assert_eq!([of(F32), of(F64)], [[0, 5, 6, 9, 10]; 2]);
    assert_eq!(of(String), [0, 5, 6, 7, 8, 9, 11, 12]);
}

#[test]
fn a_small_table_has_the_bytes_that_the_format_gives_it() {
    let bytes =
        file(":table T / :field|id|name / :type|int|string / |10|a / |11|a / |12|a / |13|a", "");
    let expected = [
        &[8, 4][..],            // 4 rows and 2 columns
        &[2, 2, 4, 3, 0, 0, 0], // tag 1, i32, runs of differences, 3 bytes
        &[4, 6, 6, 5, 0, 0, 0], // tag 2, string, runs in a dictionary, 5 bytes
        &[20, 6, 2],            // 10, and then 3 times 1 more
        &[2, 2, b'a', 8, 0],    // 1 entry of 1 byte, and 4 times entry 0
    ];
    assert_eq!(bytes.unwrap()[42..], expected.concat());
}

#[test]
fn of_two_encodings_of_one_size_the_lower_number_wins() {
    // One value takes one byte in each of 1, 2 and 4.
    let bytes = file(":table T / :field|id / :type|int / |5", "").unwrap();
    assert_eq!(bytes[42..], [2, 2, 2, 2, 1, 1, 0, 0, 0, 10]);
}

#[test]
fn a_piece_ends_after_a_separator_and_where_digits_begin_or_end() {
    let all = encodings::of_values(Element::String, &[Datum::Text("b_12불 b_")]);
    let expected = [
        &[6, 0, 4, b'1', b'2', 0, 4, b'b', b'_', 0, 8][..],
        "불 ".as_bytes(),
        &[2, 8, 2, 0, 4, 2, 0], // one string of the pieces 1, 0, 2 and 1, and its index
    ];
    assert_eq!(all.into_iter().find(|it| it.0 == 11).unwrap().1, expected.concat());
}

#[test]
fn each_type_is_stored_as_its_element() {
    let found = columns(&format!(
        "a|b|c|d|e|f|g|h|i / :type|int|Size|bool|bigint|bitset|float|double|foreign T|vec2i|color / \
        |7|Large|Y|-5000000000|0x8000000000000001|0.1|0.1|7|(1,2)|(1,0.5,0){STRUCTS}"
    ));
    let expected = [
        "2 00: -9",
        "3 01: 1",
        "4 03: -5000000000",
        "5 03: -9223372036854775807",
        "6 04: 0.1",
        "7 05: 0.1",
        "8 02: 7",
        "9 02: 1",
        "10 02: 2",
        "11 04: 1",
        "12 04: 0.5",
        "13 04: 0",
        "14 04: 1",
    ];
    assert_eq!(found, expected);
}

#[test]
fn absence_has_a_bitmap_except_in_a_quaternion() {
    let found = columns(&format!(
        "a|b|c|d|e / :type|int|string?|int?[]?|Cost?|Cost?|quat? / |1|-|4;-|-|-|- / |2|x|-|gold,3|-|(1,0,0,0){STRUCTS}"
    ).replace("|d|", "|d[0]|"));
    let expected = [
        "2 46: -'' 'x'",
        "3 d2: [4,-0] -[]",
        "4 46: -'' 'gold'",
        "5 42: -0 3",
        "6 96: [-''] [-'']",
        "7 92: [-0] [-0]",
        "8 04: 0 1",
        "9 04: 0 0",
        "10 04: 0 0",
        "11 04: 1 0",
    ];
    assert_eq!(found, expected);
}

#[test]
fn only_the_innermost_array_is_stored_as_one() {
    let found = columns(
        "a[0][0]|a[0][1]|a[1][0]|a[1][1]|b[0].n|b[0].tags|b[1].n|b[1].tags / \
        :type|int|int||||int|string[] / |1|1|2|3|4|5|x;y|6|z",
    );
    assert_eq!(
        found,
        ["2 12: [1,2]", "3 12: [3,4]", "4 12: [5,6]", "5 16: ['x','y']", "6 16: ['z']"]
    );
    let nested = format!(
        "{TABLE}a[].tags / :type|int|Wave / |1|x;y / == s.tbs / struct Wave / field tags string[]"
    );
    assert_eq!(file(&nested, ""), Err("unbuildable C2".into()));
}

#[test]
fn the_three_notations_of_a_cost_give_the_same_bytes() {
    let [multi_row, packed, spread] = [
        "costs[] / :type|int|Cost / |1|gold,1200 / ||shard,30",
        "costs[0]|costs[1] / :type|int|Cost / |1|gold,1200|shard,30",
        "costs[0].of|costs[0].amount|costs[1].of|costs[1].amount / :type|int|Cost / |1|gold|1200|shard|30",
    ]
    .map(|notation| file(&format!("{TABLE}{notation}{STRUCTS}"), "").unwrap());
    assert_eq!(Reader(&multi_row).file()[1..], ["2 16: ['gold','shard']", "3 12: [1200,30]"]);
    assert!(multi_row == packed && packed == spread);
}

#[test]
fn rows_are_sorted_by_a_single_variant_and_columns_are_in_the_order_of_the_sheet() {
    let table = "g.$type|g.what|g.health|g.toll / :type|int|Gift / |1|Mend||-|10 / |2|Show|map||20 / |3|Mend||35|30";
    let found = Reader(&file(&format!("{TABLE}{table}{STRUCTS}"), "").unwrap()).file();
    assert_eq!(
        found,
        ["1 02: 2 1 3", "2 02: 2 5 5", "3 06: 'map' '' ''", "4 42: -0 -0 35", "5 02: 20 10 30"]
    );
    let in_array = columns(&format!("{}{STRUCTS}", table.replace("g.", "g[].")));
    assert_eq!(in_array[0], "2 12: [5] [2] [5]");
}

#[test]
fn untagged_columns_take_the_lowest_tags_that_are_free() {
    let table =
        |names: &str| format!("{TABLE}{names} / :type|int|int|vec2i|int|int / |1|2|(3,4)|5|6");
    let found = Reader(&file(&table("a|b@2|#old@5|c"), "").unwrap()).file();
    assert_eq!(found, ["1 02: 1", "4 02: 2", "2 02: 3", "3 02: 4", "6 02: 6"]);
    assert_eq!(file(&table("a@3|b@2|#|c"), ""), Err("duplicate-tag D2".into()));
    assert_eq!(file(&table("a|b@2147483647|#|c"), ""), Err("bad-tag D2".into()));
}

#[test]
fn a_side_gets_nothing_of_the_other_and_keeps_its_tags() {
    let table =
        format!("{TABLE}secret|a[0]|a[1] / :type|int|int|int / :target||s|c|s / |1|77|2|88");
    assert_eq!(Reader(&file(&table, "c").unwrap()).file(), ["1 02: 1", "3 12: [2,0]"]);
    assert_eq!(file(&table.replace(":table T", ":table T(side=s)"), "c"), Err(String::new()));
}

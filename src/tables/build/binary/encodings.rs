//! The column encodings of the binary format. `docs/table-binary.md` describes each.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

use crate::tables::build::columns::Element;

pub(in crate::tables) const NAMES: [&str; 14] = [
    "plain",
    "varint",
    "delta",
    "runs",
    "delta runs",
    "dictionary",
    "dictionary runs",
    "prefixes",
    "prefixes runs",
    "array",
    "whole",
    "pieces",
    "pieces runs",
    "packed",
];

const PLAIN: u8 = 0;
const VARINT: u8 = 1;
const DELTA: u8 = 2;
const RUNS: u8 = 3;
const DELTA_RUNS: u8 = 4;
const DICTIONARY: u8 = 5;
const PREFIXES: u8 = 7;
const ARRAY: u8 = 9;
const WHOLE: u8 = 10;
const PIECES: u8 = 11;
const PACKED: u8 = 13;

/// An encoding's number, and the bytes that it gives.
pub(in crate::tables) type Candidate = (u8, Vec<u8>);

/// One value. A float is its bits, so that `-0` stays apart from `0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::tables) enum Datum<'a> {
    Number(i64),
    Text(&'a str),
}

/// A zigzag varint.
pub(super) fn write_integer(bytes: &mut Vec<u8>, number: i64) {
    let mut rest = ((number << 1) ^ (number >> 63)).cast_unsigned();
    while rest >= 0x80 {
        bytes.push(rest as u8 | 0x80);
        rest >>= 7;
    }
    bytes.push(rest as u8);
}

pub(super) fn write_count(bytes: &mut Vec<u8>, count: usize) {
    write_integer(bytes, count as i64);
}

fn write_plain(bytes: &mut Vec<u8>, element: Element, datum: Datum) {
    match (datum, element) {
        (Datum::Text(text), _) => {
            write_count(bytes, text.len());
            bytes.extend(text.bytes());
        }
        (Datum::Number(number), Element::Enum) => write_integer(bytes, number),
        (Datum::Number(number), Element::Bool) => bytes.push(number as u8),
        (Datum::Number(number), Element::I32 | Element::F32) => {
            bytes.extend((number as i32).to_le_bytes());
        }
        (Datum::Number(number), _) => bytes.extend(number.to_le_bytes()),
    }
}

fn plain(element: Element, values: &[Datum]) -> Vec<u8> {
    let mut bytes = Vec::new();
    values.iter().for_each(|&datum| write_plain(&mut bytes, element, datum));
    bytes
}

/// One of the encodings from [`VARINT`] to [`DELTA_RUNS`].
fn integers(encoding: u8, numbers: &[i64]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let differences: Vec<i64>;
    let mut rest = numbers;
    if let (DELTA | DELTA_RUNS, Some(&first)) = (encoding, numbers.first()) {
        write_integer(&mut bytes, first);
        differences = numbers.windows(2).map(|pair| ((pair[1] - pair[0]) as i32).into()).collect();
        rest = &differences;
    }
    let has_runs = encoding >= RUNS;
    for run in rest.chunk_by(|a, b| has_runs && a == b) {
        if has_runs {
            write_count(&mut bytes, run.len());
        }
        write_integer(&mut bytes, run[0]);
    }
    bytes
}

fn all_integers(numbers: &[i64]) -> impl Iterator<Item = Candidate> {
    (VARINT..=DELTA_RUNS).map(|encoding| (encoding, integers(encoding, numbers)))
}

/// The smallest, and of several the one with the lowest number.
pub(in crate::tables) fn smallest(candidates: impl IntoIterator<Item = Candidate>) -> Candidate {
    candidates
        .into_iter()
        .min_by_key(|(encoding, bytes)| (bytes.len(), *encoding))
        .unwrap_or_default()
}

fn with_its_number((encoding, mut bytes): Candidate) -> Vec<u8> {
    bytes.insert(0, encoding);
    bytes
}

/// The lowest `width` bits of each value, as a byte stream.
pub(super) fn bit_stream(width: u32, values: impl Iterator<Item = u64>) -> Vec<u8> {
    let (mut bytes, mut pending, mut count) = (Vec::new(), 0_u128, 0);
    for value in values {
        pending |= u128::from(value) << count;
        count += width;
        while count >= 8 {
            bytes.push(pending as u8);
            (pending, count) = (pending >> 8, count - 8);
        }
    }
    bytes.extend((count > 0).then_some(pending as u8));
    let numbers: Vec<i64> = bytes.iter().map(|&byte| byte.into()).collect();
    with_its_number(smallest(all_integers(&numbers).chain([(PLAIN, bytes)])))
}

fn packed(numbers: &[i64]) -> Candidate {
    let least = numbers.iter().copied().min().unwrap_or(0);
    let offsets = numbers.iter().map(|number| number.abs_diff(least));
    let width = offsets.clone().max().unwrap_or(0).max(1).ilog2() + 1;
    let mut bytes = vec![width as u8];
    write_integer(&mut bytes, least);
    bytes.extend(bit_stream(width, offsets));
    (PACKED, bytes)
}

/// The floats as integers, if each comes back from an `i32` with the same bits.
fn whole(element: Element, all_bits: &[i64]) -> Option<Candidate> {
    let convert = |&bits: &i64| {
        let (number, back) = if element == Element::F32 {
            let number = f32::from_bits(bits as u32) as i64;
            (number, i64::from((number as f32).to_bits()))
        } else {
            let number = f64::from_bits(bits.cast_unsigned()) as i64;
            (number, (number as f64).to_bits().cast_signed())
        };
        (back == bits && i32::try_from(number).is_ok()).then_some(number)
    };
    let numbers: Vec<_> = all_bits.iter().map(convert).collect::<Option<_>>()?;
    Some((WHOLE, with_its_number(smallest(all_integers(&numbers)))))
}

/// The distinct values in order of first appearance, and each value's index among them.
fn distinct<T: Copy + Eq + Hash>(values: &[T]) -> (Vec<T>, Vec<i64>) {
    let (mut entries, mut known) = (Vec::new(), HashMap::new());
    let indexes = values.iter().map(|&value| {
        *known.entry(value).or_insert_with(|| {
            entries.push(value);
            entries.len() as i64 - 1
        })
    });
    let indexes = indexes.collect();
    (entries, indexes)
}

/// A dictionary followed by plain indexes, and under the next number by runs of them.
fn indexed(encoding: u8, dictionary: &[u8], indexes: &[i64]) -> [Candidate; 2] {
    [(encoding, VARINT), (encoding + 1, RUNS)]
        .map(|(encoding, inner)| (encoding, [dictionary, &integers(inner, indexes)].concat()))
}

fn dictionary(element: Element, values: &[Datum]) -> [Candidate; 2] {
    let ((entries, indexes), mut bytes) = (distinct(values), Vec::new());
    write_count(&mut bytes, entries.len());
    bytes.extend(plain(element, &entries));
    indexed(DICTIONARY, &bytes, &indexes)
}

/// The prefix list of these strings, and each one's place in it.
fn prefix_list<'a>(texts: impl Iterator<Item = &'a str>) -> (Vec<u8>, HashMap<&'a str, i64>) {
    let (sorted, mut bytes, mut before) = (BTreeSet::from_iter(texts), Vec::new(), "");
    write_count(&mut bytes, sorted.len());
    for text in &sorted {
        let shared = text.bytes().zip(before.bytes()).take_while(|(a, b)| a == b).count();
        write_count(&mut bytes, shared);
        write_count(&mut bytes, text.len() - shared);
        bytes.extend(&text.as_bytes()[shared..]);
        before = text;
    }
    (bytes, sorted.into_iter().zip(0..).collect())
}

fn prefixes(texts: &[&str]) -> [Candidate; 2] {
    let (bytes, places) = prefix_list(texts.iter().copied());
    indexed(PREFIXES, &bytes, &Vec::from_iter(texts.iter().map(|text| places[text])))
}

fn pieces_of(text: &str) -> impl Iterator<Item = &str> {
    let are_joined =
        |a: &u8, b: &u8| !br"_-/.\:| ".contains(a) && a.is_ascii_digit() == b.is_ascii_digit();
    // Every cut is beside an ASCII character, and so between two characters.
    text.as_bytes().chunk_by(are_joined).filter_map(|piece| str::from_utf8(piece).ok())
}

fn pieces(texts: &[&str]) -> [Candidate; 2] {
    let (entries, indexes) = distinct(texts);
    let (mut bytes, places) = prefix_list(entries.iter().flat_map(|text| pieces_of(text)));
    write_count(&mut bytes, entries.len());
    for text in entries {
        write_count(&mut bytes, pieces_of(text).count());
        pieces_of(text).for_each(|piece| write_integer(&mut bytes, places[piece]));
    }
    indexed(PIECES, &bytes, &indexes)
}

/// Every encoding that applies to a column of single values.
pub(in crate::tables) fn of_values(element: Element, values: &[Datum]) -> Vec<Candidate> {
    let (mut numbers, mut texts) = (Vec::new(), Vec::new());
    for datum in values {
        match *datum {
            Datum::Number(number) => numbers.push(number),
            Datum::Text(text) => texts.push(text),
        }
    }
    let mut all = vec![(PLAIN, plain(element, values))];
    match element {
        Element::Enum | Element::Bool => {
            all.extend([(RUNS, integers(RUNS, &numbers)), packed(&numbers)]);
        }
        Element::I32 => all.extend(all_integers(&numbers).chain([packed(&numbers)])),
        Element::I64 => {
            all.extend(dictionary(element, values).into_iter().chain([packed(&numbers)]))
        }
        Element::F32 | Element::F64 => {
            all.extend(dictionary(element, values).into_iter().chain(whole(element, &numbers)));
        }
        Element::String => {
            all.extend([dictionary(element, values), prefixes(&texts), pieces(&texts)].concat());
        }
    }
    all
}

/// Both encodings of a column of arrays. `values` has the elements of all its rows.
pub(in crate::tables) fn of_arrays(
    element: Element,
    lengths: &[usize],
    values: &[Datum],
) -> Vec<Candidate> {
    let (mut by_row, mut rest) = (Vec::new(), values);
    for &length in lengths {
        write_count(&mut by_row, length);
        by_row.extend(plain(element, rest.split_off(..length).unwrap_or_default()));
    }
    let lengths: Vec<_> = lengths.iter().map(|&length| length as i64).collect();
    let (of_lengths, lengths) =
        smallest([(PLAIN, integers(VARINT, &lengths)), (RUNS, integers(RUNS, &lengths))]);
    let (of_elements, elements) = smallest(of_values(element, values));
    vec![(PLAIN, by_row), (ARRAY, [&[of_elements, of_lengths], &*lengths, &elements].concat())]
}

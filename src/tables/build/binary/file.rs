//! The binary file of one table or row set.

use std::sync::Arc;

use super::encodings::{self, Datum, bit_stream, smallest, write_count, write_integer};
use crate::tables::build::columns::{Column, Element, Step, array_position};
use crate::tables::model::{Meaning, Model};
use crate::tables::value::{Node, Side, Value};

const SIGNATURE: &[u8] = b"TCB\0";
const FORMAT_VERSION: u32 = 107;
/// The part of the header that an encrypted or signed file uses.
const RESERVED: [u8; 30] = [0; 30];

const IS_ARRAY: u8 = 0x10;
const IS_OPTIONAL: u8 = 0x40;
const HAS_OPTIONAL_ELEMENTS: u8 = 0x80;

/// The limit on the values in one file. An absent struct takes no memory in a sheet, and a value
/// for each of its members here. The C# reader has the same limit.
pub(super) const MAX_VALUES: usize = 1 << 24;

/// What was chosen for a column, for the encoding report.
pub(super) struct Choice {
    pub(super) column: String,
    pub(super) encoding: u8,
    pub(super) size: usize,
    /// The size of the block in each encoding that applies.
    pub(super) candidates: Vec<(u8, usize)>,
}

pub(super) struct Writer<'a> {
    pub(super) model: &'a Model,
    pub(super) side: Side,
}

/// A column's values, before they are encoded.
#[derive(Default)]
struct Cells<'a> {
    values: Vec<Datum<'a>>,
    lengths: Vec<usize>,
    present_rows: Vec<bool>,
    present_elements: Vec<bool>,
}

impl Writer<'_> {
    /// Returns `None` if there are more than [`MAX_VALUES`].
    pub(super) fn write(
        &self,
        columns: &[Column],
        rows: &[Arc<Node>],
    ) -> Option<(Vec<u8>, Vec<Choice>)> {
        let mut rows: Vec<&Node> = rows.iter().map(|row| &**row).collect();
        if let Some(selector) = columns.iter().find(|it| !it.variants.is_empty() && !it.is_array())
        {
            rows.sort_by_cached_key(|row| {
                let variant =
                    follow(row, &selector.path, Side::Both).and_then(|it| it.value.text());
                variant.and_then(|name| selector.variants.get(&*name).copied())
            });
        }
        let columns: Vec<_> = columns.iter().filter(|it| it.source.side.is_in(self.side)).collect();
        let mut header = [SIGNATURE, &FORMAT_VERSION.to_le_bytes(), &RESERVED, SIGNATURE].concat();
        write_count(&mut header, rows.len());
        write_count(&mut header, columns.len());
        let (mut blocks, mut choices, mut room) = (Vec::new(), Vec::new(), MAX_VALUES);
        for column in columns {
            let cells = self.gather(column, &rows);
            room = room.checked_sub(cells.values.len() + cells.lengths.len())?;
            let (block, choice) = encode(column, &cells);
            write_integer(&mut header, column.tag.into());
            header.extend([type_byte(column), choice.encoding]);
            header.extend((block.len() as u32).to_le_bytes());
            blocks.extend(block);
            choices.push(choice);
        }
        Some(([header, blocks].concat(), choices))
    }

    fn gather<'a>(&self, column: &Column, rows: &[&'a Node]) -> Cells<'a> {
        let mut cells = Cells::default();
        for &row in rows {
            let Some(array) = array_position(&column.path) else {
                let (datum, is_present) = self.datum(column, row, &column.path);
                cells.values.push(datum);
                cells.present_rows.push(is_present);
                continue;
            };
            let elements = match follow(row, &column.path[..array], self.side).map(|it| &it.value) {
                Some(Value::Array(elements)) => Some(&elements[..]),
                _ => None,
            };
            cells.present_rows.push(elements.is_some());
            cells.lengths.push(elements.unwrap_or_default().len());
            for element in elements.unwrap_or_default() {
                let (datum, is_present) = self.datum(column, element, &column.path[array + 1..]);
                cells.values.push(datum);
                cells.present_elements.push(is_present);
            }
        }
        cells
    }

    /// What is stored for the leaf at `path`, and whether it has a value.
    fn datum<'a>(&self, column: &Column, owner: &'a Node, path: &[Step]) -> (Datum<'a>, bool) {
        let value = follow(owner, path, self.side).map_or(&Value::Absent, |node| &node.value);
        let number = match value {
            Value::Text(text) if column.element == Element::String => {
                return (Datum::Text(text), true);
            }
            Value::Text(label) => {
                let numbers = match &column.meaning {
                    Meaning::Enum(name) => &self.model.enums[name.pascal()].numbers,
                    _ => &column.variants,
                };
                numbers.get(label).copied().unwrap_or(0).into()
            }
            Value::Bool(flag) => (*flag).into(),
            // A bitset's highest flag becomes the sign.
            Value::Integer(number) => *number as i64,
            Value::Real(number) if column.element == Element::F32 => {
                (*number as f32).to_bits().into()
            }
            Value::Real(number) => number.to_bits().cast_signed(),
            _ if column.element == Element::String => return (Datum::Text(""), false),
            _ => {
                let is_identity = column.is_rotation_w
                    && follow(owner, &path[..path.len() - 1], self.side).is_some();
                return (
                    Datum::Number(if is_identity { 1_f32.to_bits().into() } else { 0 }),
                    false,
                );
            }
        };
        (Datum::Number(number), true)
    }
}

/// The node at `path`, unless something on the way is absent or belongs to the other side.
fn follow<'a>(start: &'a Node, path: &[Step], side: Side) -> Option<&'a Node> {
    let end = path.iter().try_fold(start, |node, step| match (step, &node.value) {
        (Step::Member(member), _) => node.member(|name| name == member),
        (Step::Index(index), Value::Array(elements)) => elements.get(*index),
        _ => None,
    });
    end.filter(|node| node.side.is_in(side))
}

fn type_byte(column: &Column) -> u8 {
    let flag = |is_set: bool, bit: u8| if is_set { bit } else { 0 };
    column.element as u8
        | flag(column.is_array(), IS_ARRAY)
        | flag(column.is_optional, IS_OPTIONAL)
        | flag(column.has_optional_elements, HAS_OPTIONAL_ELEMENTS)
}

fn encode(column: &Column, cells: &Cells) -> (Vec<u8>, Choice) {
    let bitmap = |flags: &[bool]| bit_stream(1, flags.iter().map(|&flag| flag.into()));
    let mut block = Vec::new();
    if column.is_optional {
        block.extend(bitmap(&cells.present_rows));
    }
    if column.has_optional_elements {
        write_count(&mut block, cells.values.len());
        block.extend(bitmap(&cells.present_elements));
    }
    let all = match column.is_array() {
        true => encodings::of_arrays(column.element, &cells.lengths, &cells.values),
        false => encodings::of_values(column.element, &cells.values),
    };
    let candidates = all.iter().map(|(it, bytes)| (*it, block.len() + bytes.len())).collect();
    let (encoding, values) = smallest(all);
    block.extend(values);
    let choice = Choice { column: column.name.clone(), encoding, size: block.len(), candidates };
    (block, choice)
}

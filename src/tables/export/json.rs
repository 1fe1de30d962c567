//! Exporting as a JSON object keyed by entity name. Fields keep their written spelling.

use serde_json::{Number, Value as Json};

use crate::tables::database::{Contents, Database};
use crate::tables::value::{Node, Side, Value};

pub(super) fn entities(database: &Database, side: Side) -> Json {
    let included = database.stored.values().filter(|stored| stored.side.is_in(side));
    let entries = included.map(|stored| {
        let contents = match &stored.contents {
            Contents::Rows(rows) => rows.iter().map(|row| convert(row, side)).collect(),
            Contents::Constants(constants) => convert(constants, side),
            Contents::Labels(labels) => {
                labels.iter().map(|(label, number)| (label.pascal(), integer(*number))).collect()
            }
        };
        (stored.name.written(), contents)
    });
    entries.collect()
}

fn integer(number: i128) -> Json {
    Number::from_i128(number).map_or(Json::Null, Json::Number)
}

fn convert(node: &Node, side: Side) -> Json {
    match &node.value {
        // An element of the other side keeps its place, so that those after it keep theirs.
        _ if !node.side.is_in(side) => Json::Null,
        Value::Absent | Value::Invalid => Json::Null,
        Value::Bool(flag) => (*flag).into(),
        Value::Integer(number) => integer(*number),
        Value::Real(number) => (*number).into(),
        Value::Text(text) => text.as_str().into(),
        Value::Array(elements) => elements.iter().map(|element| convert(element, side)).collect(),
        Value::Record(members) => {
            let included = members.iter().filter(|(_, member)| member.side.is_in(side));
            included.map(|(name, member)| (name.written(), convert(member, side))).collect()
        }
    }
}

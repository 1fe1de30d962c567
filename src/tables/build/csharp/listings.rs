//! Enums and constant sets, which are in the code and in no binary file.

use super::classes::Types;
use super::syntax::{Code, Scope, identifier, keyword, string};
use crate::tables::model::{EnumType, Kind, Leaf, Meaning, TableType, ValueType};
use crate::tables::notation::Scalar;
use crate::tables::value::{Node, Value};

pub(super) fn write_enum(defined: &EnumType, name: &str, code: &mut Code) {
    code.summary(&defined.description);
    code.line(format!("public enum {name}\n{{"));
    let mut scope = Scope::reserving(&[]);
    for label in &defined.labels {
        code.summary(&label.description);
        code.line(format!("{} = {},", scope.claim(identifier(label.name.pascal())), label.number));
    }
    code.line("}");
}

pub(super) fn write_constants(set: &TableType, values: &Node, types: &mut Types, code: &mut Code) {
    let class = types.declared(set.name.pascal());
    code.summary(set.entity.description());
    code.line(format!("public static partial class {class}\n{{"));
    let mut scope = Scope::of_class(&class);
    for field in set.fields() {
        let Some(node) = values.member(|name| *name == field.name) else { continue };
        let type_name = types.type_of(&field.value, "", "");
        let modifiers = if type_name.ends_with(']') { "static readonly" } else { "const" };
        let name = scope.claim(identifier(field.name.pascal()));
        let value = literal(&node.value, &field.value, type_name.trim_end_matches("[]"), types);
        code.gap();
        code.summary(&field.description);
        code.line(format!("public {modifiers} {type_name} {name} = {value};"));
    }
    code.line("}");
}

/// `type_name` is that of a single value, or of an array's elements.
fn literal(value: &Value, of: &ValueType, type_name: &str, types: &Types) -> String {
    match (&of.kind, value) {
        (Kind::List(element), value) => {
            let elements = if let Value::Array(elements) = value { &elements[..] } else { &[] };
            let each = elements.iter().map(|it| literal(&it.value, element, type_name, types));
            format!("{{ {} }}", Vec::from_iter(each).join(", "))
        }
        // A label is given by its number, since a constant may have the name of its enum.
        (Kind::Leaf(Leaf { meaning: Meaning::Enum(name), .. }), Value::Text(label)) => {
            let number = types.model.enums[name.pascal()].numbers.get(label).unwrap_or(&0);
            format!("({type_name})({number}) /* {} */", identifier(label))
        }
        (_, Value::Text(text)) => string(text),
        (_, Value::Bool(flag)) => flag.to_string(),
        (_, Value::Integer(number)) => number.to_string(),
        (_, Value::Real(number)) if type_name == keyword(Scalar::Float) => format!("{number:?}f"),
        (_, Value::Real(number)) => format!("{number:?}"),
        _ if type_name == keyword(Scalar::String) => string(""),
        _ => format!("default({type_name})"),
    }
}

//! Serde's view of a [`Node`], whose errors remember the cell.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};

use super::grid::At;
use super::name::Name;
use super::value::{Node, Value};

/// The error for a value that does not fit the Rust type.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub(super) struct DeserializeError {
    message: String,
    /// The cell of the innermost node that the error passed through.
    pub(super) at: Option<At>,
    pub(super) missing: Option<&'static str>,
}

impl de::Error for DeserializeError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self { message: message.to_string(), at: None, missing: None }
    }

    fn missing_field(field: &'static str) -> Self {
        Self { missing: Some(field), ..Self::custom(format_args!("`{field}` is missing")) }
    }
}

fn read<'de, S: DeserializeSeed<'de>>(seed: S, node: &Node) -> Result<S::Value, DeserializeError> {
    seed.deserialize(node)
        .map_err(|error| DeserializeError { at: error.at.or(Some(node.at)), ..error })
}

struct Elements<I>(I);

impl<'a, I: ExactSizeIterator<Item = &'a Node>> Elements<I> {
    fn visit<'de, V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value, DeserializeError> {
        let length = self.0.len();
        let value = visitor.visit_seq(&mut self)?;
        match self.0.len() {
            0 => Ok(value),
            left => Err(de::Error::invalid_length(length, &(length - left).to_string().as_str())),
        }
    }
}

impl<'a, 'de, I: Iterator<Item = &'a Node>> de::SeqAccess<'de> for Elements<I> {
    type Error = DeserializeError;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, DeserializeError> {
        self.0.next().map(|node| read(seed, node)).transpose()
    }
}

struct Members<'a> {
    rest: &'a [(Name, Node)],
    /// The field names of the Rust struct that is being read, or none if it is not a struct.
    fields: &'static [&'static str],
}

impl<'de> de::MapAccess<'de> for Members<'_> {
    type Error = DeserializeError;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, DeserializeError> {
        let Some((name, _)) = self.rest.first() else { return Ok(None) };
        let key = match self.fields.contains(&name.snake()) {
            true => None,
            false => self.fields.iter().copied().find(|field| name.answers_to(field)),
        };
        seed.deserialize(key.unwrap_or(name.snake()).into_deserializer()).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<S::Value, DeserializeError> {
        let (_, node) = self.rest.split_off_first().ok_or_else(|| de::Error::custom("no value"))?;
        read(seed, node)
    }
}

impl<'de> Deserializer<'de> for &Node {
    type Error = DeserializeError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DeserializeError> {
        match &self.value {
            Value::Absent | Value::Invalid => visitor.visit_unit(),
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::Integer(number) => match i64::try_from(*number) {
                Ok(number) => visitor.visit_i64(number),
                Err(_) => visitor.visit_u64(*number as u64),
            },
            Value::Real(number) => visitor.visit_f64(*number),
            Value::Text(text) => visitor.visit_str(text),
            Value::Array(elements) => Elements(elements.iter()).visit(visitor),
            Value::Record(members) => visitor.visit_map(Members { rest: members, fields: &[] }),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DeserializeError> {
        match self.value {
            Value::Absent | Value::Invalid => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, DeserializeError> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, DeserializeError> {
        match &self.value {
            Value::Record(members) => visitor.visit_map(Members { rest: members, fields }),
            _ => self.deserialize_any(visitor),
        }
    }

    /// A record is also a tuple, so that `vec3f` and `color32` fit `[f32; 3]` and `[u8; 4]`.
    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        _: usize,
        visitor: V,
    ) -> Result<V::Value, DeserializeError> {
        match &self.value {
            Value::Record(members) => Elements(members.iter().map(|(_, node)| node)).visit(visitor),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, DeserializeError> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, DeserializeError> {
        match &self.value {
            Value::Text(label) => visitor.visit_enum(label.as_str().into_deserializer()),
            _ => self.deserialize_any(visitor),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf
        unit unit_struct seq map identifier ignored_any
    }
}

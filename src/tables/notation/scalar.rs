//! Numbers, flags and strings.

use crate::source::{Diagnostic, quoted};
use crate::tables::value::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tables) enum Scalar {
    Int,
    BigInt,
    Float,
    Double,
    Bitset,
    Bool,
    String,
}

/// An `f32` holds every integer up to this exactly, and an `f64` up to `EXACT_IN_DOUBLE`.
const EXACT_IN_FLOAT: i128 = 1 << 24;
const EXACT_IN_DOUBLE: i128 = 1 << 53;

enum ScalarError {
    Malformed,
    Fraction,
    Range,
    Commas,
}

impl Scalar {
    pub(in crate::tables) const NAMED: [(&str, Self); 7] = [
        ("int", Self::Int),
        ("bigint", Self::BigInt),
        ("float", Self::Float),
        ("double", Self::Double),
        ("bitset", Self::Bitset),
        ("bool", Self::Bool),
        ("string", Self::String),
    ];

    pub(in crate::tables) fn is_number(self) -> bool {
        !matches!(self, Self::Bool | Self::String)
    }

    /// Whether a primary key of this type can be referred to.
    pub(in crate::tables) fn is_id(self) -> bool {
        matches!(self, Self::Int | Self::BigInt | Self::String)
    }

    pub(in crate::tables) fn parse(self, text: &str) -> Result<Value, Diagnostic> {
        let parsed = match self {
            Self::Int => integer(text, i32::MAX.into()).map(Value::Integer),
            Self::BigInt => integer(text, i64::MAX.into()).map(Value::Integer),
            Self::Float => float(text).map(Value::Real),
            Self::Double => double(text).map(Value::Real),
            Self::Bitset => bitset(text).map(Value::Integer),
            Self::Bool => flag(text).map(Value::Bool),
            Self::String => Ok(Value::Text(text.to_owned())),
        };
        parsed.map_err(|error| self.describe(error, text))
    }

    fn describe(self, error: ScalarError, text: &str) -> Diagnostic {
        let (name, range) = match self {
            Self::Int => ("an int", "it is from -2,147,483,648 to 2,147,483,647"),
            Self::BigInt => ("a bigint", "it is from -2^63 to 2^63 - 1"),
            Self::Float => ("a float", "it reaches 3.4e38, or 2^24 in `0x` and `0b`"),
            Self::Double => ("a double", "it reaches 1.7e308, or 2^53 in `0x` and `0b`"),
            Self::Bitset => ("a bitset", "it has 64 bits in `0x` and `0b`, and 53 in decimal"),
            Self::Bool | Self::String => ("a bool", ""),
        };
        let refuse = |code, why: &str| Diagnostic::error(code, format!("{} {why}", quoted(text)));
        let malformed = refuse("bad-value", &format!("is not {name}"));
        match (error, self) {
            (_, Self::Bool) => malformed.help("it can be Y, YES, TRUE, N, NO, FALSE or a number"),
            (ScalarError::Range, _) => {
                refuse("overflow", &format!("does not fit {name}")).note(range)
            }
            (_, Self::Bitset) => malformed.help("write `0b…`, `0x…` or plain digits"),
            (ScalarError::Fraction, _) => refuse("bad-value", "is not a whole number"),
            (ScalarError::Commas, _) => {
                malformed.help("the decimal mark is `.`; `,` groups thousands")
            }
            (ScalarError::Malformed, _) => malformed,
        }
    }
}

/// The `f64` with the digits that `number` prints as, so that 0.1 stays 0.1.
pub(super) fn widen(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(number.into())
}

fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['-', '+']).unwrap_or(text))
}

/// `digits` without their `_`, each of which must stand between two digits.
fn ungroup(digits: &str, radix: u32) -> Result<String, ScalarError> {
    let is_group = |group: &str| !group.is_empty() && group.chars().all(|c| c.is_digit(radix));
    digits.split('_').all(is_group).then(|| digits.replace('_', "")).ok_or(ScalarError::Malformed)
}

/// A `0x` or `0b` literal, or `None` if it does not start like one.
fn radix_literal(text: &str) -> Option<Result<i128, ScalarError>> {
    let (is_negative, text) = split_sign(text);
    let radix = match text.get(..2)? {
        "0x" | "0X" => 16,
        "0b" | "0B" => 2,
        _ => return None,
    };
    Some(ungroup(&text[2..], radix).and_then(|digits| {
        let magnitude = i128::from_str_radix(&digits, radix).map_err(|_| ScalarError::Range)?;
        Ok(if is_negative { -magnitude } else { magnitude })
    }))
}

/// `digits` times ten to the `exponent`, kept exact.
struct Decimal {
    is_negative: bool,
    digits: String,
    exponent: i64,
}

impl Decimal {
    fn parse(text: &str) -> Result<Self, ScalarError> {
        let (is_negative, unsigned) = split_sign(text);
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        if (whole.is_empty() && fraction.is_empty()) || (text.contains(',') && text.contains('_')) {
            return Err(ScalarError::Malformed);
        }
        let part =
            |digits: &str| if digits.is_empty() { Ok("".into()) } else { ungroup(digits, 10) };
        let (digits, fraction) = (part(&whole.replace(',', "_"))?, part(fraction)?);
        // Commas must group thousands, or `1,5`, written for one and a half, would be fifteen.
        if whole.rsplit_once(',').is_some_and(|(_, last)| last.len() != 3 || whole.starts_with('0'))
        {
            return Err(ScalarError::Commas);
        }
        let (is_small, power) = split_sign(exponent);
        let power = i64::from(ungroup(power, 10)?.parse().unwrap_or(u32::MAX));
        let exponent = if is_small { -power } else { power } - fraction.len() as i64;
        Ok(Self { is_negative, digits: digits + &fraction, exponent })
    }

    fn whole(&self) -> Result<i128, ScalarError> {
        let digits = self.digits.trim_end_matches('0');
        if digits.is_empty() {
            return Ok(0);
        }
        let power = self.exponent + (self.digits.len() - digits.len()) as i64;
        if power < 0 {
            return Err(ScalarError::Fraction);
        }
        let scale = u32::try_from(power).ok().and_then(|power| 10_i128.checked_pow(power));
        let magnitude = digits.parse::<i128>().ok().and_then(|digits| digits.checked_mul(scale?));
        magnitude.map(|it| if self.is_negative { -it } else { it }).ok_or(ScalarError::Range)
    }

    fn plain(&self) -> String {
        format!("{}{}e{}", if self.is_negative { "-" } else { "" }, self.digits, self.exponent)
    }
}

fn within(number: i128, least: i128, most: i128) -> Result<i128, ScalarError> {
    if (least..=most).contains(&number) { Ok(number) } else { Err(ScalarError::Range) }
}

fn integer(text: &str, most: i128) -> Result<i128, ScalarError> {
    let number = text.parse().ok().map(Ok).or_else(|| radix_literal(text));
    within(number.unwrap_or_else(|| Decimal::parse(text)?.whole())?, -most - 1, most)
}

fn real(text: &str, exact: i128, round: impl Fn(&str) -> Option<f64>) -> Result<f64, ScalarError> {
    match radix_literal(text) {
        Some(number) => Ok(within(number?, -exact, exact)? as f64),
        None => round(&Decimal::parse(text)?.plain())
            .filter(|it| it.is_finite())
            .ok_or(ScalarError::Range),
    }
}

fn float(text: &str) -> Result<f64, ScalarError> {
    real(text, EXACT_IN_FLOAT, |plain| plain.parse().ok().map(widen))
}

fn double(text: &str) -> Result<f64, ScalarError> {
    real(text, EXACT_IN_DOUBLE, |plain| plain.parse().ok())
}

fn bitset(text: &str) -> Result<i128, ScalarError> {
    match radix_literal(text) {
        _ if text.starts_with(['-', '+']) => Err(ScalarError::Malformed),
        Some(bits) => within(bits?, 0, u64::MAX.into()),
        None => {
            within(ungroup(text, 10)?.parse().map_err(|_| ScalarError::Range)?, 0, EXACT_IN_DOUBLE)
        }
    }
}

fn flag(text: &str) -> Result<bool, ScalarError> {
    match text.to_ascii_lowercase().as_str() {
        "y" | "yes" | "true" => Ok(true),
        "n" | "no" | "false" => Ok(false),
        _ => double(text).map(|number| number != 0.0),
    }
}

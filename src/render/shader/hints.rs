//! Likely fixes for the mistakes that newcomers to WGSL make most, where naga gives none.

use crate::source::{nearest, quoted};

const UNKNOWN_NAME: &str = "no definition in scope for identifier: ";

/// A part of one of naga's messages, and the help for it.
const HINTS: &[(&str, &str)] = &[
    ("The `return` expression None", "every path through the function needs a `return`"),
    ("Uses operations forbidden", "a compute shader has no `dpdx`, `dpdy`, `fwidth` or `discard`"),
    ("can't work with", "WGSL converts no number by itself: write `f32(x)` or `vec2<f32>(pixel)`"),
    ("found \"void\"", "this is read as WGSL, so GLSL or HLSL has to be translated"),
    ("found \"#\"", "WGSL has no preprocessor: write `const NAME = 1.0;`"),
    ("found \"?\"", "WGSL has no `?:`, but has `select(if_false, if_true, condition)`"),
    ("`mod`", "WGSL's remainder is `%`, and GLSL's `mod` is `x - y * floor(x / y)`"),
    ("`iTime`", "an effect has `seconds()`"),
    ("`iResolution`", "an effect has `picture_size()`"),
];

/// The help for a message about the shader `text`.
pub(super) fn hint(message: &str, text: &str) -> Option<String> {
    if let Some((_, help)) = HINTS.iter().find(|(part, _)| message.contains(part)) {
        return Some((*help).to_owned());
    }
    let name = message.strip_prefix(UNKNOWN_NAME)?.trim_matches('`');
    let declared =
        ["fn ", "const ", "let ", "var "].into_iter().flat_map(|it| text.split(it).skip(1));
    let names =
        declared.filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next());
    let meant = nearest(name, names.filter(|&declared| declared != name))?;
    Some(format!("did you mean {}?", quoted(meant)))
}

//! Likely fixes for the mistakes that newcomers to WGSL make most, where naga gives none.

use crate::source::{nearest, quoted};

const UNKNOWN_NAME: &str = "no definition in scope for identifier: ";

/// A part of one of naga's messages, and the help for it.
const HINTS: [(&str, &str); 3] = [
    ("The `return` expression None", "every path through the function needs a `return`"),
    ("Uses operations forbidden", "a compute shader has no `dpdx`, `dpdy`, `fwidth` or `discard`"),
    ("found \"void\"", "this is read as WGSL, so GLSL or HLSL has to be translated"),
];

/// The help for a message about the shader `text`.
pub(super) fn hint(message: &str, text: &str) -> Option<String> {
    if let Some(name) = message.strip_prefix(UNKNOWN_NAME) {
        let declared =
            ["fn ", "const ", "let ", "var "].into_iter().flat_map(|it| text.split(it).skip(1));
        let names = declared
            .filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next());
        let name = name.trim_matches('`');
        let meant = nearest(name, names.filter(|&declared| declared != name))?;
        return Some(format!("did you mean {}?", quoted(meant)));
    }
    HINTS.iter().find(|(part, _)| message.contains(part)).map(|(_, help)| (*help).to_owned())
}

//! Refusing WGSL that would overflow the stack: naga recurses once for each operator in a row.

use std::sync::Arc;

use crate::Error;
use crate::source::{Diagnostic, Source};

const MAX_OPERATORS: usize = 1000;

pub(super) fn check(file: &Arc<Source>) -> Result<(), Error> {
    let is_operator = |byte: u8| b"+-*/%&|^<>.[".contains(&byte);
    let mut count = 0;
    for line in file.lines() {
        let code = line.text.split("//").next().unwrap_or_default().as_bytes();
        for (at, &byte) in code.iter().enumerate() {
            let is_fraction = byte == b'.' && code.get(at + 1).is_some_and(u8::is_ascii_digit);
            let is_first = at == 0 || !is_operator(code[at - 1]);
            count = match byte {
                b';' | b',' | b'{' | b'}' => 0,
                _ => count + usize::from(is_operator(byte) && is_first && !is_fraction),
            };
            if count > MAX_OPERATORS {
                let message = format!("an expression has more than {MAX_OPERATORS} operators");
                let fault = Diagnostic::error("shader", message).at(line.slice(at..at + 1), "");
                return Err(Error::file(fault.help("split it into statements, or use a loop")));
            }
        }
    }
    Ok(())
}

//! What an effect must and must not declare.

use std::sync::Arc;

use wgpu::naga::{Function, Module, Scalar, TypeInner, VectorSize};

use crate::Error;
use crate::render::shader::Program;
use crate::source::{Diagnostic, Source, quoted};

const SIGNATURE: &str = "fn effect(pixel: vec2<i32>) -> vec3<f32>";

/// The names that an effect may not take, since the code round it calls them. A later version can
/// only shorten this list.
const RESERVED: &str = "colour_at depth_at picture_size seconds atomicLoad atomicStore bitcast clamp \
    select textureDimensions textureLoad textureStore";

pub(super) fn refuse_reserved(source: &Arc<Source>) -> Result<(), Error> {
    let mut depth = 0;
    for line in
        source.lines().map(|line| line.slice(0..line.text.find("//").unwrap_or(line.text.len())))
    {
        // A local name shadows nothing of ours.
        let is_global = depth == 0;
        depth += line.text.matches('{').count() as isize - line.text.matches('}').count() as isize;
        let (keyword, rest) = line.trim().first_word();
        let rest = rest.trim();
        let name =
            rest.slice(0..rest.text.find(['(', ':', '=', ' ', '{']).unwrap_or(rest.text.len()));
        let declares =
            ["fn", "const", "alias", "struct", "override", "var<private>"].contains(&keyword.text);
        if is_global && declares && RESERVED.split_whitespace().any(|it| it == name.text) {
            let fault = Diagnostic::error("shader", format!("{} is taken", quoted(name.text)));
            return Err(Error::file(fault.at(name, "").help("give yours another name")));
        }
    }
    Ok(())
}

pub(super) fn refuse_bindings(module: &Module, source: &Source) -> Result<(), Error> {
    let bound = module.global_variables.iter().filter(|(_, variable)| variable.binding.is_some());
    let mut names = bound.filter_map(|(_, variable)| variable.name.as_deref());
    let Some(name) = names.find(|name| !name.starts_with("cub3d_")) else { return Ok(()) };
    let message = format!(
        "{} binds {}, and an effect has no bindings",
        source.path().display(),
        quoted(name)
    );
    let help = "it reads `colour_at`, `depth_at`, `picture_size` and `seconds`";
    Err(Error::file(Diagnostic::error("shader", message).help(help)))
}

pub(super) fn function<'a>(module: &'a Module, name: &str) -> Option<&'a Function> {
    module.functions.iter().map(|(_, each)| each).find(|each| each.name.as_deref() == Some(name))
}

pub(super) fn check_signature(program: &Program) -> Result<(), Error> {
    let module = &program.module;
    let is_vector =
        |kind, size, scalar| module.types[kind].inner == TypeInner::Vector { size, scalar };
    let fits = |effect: &Function| {
        matches!(&effect.arguments[..], [pixel] if is_vector(pixel.ty, VectorSize::Bi, Scalar::I32))
            && effect
                .result
                .as_ref()
                .is_some_and(|it| is_vector(it.ty, VectorSize::Tri, Scalar::F32))
    };
    let fault = match function(module, "effect").map(fits) {
        Some(true) => return Ok(()),
        Some(false) => Diagnostic::error("shader", "`effect` takes or returns the wrong type"),
        None => Diagnostic::error("shader", "this file has no function `effect`"),
    };
    let fault = program.place_of("effect").into_iter().fold(fault, |fault, it| fault.at(it, ""));
    Err(Error::file(fault.help(format!("an effect defines `{SIGNATURE}`"))))
}

//! Removing the branches that a shader's overrides have switched off.
//!
//! A driver would drop them too, but only after it has inlined all that they call, on every start.

use wgpu::naga::compact::{KeepUnused, compact};
use wgpu::naga::{Block, Expression, Handle, Literal, Module, Statement};

/// Removes the dead branches, and all that only they use. The overrides must already have been
/// replaced by their values.
pub(super) fn prune(module: &mut Module) {
    let Module { functions, entry_points, constants, global_expressions, .. } = module;
    let called = functions.iter_mut().map(|(_, function)| function);
    for function in called.chain(entry_points.iter_mut().map(|entry| &mut entry.function)) {
        let known = |condition: Handle<Expression>| {
            let value = match function.expressions[condition] {
                Expression::Constant(constant) => &global_expressions[constants[constant].init],
                ref other => other,
            };
            if let &Expression::Literal(Literal::Bool(value)) = value { Some(value) } else { None }
        };
        prune_block(&mut function.body, &known);
        // A name would keep its expression, even with the statement gone.
        function.named_expressions.clear();
    }
    compact(module, KeepUnused::No);
}

/// Returns whether the block is sure to jump away before its end.
fn prune_block(block: &mut Block, known: &impl Fn(Handle<Expression>) -> Option<bool>) -> bool {
    let last = block.iter_mut().position(|statement| prune_statement(statement, known));
    last.inspect(|last| block.cull(last + 1..)).is_some()
}

fn prune_statement(
    statement: &mut Statement,
    known: &impl Fn(Handle<Expression>) -> Option<bool>,
) -> bool {
    if let Statement::If { condition, accept, reject } = statement
        && let Some(holds) = known(*condition)
    {
        *statement = Statement::Block(std::mem::take(if holds { accept } else { reject }));
    }
    match statement {
        Statement::Block(inner) => prune_block(inner, known),
        Statement::If { accept, reject, .. } => {
            prune_block(accept, known) & prune_block(reject, known)
        }
        // A loop's `continuing` can use what its body defines after a `break`, so that all stays.
        Statement::Loop { body, .. } => {
            body.iter_mut().for_each(|statement| _ = prune_statement(statement, known));
            false
        }
        other => matches!(other, Statement::Return { .. }),
    }
}

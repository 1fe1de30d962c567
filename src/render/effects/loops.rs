//! Counting an effect's loops, so that an endless one is a message and not a frozen machine.
//!
//! Each loop gets `if cub3d_iterations_left == 0u { return; } cub3d_iterations_left--;` at its top.

use wgpu::naga::{
    Arena, BinaryOperator, Block, Expression, GlobalVariable, Handle, Literal, Module, Span,
    Statement,
};

const COUNTER: &str = "cub3d_iterations_left";
/// It must match the counter's first value in `inputs.wgsl`.
pub(super) const MAX_ITERATIONS: u32 = 50_000;

const NOWHERE: Span = Span::UNDEFINED;

pub(super) fn count_iterations(module: &mut Module) {
    let Some(counter) = find_counter(module) else { return };
    for (_, function) in module.functions.iter_mut() {
        let (expressions, result) = (&mut function.expressions, function.result.as_ref());
        let mut check = |may_return: bool| {
            let zero = result.filter(|_| may_return).map(|it| Expression::ZeroValue(it.ty));
            let value = zero.map(|zero| expressions.append(zero, NOWHERE));
            let exit = if may_return { Statement::Return { value } } else { Statement::Break };
            count_down(expressions, counter, exit)
        };
        add_to_loops(&mut function.body, true, &mut check);
    }
}

pub(super) fn find_counter(module: &Module) -> Option<Handle<GlobalVariable>> {
    module.global_variables.fetch_if(|variable| variable.name.as_deref() == Some(COUNTER))
}

/// WGSL allows no `return` in a `continuing` block, so a loop in one is left by `break`.
fn add_to_loops(block: &mut Block, may_return: bool, check: &mut dyn FnMut(bool) -> Block) {
    for statement in block.iter_mut() {
        match statement {
            Statement::Block(inner) => add_to_loops(inner, may_return, check),
            Statement::If { accept, reject, .. } => {
                add_to_loops(accept, may_return, check);
                add_to_loops(reject, may_return, check);
            }
            Statement::Switch { cases, .. } => {
                cases.iter_mut().for_each(|case| add_to_loops(&mut case.body, may_return, check));
            }
            Statement::Loop { body, continuing, .. } => {
                add_to_loops(body, may_return, check);
                add_to_loops(continuing, false, check);
                body.splice(0..0, check(may_return));
            }
            _ => {}
        }
    }
}

fn count_down(
    expressions: &mut Arena<Expression>,
    counter: Handle<GlobalVariable>,
    exit: Statement,
) -> Block {
    let first_emitted = expressions.len() + 3;
    let mut add = |expression: Expression| expressions.append(expression, NOWHERE);
    let pointer = add(Expression::GlobalVariable(counter));
    let [zero, one] = [0, 1].map(|number| add(Expression::Literal(Literal::U32(number))));
    let left = add(Expression::Load { pointer });
    let condition = add(Expression::Binary { op: BinaryOperator::Equal, left, right: zero });
    let value = add(Expression::Binary { op: BinaryOperator::Subtract, left, right: one });
    Block::from_vec(vec![
        Statement::Emit(expressions.range_from(first_emitted)),
        Statement::If { condition, accept: Block::from_vec(vec![exit]), reject: Block::new() },
        Statement::Store { pointer, value },
    ])
}

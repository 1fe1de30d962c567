//! Counting an effect's loops, so that an endless one is a message and not a frozen machine.
//!
//! Each loop gets `if cub3d_iterations_left <= 0 { return; }` at its top, and
//! `cub3d_iterations_left--;` at the end of each lap.

use wgpu::naga::{
    Arena, BinaryOperator, Block, Expression, GlobalVariable, Handle, Literal, Module, Span,
    Statement,
};

use crate::render::shader::inner_blocks;

const COUNTER: &str = "cub3d_iterations_left";
/// It must match the counter's first value in `inputs.wgsl`.
pub(super) const MAX_ITERATIONS: u32 = 50_000;

const NOWHERE: Span = Span::UNDEFINED;

pub(super) fn count_iterations(module: &mut Module) {
    let Some(counter) = find_counter(module) else { return };
    let is_ours = |name: &String| name.starts_with("cub3d_");
    for (_, function) in module.functions.iter_mut().filter(|(_, it)| !it.name.iter().any(is_ours))
    {
        let (expressions, result) = (&mut function.expressions, function.result.as_ref());
        let mut check = |may_return: bool| {
            let zero = result.filter(|_| may_return).map(|it| Expression::ZeroValue(it.ty));
            let value = zero.map(|zero| expressions.append(zero, NOWHERE));
            let exit = if may_return { Statement::Return { value } } else { Statement::Break };
            let test =
                compute(expressions, counter, BinaryOperator::LessEqual, 0, |_, condition| {
                    Statement::If {
                        condition,
                        accept: Block::from_vec(vec![exit]),
                        reject: Block::new(),
                    }
                });
            let store = |pointer, value| Statement::Store { pointer, value };
            [test, compute(expressions, counter, BinaryOperator::Subtract, 1, store)]
        };
        add_to_loops(&mut function.body, true, &mut check);
    }
}

pub(super) fn find_counter(module: &Module) -> Option<Handle<GlobalVariable>> {
    module.global_variables.fetch_if(|variable| variable.name.as_deref() == Some(COUNTER))
}

/// WGSL allows no `return` in a `continuing` block, so a loop in one is left by `break`.
fn add_to_loops(block: &mut Block, may_return: bool, check: &mut dyn FnMut(bool) -> [Block; 2]) {
    for statement in block.iter_mut() {
        match statement {
            Statement::Loop { body, continuing, .. } => {
                add_to_loops(body, may_return, check);
                add_to_loops(continuing, false, check);
                let [test, count] = check(may_return);
                body.splice(0..0, test);
                continuing.splice(0..0, count);
            }
            other => {
                inner_blocks(other).into_iter().for_each(|it| add_to_loops(it, may_return, check))
            }
        }
    }
}

/// Works out `counter op number`, and gives `statement` a pointer to the counter and that result.
fn compute(
    expressions: &mut Arena<Expression>,
    counter: Handle<GlobalVariable>,
    op: BinaryOperator,
    number: i32,
    statement: impl FnOnce(Handle<Expression>, Handle<Expression>) -> Statement,
) -> Block {
    let pointer = expressions.append(Expression::GlobalVariable(counter), NOWHERE);
    let right = expressions.append(Expression::Literal(Literal::I32(number)), NOWHERE);
    let first_emitted = expressions.len();
    let left = expressions.append(Expression::Load { pointer }, NOWHERE);
    let result = expressions.append(Expression::Binary { op, left, right }, NOWHERE);
    let emit = Statement::Emit(expressions.range_from(first_emitted));
    Block::from_vec(vec![emit, statement(pointer, result)])
}

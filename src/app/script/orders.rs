//! The lines of a script that give an order in the Wilds, such as `level hound`.

use crate::game::wilds::Order;
use crate::level::values::whole_number;
use crate::rules::Id;
use crate::source::{Diagnostic, Piece};

/// How each order is written.
const FORMS: [&str; 15] = [
    "clock SECONDS",
    "lead SPECIES",
    "rest SPECIES",
    "level SPECIES",
    "train SPECIES SKILL",
    "awaken SPECIES",
    "resonate SPECIES",
    "buy SLOT",
    "claim PERCENT",
    "gift",
    "dispatch SPECIES REGION",
    "recall SPECIES",
    "travel STAGE",
    "camp",
    "retry",
];

/// A user's tables may have ids with characters that would end a word or begin a comment.
const ESCAPES: [(&str, &str); 3] = [("%", "%25"), (" ", "%20"), ("#", "%23")];

fn name_of(form: &str) -> &str {
    form.split(' ').next().unwrap_or(form)
}

pub(super) fn names() -> impl Iterator<Item = &'static str> + Clone {
    FORMS.into_iter().map(name_of)
}

/// Returns `None` if the line does not begin with an order's name.
pub(super) fn parse(line: Piece) -> Option<Result<Order, Diagnostic>> {
    let words: Vec<Piece> = line.words().collect();
    let form = FORMS.into_iter().find(|form| name_of(form) == words[0].text)?;
    let order = read(&words).transpose();
    Some(order.unwrap_or_else(|| {
        Err(Diagnostic::error("bad-order", format!("this order is written `{form}`")).at(line, ""))
    }))
}

fn read(words: &[Piece]) -> Result<Option<Order>, Diagnostic> {
    Ok(Some(match (words[0].text, &words[1..]) {
        ("clock", [seconds]) => Order::Clock(seconds.text.parse().map_err(|_| {
            let message = "the time must be a whole number of seconds since 1970";
            Diagnostic::error("bad-number", message).at(*seconds, "")
        })?),
        ("lead", [species]) => Order::Lead(id(species)),
        ("rest", [species]) => Order::Rest(id(species)),
        ("level", [species]) => Order::Level(id(species)),
        ("train", [species, skill]) => Order::Train(id(species), id(skill)),
        ("awaken", [species]) => Order::Awaken(id(species)),
        ("resonate", [species]) => Order::Resonate(id(species)),
        ("buy", [slot]) => Order::Buy(id(slot)),
        ("claim", [percent]) => Order::Claim(whole_number(*percent, "percentage")?),
        ("gift", []) => Order::Gift,
        ("dispatch", [species, region]) => Order::Dispatch(id(species), id(region)),
        ("recall", [species]) => Order::Recall(id(species)),
        ("travel", [stage]) => Order::Travel(whole_number(*stage, "stage's number")?),
        ("camp", []) => Order::Camp,
        ("retry", []) => Order::Retry,
        _ => return Ok(None),
    }))
}

pub(super) fn line(order: &Order) -> String {
    let words = match order {
        Order::Clock(seconds) => format!("clock {seconds}"),
        Order::Lead(species) => format!("lead {}", word(species)),
        Order::Rest(species) => format!("rest {}", word(species)),
        Order::Level(species) => format!("level {}", word(species)),
        Order::Train(species, skill) => format!("train {} {}", word(species), word(skill)),
        Order::Awaken(species) => format!("awaken {}", word(species)),
        Order::Resonate(species) => format!("resonate {}", word(species)),
        Order::Buy(slot) => format!("buy {}", word(slot)),
        Order::Claim(percent) => format!("claim {percent}"),
        Order::Gift => "gift".to_owned(),
        Order::Dispatch(species, region) => format!("dispatch {} {}", word(species), word(region)),
        Order::Recall(species) => format!("recall {}", word(species)),
        Order::Travel(stage) => format!("travel {stage}"),
        Order::Camp => "camp".to_owned(),
        Order::Retry => "retry".to_owned(),
    };
    words + "\n"
}

fn word<T>(id: &Id<T>) -> String {
    ESCAPES.iter().fold(id.as_str().to_owned(), |text, (plain, code)| text.replace(plain, code))
}

fn id<T>(word: &Piece) -> Id<T> {
    let escapes = ESCAPES.iter().rev();
    Id::new(escapes.fold(word.text.to_owned(), |text, (plain, code)| text.replace(code, plain)))
}

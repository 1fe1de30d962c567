//! The encoding report: where the bytes of a binary target went.

use std::cmp::Reverse;

use super::encodings::NAMES;
use super::file::Choice;

const LARGEST_SHOWN: usize = 20;

/// `choices` has each column's, after the name of its file.
pub(super) fn write(files: usize, total: usize, choices: &[(&str, Choice)]) -> String {
    let stored: usize = choices.iter().map(|(_, it)| it.size).sum();
    let plain: usize = choices.iter().map(|(_, it)| it.candidates[0].1).sum();
    let mut lines = vec![
        "Encoding report, version 1. Sizes are in bytes.".to_owned(),
        String::new(),
        format!("{files:>10}  files"),
        format!("{:>10}  columns", choices.len()),
        format!("{total:>10}  in total"),
        format!("{:>10}  in headers", total - stored),
        format!("{stored:>10}  in columns"),
        format!("{plain:>10}  in columns, if all were plain"),
        String::new(),
        "     bytes  columns  encoding".to_owned(),
    ];
    for (encoding, name) in (0..).zip(NAMES) {
        let sizes = choices.iter().filter(|(_, it)| it.encoding == encoding).map(|it| it.1.size);
        if let (count @ 1.., size) = (sizes.clone().count(), sizes.sum::<usize>()) {
            lines.push(format!("{size:>10}  {count:>7}  {encoding:>2} {name}"));
        }
    }
    lines.extend(
        ["", "The largest columns, in each encoding that applies. * is the one chosen."]
            .map(String::from),
    );
    let mut largest: Vec<_> = choices.iter().collect();
    largest.sort_by_key(|(_, choice)| Reverse(choice.size));
    for (file, choice) in largest.into_iter().take(LARGEST_SHOWN) {
        lines.extend([String::new(), format!("{file}.{}", choice.column)]);
        for &(encoding, size) in &choice.candidates {
            let mark = if encoding == choice.encoding { '*' } else { ' ' };
            lines.push(format!("{size:>10} {mark}{encoding:>2} {}", NAMES[usize::from(encoding)]));
        }
    }
    lines.join("\n") + "\n"
}

//! Numbers as spreadsheets write them, in any country.

use super::titles::quoted;
use crate::decimal::Decimal;

/// The mark that a file's cells use, if they agree; else the one that was given, which may be meant for another file.
/// With neither, a file with commas between its cells is as the app wrote it.
pub fn decimal_of(cells: impl Iterator<Item = String>, given: Option<Decimal>, separator: u8) -> Option<Decimal> {
    let (mut points, mut commas) = (0, 0);
    for cell in cells {
        match (Decimal::Point.read(cell.trim()), Decimal::Comma.read(cell.trim())) {
            (Some(_), None) => points += 1,
            (None, Some(_)) => commas += 1,
            _ => {}
        }
    }
    match (points, commas) {
        (0, 0) if separator == b',' => given.or(Some(Decimal::Point)),
        // One stray cell does not make a file ambiguous.
        _ if points > 20 * commas => Some(Decimal::Point),
        _ if commas > 20 * points => Some(Decimal::Comma),
        _ => given,
    }
}

/// `decimal` is asked only if the text can be read in two ways, and has none of the marks known to be `thousands`.
pub fn read(text: &str, thousands: &[char], decimal: impl FnOnce() -> Option<Decimal>) -> Result<Option<f64>, String> {
    let text = text.trim_start_matches('\'');
    if let Some(plain) = text.parse().ok().filter(|_| is_plainly_pointed(text)) {
        return Ok(Some(plain));
    }
    match (Decimal::Point.read(text), Decimal::Comma.read(text)) {
        (Some(pointed), Some(other)) if text.contains(thousands) => Ok(Some(pointed.max(other))),
        (Some(pointed), Some(other)) if pointed != other => match decimal() {
            Some(Decimal::Point) => Ok(Some(pointed)),
            Some(Decimal::Comma) => Ok(Some(other)),
            None => {
                Err(format!("{} could be {pointed} or {other}. Add --decimal point or --decimal comma.", quoted(text)))
            }
        },
        (pointed, other) => Ok(pointed.or(other).filter(|number| number.is_finite())),
    }
}

/// Most cells are, and need no second reading.
fn is_plainly_pointed(text: &str) -> bool {
    text.len() < 20
        && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
        && text.rfind('.').is_none_or(|at| text.len() - at != 4)
}

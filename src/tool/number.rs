//! Numbers that arrive as text: "71,4", "1 1/2", "½".

use crate::decimal::Decimal;

const VULGAR: [(char, &str); 15] = [
    ('½', "1/2"),
    ('⅓', "1/3"),
    ('⅔', "2/3"),
    ('¼', "1/4"),
    ('¾', "3/4"),
    ('⅕', "1/5"),
    ('⅖', "2/5"),
    ('⅗', "3/5"),
    ('⅘', "4/5"),
    ('⅙', "1/6"),
    ('⅚', "5/6"),
    ('⅛', "1/8"),
    ('⅜', "3/8"),
    ('⅝', "5/8"),
    ('⅞', "7/8"),
];

#[derive(Debug, PartialEq)]
pub enum Unreadable {
    /// "1,200": a thousands separator in one country and a decimal comma in the next.
    Ambiguous,
    NotANumber,
}

pub fn parse(text: &str) -> Result<f64, Unreadable> {
    let text =
        VULGAR.iter().fold(text.replace('⁄', "/"), |text, (sign, plain)| text.replace(*sign, &format!(" {plain}")));
    let number = match text.split_whitespace().collect::<Vec<_>>()[..] {
        [only] if only.contains('/') => fraction(only),
        [only] => decimal(only)?,
        [whole, part] => whole.parse::<u32>().ok().zip(fraction(part)).map(|(whole, part)| f64::from(whole) + part),
        _ => None,
    };
    number.filter(|number| number.is_finite()).ok_or(Unreadable::NotANumber)
}

fn fraction(text: &str) -> Option<f64> {
    let (top, bottom) = text.split_once('/')?;
    Some(f64::from(top.parse::<u32>().ok()?) / f64::from(bottom.parse::<u32>().ok()?))
}

/// A lone point is a decimal point, as it is in JSON.
fn decimal(text: &str) -> Result<Option<f64>, Unreadable> {
    match (Decimal::Point.read(text), Decimal::Comma.read(text)) {
        (Some(_), Some(_)) if text.contains(',') => Err(Unreadable::Ambiguous),
        (pointed, other) => Ok(pointed.or(other)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_as_people_write_them() {
        for (text, number) in [("71,4", 71.4), ("1 1/2", 1.5), ("½", 0.5), ("1½", 1.5), ("0,250", 0.25), (" 7 ", 7.0)]
        {
            assert_eq!(parse(text), Ok(number), "{text}");
        }
        for text in ["1,200.5", "1.200,5", "1200,500"] {
            assert_eq!(parse(text), Ok(1200.5), "{text}");
        }
    }

    #[test]
    fn what_could_be_two_numbers_or_none_is_refused() {
        assert_eq!(parse("1,200"), Err(Unreadable::Ambiguous));
        for text in ["NaN", "inf", "1/0", "1e999", "7 oz", "1,2,3", "1 200", ""] {
            assert_eq!(parse(text), Err(Unreadable::NotANumber), "{text}");
        }
    }
}

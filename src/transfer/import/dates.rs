//! Dates and times as apps and spreadsheets write them. A zone is ignored: the file's own date and clock are kept.

use std::collections::HashSet;
use std::sync::LazyLock;

use chrono::{DateTime, FixedOffset, NaiveDate, NaiveTime, TimeDelta, Timelike};
use regex_lite::Regex;

use super::titles::quoted;
use crate::decimal::Decimal;

#[derive(clap::ValueEnum, Clone, Copy, PartialEq)]
pub enum DateOrder {
    Dmy,
    Mdy,
}

/// How each month's name starts in English, German, French, Spanish, Italian, Portuguese and Dutch.
const MONTHS: [&str; 12] = [
    "jan jän ene gen",
    "feb fév fev",
    "mar mär mrz mrt maa",
    "apr avr abr",
    "may mai mag mei",
    "jun juin giu",
    "jul juil lug",
    "aug aoû aou ago",
    "sep set",
    "oct okt ott out",
    "nov",
    "dec dez déc dic",
];

static CLOCK: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let pattern = r"(?xi) (?:^|[\sT,]+) (?:at[\s])? ([0-9]{1,2})
        (?: [:h]([0-9]{2}) (?::([0-9]{2})(?:[.,][0-9]+)?)? [\s]* ([ap]\.?[\s]?m\.?)? | [\s]*([ap]m) )
        [\s]* (?:z|utc|gmt|uhr)? [\s]* (?:[+-][0-9]{2}:?(?:[0-9]{2})?)? $";
    // Phones write a narrow space before "PM", and this crate's own class is ASCII.
    Regex::new(&pattern.replace(r"\s", r"\s\x{a0}\x{2000}-\x{200a}\x{202f}\x{3000}")).ok()
});

/// Splits off a clock time at the end. None if there is one but it is impossible.
fn split_clock(text: &str) -> Option<(&str, Option<NaiveTime>)> {
    let has_clock = text.contains([':', 'h']) || text.ends_with(['m', 'M']);
    let Some(found) = CLOCK.as_ref().filter(|_| has_clock).and_then(|clock| clock.captures(text)) else {
        return Some((text, None));
    };
    let number = |group: usize| found.get(group).map_or(Some(0), |digits| digits.as_str().parse::<u32>().ok());
    let hour = match (number(1)?, found.get(4).or(found.get(5))) {
        (hour, None) => hour,
        (hour @ 0..=12, Some(half)) => hour % 12 + if half.as_str().starts_with(['p', 'P']) { 12 } else { 0 },
        _ => return None,
    };
    Some((&text[..found.get(0)?.start()], Some(NaiveTime::from_hms_opt(hour, number(2)?, number(3)?)?)))
}

/// Excel counts days from 30 December 1899, and a time is a fraction of one.
fn serial(text: &str) -> Option<(NaiveDate, NaiveTime)> {
    let days = Decimal::Point.read(text).or_else(|| Decimal::Comma.read(text));
    let days = days.filter(|days| (0.0..100_000.0).contains(days))?;
    let moment = NaiveDate::from_ymd_opt(1899, 12, 30)?.and_time(NaiveTime::MIN)
        + TimeDelta::seconds((days * 86_400.0).round() as i64);
    Some((moment.date(), moment.time()))
}

pub fn time(text: &str) -> Option<NaiveTime> {
    let is_fraction = text == "0" || ((text.starts_with("0.") || text.starts_with("0,")) && text.len() != 4);
    if is_fraction { Some(serial(text)?.1) } else { split_clock(text)?.1 }
}

/// From "UTC+0130".
pub fn offset(text: &str) -> Option<FixedOffset> {
    text.trim_start_matches(char::is_alphabetic).parse().ok()
}

/// Seconds, from "1:05:30" or "5:30". A spreadsheet may have made the first a time of day.
pub fn duration(text: &str) -> Option<u32> {
    match text.split(':').map(|part| part.parse::<u16>().ok().map(u32::from)).collect::<Option<Vec<_>>>().as_deref() {
        Some([hours, minutes, seconds]) => Some(3600 * hours + 60 * minutes + seconds),
        Some([minutes, seconds]) => Some(60 * minutes + seconds),
        _ => Some(time(text)?.num_seconds_from_midnight()),
    }
}

/// The date read day first, and month first. The two are the same unless it is all numbers with the year last.
fn readings(text: &str) -> Option<[Option<NaiveDate>; 2]> {
    let lower = text.to_lowercase();
    let numbers: Vec<&str> =
        lower.split(|letter: char| !letter.is_ascii_digit()).filter(|part| !part.is_empty()).collect();
    let mut words = lower.split(|letter: char| !letter.is_alphabetic()).filter(|word| word.len() > 2);
    // From the end, because a weekday such as "mardi" can look like a month.
    let month = words
        .by_ref()
        .rev()
        .find_map(|word| MONTHS.iter().position(|starts| starts.split(' ').any(|start| word.starts_with(start))));
    let date = |year: &str, month: &str, day: &str| {
        let year = match (year.len(), year.parse().ok()?) {
            (4, year) => year,
            (2, year) => year + if year < 90 { 2000 } else { 1900 },
            _ => return None,
        };
        NaiveDate::from_ymd_opt(year, month.parse().ok()?, day.parse().ok()?)
    };
    Some(match (&numbers[..], month.map(|index| (index + 1).to_string())) {
        ([year, day], Some(month)) if year.len() == 4 => [date(year, &month, day); 2],
        ([day, year], Some(month)) => [date(year, &month, day); 2],
        ([year, month, day], _) if year.len() == 4 => [date(year, month, day); 2],
        ([first, second, year], _) => [date(year, second, first), date(year, first, second)],
        ([joined], None) if joined.len() == 8 => [date(&joined[..4], &joined[4..6], &joined[6..]); 2],
        _ => return None,
    })
}

/// The order that a file's own dates show. Where they show none, the one that was given, or its app's usual one.
pub fn order_of(
    texts: impl Iterator<Item = String>,
    given: Option<DateOrder>,
    usual: Option<DateOrder>,
) -> Result<DateOrder, String> {
    let (mut day_first, mut month_first, mut either) = (None, None, None);
    let (mut firsts, mut lasts) = (HashSet::new(), HashSet::new());
    for text in texts {
        let text = text.trim();
        let date = split_clock(text).map_or("", |(date, _)| date);
        if let [first, _, last] = date.split(['-', '/', '.']).collect::<Vec<_>>()[..]
            && (first.len(), last.len()) == (2, 2)
        {
            firsts.insert(first.to_owned());
            lasts.insert(last.to_owned());
        }
        let example = match readings(date) {
            Some([Some(_), None]) => &mut day_first,
            Some([None, Some(_)]) => &mut month_first,
            Some([Some(one), Some(other)]) if one != other => &mut either,
            _ => continue,
        };
        example.get_or_insert_with(|| quoted(text));
    }
    // In a diary the day changes more often than the year.
    if lasts.len() > firsts.len() {
        return Err(
            "the dates seem to start with a two-digit year. Save them with four digits, as in 2025-06-14.".into()
        );
    }
    // With other marks than the app's own slashes, a spreadsheet has rewritten the dates.
    let usual = usual.filter(|_| either.as_ref().is_none_or(|example| example.contains('/')));
    let flags = "Add --date-order dmy or --date-order mdy.";
    match (given, day_first, month_first) {
        (Some(DateOrder::Mdy), Some(example), None) | (Some(DateOrder::Dmy), None, Some(example)) => {
            Err(format!("{example} does not fit the --date-order that was given. Leave the flag out."))
        }
        (Some(order), ..) => Ok(order),
        (None, Some(_), None) => Ok(DateOrder::Dmy),
        (None, None, Some(_)) => Ok(DateOrder::Mdy),
        (None, Some(one), Some(other)) => {
            usual.ok_or(format!("the dates {one} and {other} are in different orders. {flags}"))
        }
        (None, None, None) => {
            usual.ok_or(format!("{} could start with the day or the month. {flags}", either.unwrap_or_default()))
        }
    }
}

/// `order` is asked only if the text can be read in two ways.
pub fn read<E>(
    text: &str,
    order: impl FnOnce() -> Result<DateOrder, E>,
) -> Result<Option<(NaiveDate, Option<NaiveTime>)>, E> {
    // Samsung Health counts milliseconds from 1970.
    if let Some(moment) = text.parse().ok().filter(|_| text.len() == 13).and_then(DateTime::from_timestamp_millis) {
        return Ok(Some((moment.date_naive(), Some(moment.time()))));
    } else if let Some((date, time)) =
        serial(text).filter(|_| text.split(['.', ',']).next().is_some_and(|days| days.len() == 5))
    {
        return Ok(Some((date, Some(time).filter(|time| *time != NaiveTime::MIN))));
    }
    let Some(([day_first, month_first], time)) =
        split_clock(text).and_then(|(date, time)| Some((readings(date)?, time)))
    else {
        return Ok(None);
    };
    let is_day_first = day_first == month_first || order()? == DateOrder::Dmy;
    Ok(if is_day_first { day_first } else { month_first }.map(|date| (date, time)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_kind_of_space_may_come_before_the_half_of_the_day() {
        for text in ["7:30pm", "7:30 PM", "7:30\u{202f}PM", "7:30\u{a0}p.\u{a0}m.", "19h30", "19:30:00.5 +01:00"] {
            assert_eq!(time(text), NaiveTime::from_hms_opt(19, 30, 0), "{text}");
        }
    }
}

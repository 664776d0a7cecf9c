//! One row's cells, read by the fields that their columns hold.

use std::cell::RefCell;

use chrono::{NaiveDate, NaiveDateTime};
use csv::StringRecord;
use unicode_normalization::UnicodeNormalization;

use super::fields::Field;
use super::options::WeightUnit;
use super::record::{Read, Trouble};
use super::table::Table;
use super::titles::{is_one_of, quoted, title};
use super::{dates, numbers};

const MAX_NAME_CHARS: usize = 200;
const MAX_NUMBER: f64 = 1e9;
const UNKNOWN: [&str; 8] = ["n/a", "na", "#n/a", "-", "--", "–", "—", "null"];

pub struct Row<'a> {
    pub table: &'a Table<'a>,
    pub cells: &'a StringRecord,
    /// Why each cell that was left out is bad.
    pub losses: RefCell<Vec<String>>,
}

/// Takes off an apostrophe with which our export kept a spreadsheet from running the text.
fn unguarded(text: &str) -> &str {
    let is_formula = |rest: &&str| {
        rest.trim_start_matches(['\'', '"', ' ']).starts_with(['=', '+', '@', '-', '＝', '＋', '＠', '－'])
    };
    text.strip_prefix('\'').filter(is_formula).unwrap_or(text)
}

impl Row<'_> {
    fn filled(&self, place: usize) -> Option<&str> {
        Some(self.cells.get(place)?.trim()).filter(|text| !text.is_empty())
    }

    pub fn known(&self, place: usize) -> Option<&str> {
        self.filled(place).filter(|text| !UNKNOWN.iter().any(|word| word.eq_ignore_ascii_case(text)))
    }

    fn cell(&self, field: Field) -> Option<(usize, &str)> {
        self.table.place(field).and_then(|place| Some((place, self.known(place)?)))
    }

    fn bad(&self, place: usize, complaint: &str) -> Trouble {
        let text = quoted(self.cells.get(place).unwrap_or_default());
        Trouble::Bad(format!("{} is {text}, which {complaint}", self.table.header.name(place)))
    }

    /// A bad cell loses only itself, where the rest of the row stands without it.
    pub fn or_unknown<T>(&self, read: Read<Option<T>>) -> Read<Option<T>> {
        let Err(Trouble::Bad(reason)) = read else { return read };
        self.losses.borrow_mut().push(reason);
        Ok(None)
    }

    pub fn missing(&self, field: Field) -> Trouble {
        let written = self.table.place(field).map(|place| self.table.header.name(place));
        Trouble::Bad(format!("{} is blank", written.unwrap_or(field.name())))
    }

    pub fn remark(&self, remark: impl Into<String>) {
        self.table.remarks.borrow_mut().insert(remark.into());
    }

    /// "n/a" and the like are blanks, but not as the name of a food or exercise, nor anywhere in our own export.
    pub fn text(&self, field: Field) -> Option<&str> {
        let place = self.table.place(field)?;
        match field {
            _ if self.table.format.is_ours() => self.filled(place).map(unguarded),
            Field::Food | Field::Exercise => self.filled(place),
            _ => self.known(place),
        }
    }

    /// Our export also guards what follows a semicolon or a tab.
    pub fn whole_text(&self, field: Field) -> Option<String> {
        let pieces = self.text(field)?.split_inclusive([';', '\t']).enumerate();
        Some(
            pieces
                .map(|(at, piece)| if at > 0 && self.table.format.is_ours() { unguarded(piece) } else { piece })
                .collect(),
        )
    }

    /// On one line, with accents composed, and cut to the length that a name may have.
    pub fn name(&self, field: Field) -> Option<String> {
        let name: String = self.whole_text(field)?.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
        if name.chars().nth(MAX_NAME_CHARS).is_some() {
            self.remark(format!("Names were cut to {MAX_NAME_CHARS} characters."));
        }
        Some(name.chars().take(MAX_NAME_CHARS).collect())
    }

    pub fn is_true(&self, field: Field) -> Read<bool> {
        let Some((place, text)) = self.cell(field) else { return Ok(false) };
        match text.to_lowercase().trim_end_matches(".0").trim_end_matches(",0") {
            "1" | "true" | "yes" | "y" | "wahr" | "vrai" | "verdadero" => Ok(true),
            "0" | "false" | "no" | "n" | "falsch" | "faux" | "falso" => Ok(false),
            _ => Err(self.bad(place, "is neither true nor false")),
        }
    }

    pub fn number(&self, field: Field) -> Read<Option<f64>> {
        self.cell(field).map(|(place, text)| self.number_in(text, place)).transpose()
    }

    /// For a column in which an app writes 0 for nothing.
    pub fn positive(&self, field: Field) -> Read<Option<f64>> {
        Ok(self.number(field)?.filter(|number| *number > 0.0))
    }

    /// The first of the field's columns to be over zero, with its unit, which is empty if nothing gives it.
    pub fn measure(&self, field: Field) -> Read<Option<(f64, &'static str)>> {
        for column in self.table.columns(field) {
            let number = self.known(column.place).map(|text| self.number_in(text, column.place)).transpose()?;
            if let Some(number) = number.filter(|number| *number > 0.0) {
                return Ok(Some((number, column.unit)));
            }
        }
        Ok(None)
    }

    pub fn unsaid_unit(&self, field: Field) -> Option<&'static str> {
        self.table.format.units.iter().find(|(own, _)| *own == field).map(|(_, unit)| *unit)
    }

    /// `text` is the cell of this column, or a part of it.
    pub fn number_in(&self, text: &str, place: usize) -> Read<f64> {
        // "14.5 g", under a title that says g. Only body fat is a percentage without saying so.
        let (digits, unit) =
            text.split_at(text.trim_end_matches(|letter: char| letter.is_alphabetic() || letter == '%').len());
        let is_at = |field| self.table.place(field) == Some(place);
        let is_own_unit = !unit.is_empty()
            && (self.table.header.titles[place].rsplit(' ').next() == Some(&title(unit))
                || (unit == "%" && is_at(Field::BodyFat)));
        let thousands = match self.table.format.thousands {
            _ if is_at(Field::Steps) => &[',', '.'],
            _ if is_at(Field::Amount) => &[][..],
            marks => marks,
        };
        let number =
            numbers::read(if is_own_unit { digits.trim_end() } else { text }, thousands, || self.table.decimal());
        match number.map_err(Trouble::Stop)? {
            None => Err(self.bad(place, "is not a number")),
            Some(number) if number < 0.0 => Err(self.bad(place, "is negative")),
            Some(number) if number > MAX_NUMBER => Err(self.bad(place, "is far too large")),
            Some(number) => Ok(if number < 1e-12 { 0.0 } else { number }),
        }
    }

    /// A number of seconds, or a stopwatch's reading.
    pub fn seconds(&self) -> Read<Option<f64>> {
        let seconds = match self.cell(Field::Seconds) {
            Some((place, text)) if text.contains(':') => {
                Some(dates::duration(text).ok_or_else(|| self.bad(place, "is not a length of time"))?.into())
            }
            _ => self.number(Field::Seconds)?,
        };
        Ok(seconds.filter(|seconds| *seconds > 0.0))
    }

    /// A date with any time that its cell holds.
    fn moment(&self, field: Field) -> Read<Option<(NaiveDate, Option<NaiveDateTime>)>> {
        let Some((place, text)) = self.cell(field) else { return Ok(None) };
        let moment = dates::read(text, || self.table.date_order()).map_err(Trouble::Stop)?;
        let (date, time) = moment.ok_or_else(|| self.bad(place, "is not a date"))?;
        Ok(Some((date, time.map(|time| date.and_time(time)))))
    }

    /// The row's date, and its time from the same cell or a column of its own.
    pub fn when(&self) -> Read<(NaiveDate, Option<NaiveDateTime>)> {
        let (date, wall) = self.moment(Field::Date)?.ok_or_else(|| self.missing(Field::Date))?;
        // After midnight the date is still the diary's day, and our export's local time is on the next.
        if let Some((_, local)) = self.moment(Field::LocalTime)? {
            return Ok((date, local));
        }
        // Beside an offset, the time is in UTC.
        if let Some(((place, text), utc)) = self.cell(Field::Offset).zip(wall) {
            let local = utc + dates::offset(text).ok_or_else(|| self.bad(place, "is not an offset from UTC"))?;
            return Ok((local.date(), Some(local)));
        }
        let time = self
            .cell(Field::Time)
            .map(|(place, text)| dates::time(text).ok_or_else(|| self.bad(place, "is not a time")));
        Ok((date, self.or_unknown(time.transpose())?.map(|time| date.and_time(time)).or(wall)))
    }

    /// A weight that is written with its unit, as "80.2 kg", and the pounds of "12 st 8 lb".
    pub fn weight_in_words(&self) -> Read<Option<(f64, &'static str, Option<f64>)>> {
        let Some((place, text)) = self.cell(Field::Weight) else { return Ok(None) };
        let Some((number, rest)) = text.find(char::is_alphabetic).map(|at| text.split_at(at)) else { return Ok(None) };
        let (word, pounds) = rest.split_at(rest.find(|letter: char| !letter.is_alphabetic()).unwrap_or(rest.len()));
        let Some(unit) = unit_of_weight(word) else { return Ok(None) };
        let pounds = Some(pounds.trim_end_matches(['l', 'b', 's', '.']).trim()).filter(|pounds| !pounds.is_empty());
        if pounds.is_some() && unit != "st" {
            return Err(self.bad(place, "is not a number"));
        }
        let pounds = pounds.map(|pounds| self.number_in(pounds, place)).transpose()?;
        Ok(Some((self.number_in(number.trim_end(), place)?, unit, pounds)))
    }

    /// The weight, in the unit that its cell, its title, a column, its app or the flag gives.
    pub fn weight(&self) -> Read<Option<(f64, &'static str)>> {
        if let Some((weight, unit, _)) = self.weight_in_words()? {
            return Ok((weight > 0.0).then_some((weight, unit)));
        }
        Ok(match self.measure(Field::Weight)? {
            Some((weight, "")) => Some((weight, self.weight_unit(Field::WeightUnit)?)),
            titled => titled,
        })
    }

    pub fn weight_unit(&self, field: Field) -> Read<&'static str> {
        match (self.text(field).or(self.unsaid_unit(Field::Weight)), self.table.options.weight_unit) {
            (Some(word), _) => {
                unit_of_weight(word).ok_or_else(|| Trouble::Bad(format!("{} is not kg or lb", quoted(word))))
            }
            (None, Some(WeightUnit::Kg)) => Ok("kg"),
            (None, Some(WeightUnit::Lb)) => Ok("lb"),
            (None, None) => {
                Err(Trouble::Stop("the weight has no unit. Add --weight-unit kg or --weight-unit lb.".into()))
            }
        }
    }
}

fn unit_of_weight(word: &str) -> Option<&'static str> {
    let units = [("kg", "kg|kgs|kilograms"), ("lb", "lb|lbs|pounds"), ("st", "st|stone")];
    units.into_iter().find(|(_, words)| is_one_of(&word.to_lowercase(), words)).map(|(unit, _)| unit)
}

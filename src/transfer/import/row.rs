//! One row's cells, read by their columns' titles.

use chrono::{NaiveDate, NaiveDateTime};
use csv::StringRecord;
use unicode_normalization::UnicodeNormalization;

use super::table::{self, Table};
use super::{WeightUnit, dates, numbers};

pub enum Trouble {
    /// Reported by its line.
    Bad(String),
    /// Sound, but nothing to import. These are counted by what they are.
    LeftOut(String),
    /// Ends the import.
    Stop(String),
}

pub type Read<T> = Result<T, Trouble>;

const MAX_NAME_CHARS: usize = 200;
const MAX_NUMBER: f64 = 1e9;
const UNKNOWN: [&str; 8] = ["n/a", "na", "#n/a", "-", "--", "–", "—", "null"];

pub fn quoted(text: &str) -> String {
    let shown: String =
        text.trim().chars().take(40).map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
    format!("\"{shown}{}\"", if text.trim().chars().nth(40).is_some() { "..." } else { "" })
}

pub struct Row<'a> {
    pub table: &'a Table<'a>,
    pub cells: &'a StringRecord,
}

impl Row<'_> {
    fn cell(&self, column: usize) -> Option<&str> {
        let text = self.cells.get(column)?.trim();
        Some(text).filter(|text| !text.is_empty() && !UNKNOWN.iter().any(|word| word.eq_ignore_ascii_case(text)))
    }

    fn bad(&self, column: usize, complaint: &str) -> Trouble {
        let (title, text) = (&self.table.header.written[column], self.cells.get(column).unwrap_or_default());
        Trouble::Bad(format!("{} is {}, which {complaint}", title.trim(), quoted(text)))
    }

    pub fn missing(&self, titles: &str) -> Trouble {
        let header = &self.table.header;
        Trouble::Bad(format!(
            "{} is blank",
            header.column(titles).map_or(titles, |column| header.written[column].trim())
        ))
    }

    pub fn remark(&self, remark: impl Into<String>) {
        self.table.remarks.borrow_mut().insert(remark.into());
    }

    pub fn text(&self, titles: &str) -> Option<&str> {
        self.cell(self.table.header.column(titles)?)
    }

    /// On one line, with accents composed, and cut to the length that a name may have.
    pub fn name(&self, titles: &str) -> Option<String> {
        let name: String = self.text(titles)?.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
        if name.chars().nth(MAX_NAME_CHARS).is_some() {
            self.remark(format!("Names were cut to {MAX_NAME_CHARS} characters."));
        }
        Some(name.chars().take(MAX_NAME_CHARS).collect())
    }

    pub fn is_true(&self, titles: &str) -> Read<bool> {
        let Some(column) = self.table.header.column(titles) else { return Ok(false) };
        match self.cell(column).unwrap_or("0").to_lowercase().trim_end_matches(".0").trim_end_matches(",0") {
            "1" | "true" | "yes" | "y" | "wahr" | "vrai" | "verdadero" => Ok(true),
            "0" | "false" | "no" | "n" | "falsch" | "faux" | "falso" => Ok(false),
            _ => Err(self.bad(column, "is neither true nor false")),
        }
    }

    pub fn number(&self, titles: &str) -> Read<Option<f64>> {
        self.table.header.column(titles).map_or(Ok(None), |column| self.number_at(column))
    }

    /// For a column in which an app writes 0 for nothing.
    pub fn positive(&self, titles: &str) -> Read<Option<f64>> {
        Ok(self.number(titles)?.filter(|number| *number > 0.0))
    }

    pub fn number_at(&self, column: usize) -> Read<Option<f64>> {
        self.cell(column).map(|text| self.number_in(text, column)).transpose()
    }

    /// `text` is the cell of this column, or a part of it.
    pub fn number_in(&self, text: &str, column: usize) -> Read<f64> {
        let title = &self.table.header.titles[column];
        // "14.5 g", under a title that says g.
        let (digits, unit) =
            text.split_at(text.trim_end_matches(|letter: char| letter.is_alphabetic() || letter == '%').len());
        let is_own_unit = !unit.is_empty() && title.rsplit(' ').next() == Some(&table::title(unit));
        // Lose It! writes "1,200", and no figure of its has three decimals.
        let groups_thousands = self.table.format.name == "loseit_food" && title != "quantity";
        match numbers::read(if is_own_unit { digits.trim_end() } else { text }, groups_thousands, self.table)? {
            None => Err(self.bad(column, "is not a number")),
            Some(number) if number < 0.0 => Err(self.bad(column, "is negative")),
            Some(number) if number > MAX_NUMBER => Err(self.bad(column, "is far too large")),
            Some(number) => Ok(if number < 1e-12 { 0.0 } else { number }),
        }
    }

    /// A date with any time that its cell holds.
    pub fn moment(&self, titles: &str) -> Read<Option<(NaiveDate, Option<NaiveDateTime>)>> {
        let Some((column, text)) = self.table.header.column(titles).and_then(|at| Some((at, self.cell(at)?))) else {
            return Ok(None);
        };
        let (date, time) = dates::read(text, self.table)?.ok_or_else(|| self.bad(column, "is not a date"))?;
        Ok(Some((date, time.map(|time| date.and_time(time)))))
    }

    /// The row's date, and its time from the same cell or a column of its own.
    pub fn when(&self) -> Read<(NaiveDate, Option<NaiveDateTime>)> {
        let (date, wall) = self.moment(dates::TITLES)?.ok_or_else(|| self.missing(dates::TITLES))?;
        match self.table.header.column("time").and_then(|column| Some((column, self.cell(column)?))) {
            Some((column, text)) => {
                Ok((date, Some(date.and_time(dates::time(text).ok_or_else(|| self.bad(column, "is not a time"))?))))
            }
            None => Ok((date, wall)),
        }
    }

    /// The weight under a title that may end in its unit. Without one, a column or the flag has to say.
    pub fn weight(&self) -> Read<Option<(f64, String)>> {
        let titled = [("weight kg", "kg"), ("weight lb|weight lbs", "lb"), ("weight st", "st")];
        for (titles, unit) in titled {
            if let Some(weight) = self.positive(titles)? {
                return Ok(Some((weight, unit.into())));
            }
        }
        self.positive("weight")?.map(|weight| Ok((weight, self.weight_unit("weight unit")?))).transpose()
    }

    pub fn weight_unit(&self, titles: &str) -> Read<String> {
        match (self.text(titles).map(str::to_lowercase).as_deref(), self.table.options.weight_unit) {
            (Some("kg" | "kgs" | "kilograms"), _) | (None, Some(WeightUnit::Kg)) => Ok("kg".into()),
            (Some("lb" | "lbs" | "pounds"), _) | (None, Some(WeightUnit::Lb)) => Ok("lb".into()),
            (Some("st" | "stone"), _) => Ok("st".into()),
            (Some(other), _) => Err(Trouble::Bad(format!("{} is not kg or lb", quoted(other)))),
            (None, None) => {
                Err(Trouble::Stop("the weight has no unit. Add --weight-unit kg or --weight-unit lb.".into()))
            }
        }
    }
}

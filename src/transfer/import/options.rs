//! What a file can leave unsaid.

use clap::ValueEnum;

use super::dates::DateOrder;
use super::fields::Field;
use crate::decimal::Decimal;

#[derive(clap::Args, Clone, Default)]
pub struct Options {
    /// The unit of weights that the file gives none for
    #[arg(long, ignore_case = true)]
    pub weight_unit: Option<WeightUnit>,
    /// Whether 01/02/2026 starts with the day or the month
    #[arg(long, ignore_case = true)]
    pub date_order: Option<DateOrder>,
    /// The mark before a number's decimals, where the file does not show it
    #[arg(long, ignore_case = true)]
    pub decimal: Option<Decimal>,
    /// Which column of your own sheet holds a field, as in calories=Intake or date=1. With no header, none does
    #[arg(long = "column", value_name = "FIELD=HEADER", value_parser = Choice::parse)]
    pub columns: Vec<Choice>,
    /// Nothing is quoted from a file that is not recognised, since a model can name any file.
    #[arg(skip)]
    pub is_discreet: bool,
}

/// The same, as a form or a tool gives them.
#[derive(Default, serde::Deserialize)]
#[serde(default)]
pub struct OptionWords {
    weight_unit: Option<String>,
    date_order: Option<String>,
    decimal: Option<String>,
    columns: Vec<String>,
}

impl OptionWords {
    pub fn parsed(&self) -> anyhow::Result<Options> {
        fn member<T: ValueEnum>(word: Option<&String>) -> anyhow::Result<Option<T>> {
            word.map(|word| T::from_str(word, true).map_err(anyhow::Error::msg)).transpose()
        }
        let choice = |text: &String| Choice::parse(text).map_err(|advice| anyhow::anyhow!("For a column, {advice}."));
        Ok(Options {
            weight_unit: member(self.weight_unit.as_ref())?,
            date_order: member(self.date_order.as_ref())?,
            decimal: member(self.decimal.as_ref())?,
            columns: self.columns.iter().map(choice).collect::<anyhow::Result<_>>()?,
            is_discreet: false,
        })
    }
}

/// Advice about flags, for someone who has no command line.
pub fn without_flags(advice: &str) -> String {
    let words = [
        ("Add --date-order dmy or --date-order mdy", "Give its date order"),
        ("Add --decimal point or --decimal comma", "Give its decimal mark"),
        ("Add --weight-unit kg or --weight-unit lb", "Give its weight unit"),
        ("--date-order that was given. Leave the flag out", "date order that was given"),
        ("--column", "the column choice"),
    ];
    words.iter().fold(advice.into(), |text, (flag, plain)| text.replace(flag, plain))
}

#[derive(ValueEnum, Clone, Copy)]
pub enum WeightUnit {
    Kg,
    #[value(alias = "lbs")]
    Lb,
}

#[derive(Clone)]
pub struct Choice {
    pub field: Field,
    pub header: Option<String>,
}

impl Choice {
    /// From 0, where the header is given as a column's number.
    pub fn position(&self) -> Option<usize> {
        self.header.as_ref()?.parse::<usize>().ok()?.checked_sub(1)
    }

    fn parse(text: &str) -> Result<Self, String> {
        let (field, header) = text.split_once('=').ok_or("write it as FIELD=HEADER, such as calories=Intake")?;
        let field = Field::from_str(&field.trim().replace([' ', '-'], "_"), true)
            .map_err(|_| format!("the fields are {}", Field::choices()))?;
        Ok(Self { field, header: Some(header.trim().to_owned()).filter(|header| !header.is_empty()) })
    }
}

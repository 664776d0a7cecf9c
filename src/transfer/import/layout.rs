//! What each column of a header holds, and the recognition of an app's header.

use super::fields::{Column, FIGURES, Field, OF_A_SET, OF_EVERY_ROW, OF_FOOD, OF_THE_BODY};
use super::formats::{FORMATS, Format, Holds};
use super::titles::{Header, is_one_of};

pub struct Layout {
    pub format: &'static Format,
    /// A field can have several, in different units, best first.
    pub columns: Vec<Column>,
    pub remarks: Vec<String>,
}

fn fields_of(holds: Holds) -> Vec<Field> {
    let more: &[&[Field]] = match holds {
        Holds::Foods | Holds::Meals => &[&OF_FOOD, &FIGURES],
        Holds::Days => &[&[Field::Meal], &FIGURES, &OF_THE_BODY],
        Holds::Body => &[&OF_THE_BODY],
        Holds::Metrics => &[&[Field::Amount, Field::Unit]],
        Holds::Sets => &[&OF_A_SET],
        Holds::Spent | Holds::Nothing => &[],
    };
    [&OF_EVERY_ROW[..], &more.concat()].concat()
}

fn fits(format: &Format, header: &Header, file_name: &str) -> bool {
    let are_all_among =
        |only| header.titled().all(|(place, _)| is_one_of(&header.written[place].trim().to_lowercase(), only));
    format.needs.iter().all(|titles| header.has(titles))
        && !header.has(format.unless)
        && format.only.is_none_or(are_all_among)
        && file_name.to_lowercase().contains(format.file_name)
}

/// An error for a layout that is known but holds nothing to import.
pub fn of_an_app(header: &Header, file_name: &str) -> Result<Option<Layout>, String> {
    let Some(format) = FORMATS.iter().find(|format| fits(format, header, file_name)) else {
        let is_bare = ["day", "group", "food name", "amount", "category"].iter().all(|title| header.has(title));
        let advice = "This Cronometer export has no calories. Import its daily summary (dailysummary.csv) instead.";
        return if is_bare { Err(advice.into()) } else { Ok(None) };
    };
    let own = format.columns.iter().filter_map(|(field, titles)| Some(field.at(header, header.place(titles)?)));
    let others = fields_of(format.holds).into_iter().filter(|field| format.columns.iter().all(|(own, _)| own != field));
    let columns = own.chain(others.flat_map(|field| field.plainly_in(header))).collect();
    Ok(Some(Layout { format, columns, remarks: Vec::new() }))
}

//! What each column of a header holds, and the recognition of an app's header.

use super::fields::{Column, FIGURES, Field, OF_A_SET, OF_EVERY_ROW, OF_FOOD, OF_THE_BODY};
use super::formats::{FORMATS, Format, Holds, OF_NO_USE};
use super::titles::{Header, is_one_of, title};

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
        Holds::Nothing => &[],
    };
    [&OF_EVERY_ROW[..], &more.concat()].concat()
}

fn fits(format: &Format, header: &Header, source: &str) -> bool {
    let are_all_among = |only| header.titled().all(|(_, title)| is_one_of(title, only));
    let is_signed = |signs: &str| header.has(signs) || signs.split('|').any(|sign| source.contains(sign));
    format.needs.iter().all(|titles| header.has(titles))
        && !header.has(format.unless)
        && format.only.is_none_or(are_all_among)
        && format.needs_plainly.iter().all(|field| field.plainly_in(header).next().is_some())
        && format.sign.is_none_or(is_signed)
}

/// `source` is the file's name and what stands above the header. An error is for a layout that is known but holds
/// nothing to import.
pub fn of_an_app(header: &Header, source: &str) -> Result<Option<Layout>, String> {
    let source = title(source);
    let Some(format) = FORMATS.iter().find(|format| fits(format, header, &source)) else {
        let useless = OF_NO_USE.iter().find(|(needs, _)| needs.iter().all(|titles| header.has(titles)));
        return useless.map_or(Ok(None), |(_, advice)| Err((*advice).into()));
    };
    let own = format.columns.iter().filter_map(|(field, titles)| Some(field.at(header, header.place(titles)?)));
    let others = fields_of(format.holds).into_iter().filter(|field| format.columns.iter().all(|(own, _)| own != field));
    let columns = own.chain(others.flat_map(|field| field.plainly_in(header))).collect();
    Ok(Some(Layout { format, columns, remarks: Vec::new() }))
}

//! A text whose header has been found and understood.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;

use super::dates::{self, DateOrder};
use super::fields::{Column, FIGURES, Field};
use super::formats::Format;
use super::grid::Grid;
use super::layout::{self, Layout};
use super::micronutrients::{self, Micronutrient};
use super::numbers;
use super::options::Options;
use super::titles::{Header, quoted};
use super::{own_sheet, samsung, strong, untitled};
use crate::decimal::Decimal;

pub struct Table<'a> {
    pub name: &'a str,
    pub format: &'static Format,
    pub header: Header,
    pub grid: Grid<'a>,
    pub options: &'a Options,
    pub micronutrients: Vec<Micronutrient>,
    /// To be said once for the file.
    pub remarks: RefCell<BTreeSet<String>>,
    columns: Vec<Column>,
    /// Worked out from the whole file, the first time that a cell could be read in two ways.
    date_order: OnceCell<Result<DateOrder, String>>,
    decimal: OnceCell<Option<Decimal>>,
}

/// A sheet has none if the column of dates is given by its position, and its first line has a date there.
fn without_header<'a>(text: &'a str, options: &Options) -> Option<Grid<'a>> {
    let place = options.columns.iter().find(|choice| choice.field == Field::Date)?.position()?;
    Grid::without_header(text, |cells| cells.get(place).is_some_and(untitled::is_written_date))
}

/// An app's layout on any line outranks a sheet of one's own, unless `--column` names a title of it.
fn understood<'a>(name: &str, text: &'a str, options: &Options) -> Result<(Grid<'a>, Header, Layout), String> {
    let mut best = None::<((usize, usize), Grid, Header)>;
    if let Some(grid) = without_header(text, options) {
        let mut header = Header::new(grid.header.clone(), |_| ());
        own_sheet::entitle_chosen(&mut header, &options.columns);
        return own_sheet::layout(&header, name, &options.columns).map(|layout| (grid, header, layout));
    }
    for mut grid in Grid::candidates(text) {
        let mut header = Header::new(grid.header.clone(), |titles| {
            strong::translate(titles);
            samsung::shorten(titles);
        });
        untitled::entitle_dates(&mut header, &mut grid);
        let is_chosen = options.columns.iter().any(|choice| own_sheet::is_named_by(&header, choice));
        if !is_chosen && let Some(layout) = layout::of_an_app(&header, &format!("{name} {:.200}", grid.above))? {
            grid.has_spare_cell = layout.format.ends_in_separator;
            return Ok((grid, header, layout));
        }
        let mut header = Header::new(header.written, |_| ());
        untitled::entitle_dates(&mut header, &mut grid);
        own_sheet::entitle_chosen(&mut header, &options.columns);
        let rank = (own_sheet::score(&header, &options.columns), header.titles.len());
        best = best.filter(|(best, ..)| *best >= rank).or(Some((rank, grid, header)));
    }
    match best {
        _ if text.trim().is_empty() => Err("It is empty.".into()),
        Some(((score, _), grid, header)) if score > 0 || !text.contains('\0') => {
            own_sheet::layout(&header, name, &options.columns).map(|layout| (grid, header, layout))
        }
        _ => Err("It is not a table of text. Save it as XLSX, or as CSV in UTF-8.".into()),
    }
}

impl<'a> Table<'a> {
    /// The error is the reason why the text is of no use.
    pub fn new(name: &'a str, text: &'a str, options: &'a Options) -> Result<Self, String> {
        let (grid, header, Layout { format, columns, remarks }) = understood(name, text, options)?;
        if let Some(twice) = header.repeated() {
            return Err(format!("It has two columns named {}. Delete one.", quoted(&header.written[twice])));
        }
        let has_food = columns.iter().any(|column| FIGURES.contains(&column.field));
        let (micronutrients, remark) =
            if has_food { micronutrients::in_header(&header, format, &columns) } else { Default::default() };
        let remarks = RefCell::new(remarks.into_iter().chain(remark).collect());
        let (date_order, decimal) = Default::default();
        Ok(Self { name, format, header, grid, options, micronutrients, remarks, columns, date_order, decimal })
    }

    pub fn columns(&self, field: Field) -> impl Iterator<Item = &Column> {
        self.columns.iter().filter(move |column| column.field == field)
    }

    pub fn place(&self, field: Field) -> Option<usize> {
        self.columns(field).next().map(|column| column.place)
    }

    pub fn date_order(&self) -> Result<DateOrder, String> {
        let place = self.place(Field::Date).unwrap_or_default();
        let texts = || self.grid.cells().filter_map(|cells| cells.get(place).map(String::from));
        self.date_order
            .get_or_init(|| dates::order_of(texts(), self.options.date_order, self.format.date_order))
            .clone()
    }

    pub fn decimal(&self) -> Option<Decimal> {
        let marked = |cells: csv::StringRecord| -> Vec<String> {
            cells.iter().filter(|cell| cell.contains(['.', ','])).map(String::from).collect()
        };
        *self.decimal.get_or_init(|| {
            numbers::decimal_of(self.grid.cells().flat_map(marked), self.options.decimal, self.grid.separator)
        })
    }
}

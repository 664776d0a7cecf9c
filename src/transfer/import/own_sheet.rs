//! A sheet that is no app's: the columns that plainly say what they hold are read, and the doubtful are asked about.

use super::fields::Field::{self, *};
use super::fields::{Column, FIGURES, OF_A_SET, OF_EVERY_ROW, OF_FOOD, OF_THE_BODY};
use super::formats::{OWN_DAYS, OWN_FOODS, OWN_SETS};
use super::layout::Layout;
use super::options::Choice;
use super::titles::{Header, has_word, is_one_of, quoted, title};

const MACROS: [Field; 3] = [Protein, Carbs, Fat];
const READINGS: [Field; 5] = [Weight, BodyFat, Waist, Steps, Water];
/// A title with one of these words may hold the field.
const HINTS: [(Field, &str); 7] = [
    (Date, "date|day|time|when"),
    (Calories, "calories|calorie|cals|cal|kcal|kj|energy|intake|eaten"),
    (Protein, "protein"),
    (Carbs, "carbs|carb|carbohydrates"),
    (Fat, "fat|fats"),
    (Weight, "weight|mass|kg|lb|lbs"),
    (Steps, "steps"),
];
/// Unless it has one of these too.
const SOMETHING_ELSE: &str = "goal|target|budget|burned|burnt|out|exercise|active|left|remaining|deficit|change|lost|\
    spent|expended|expenditure|bmr|tdee|resting|trend|average|avg|body|bone|muscle|lean|saturated|trans|unit|percent";
const OF_LIFTING: &str = "reps|sets|set";
const OF_EXERCISE: &str = "exercise|exercises|activity|activities|workout|workouts|sport";
const OF_EFFORT: &str = "duration|minutes|distance|pace|speed|heart|hr|floors";
const NAMES: &str = "name|item|description|product|dish";

/// A column that could hold any of `fields`. Without a `place`, no column suggests itself.
struct Doubt {
    fields: &'static [Field],
    place: Option<usize>,
}

struct Sheet<'a> {
    header: &'a Header,
    choices: &'a [Choice],
    columns: Vec<Column>,
    doubts: Vec<Doubt>,
}

/// By its title, else by its position.
fn place_of(header: &Header, choice: &Choice) -> Option<usize> {
    let wanted = title(choice.header.as_ref()?);
    let titled = header.written.iter().position(|written| !wanted.is_empty() && title(written) == wanted);
    titled.or(choice.position().filter(|place| *place < header.written.len() && header.written.len() > 1))
}

fn chosen(header: &Header, choice: &Choice) -> Option<Column> {
    Some(choice.field.at(header, place_of(header, choice)?))
}

pub fn is_named_by(header: &Header, choice: &Choice) -> bool {
    place_of(header, choice).is_some()
}

/// Gives a title to each chosen column that has none.
pub fn entitle_chosen(header: &mut Header, choices: &[Choice]) {
    for place in choices.iter().filter_map(|choice| place_of(header, choice)).collect::<Vec<_>>() {
        if header.titles.get(place).is_none_or(String::is_empty) {
            header.entitle(place, &header.name(place));
        }
    }
}

/// The chosen columns, and then the best plain one for each of the other fields.
fn columns_of(header: &Header, choices: &[Choice], fields: &[Field]) -> Vec<Column> {
    let mut columns: Vec<Column> = choices.iter().filter_map(|choice| chosen(header, choice)).collect();
    for field in fields {
        let is_taken =
            |column: &Column| columns.iter().any(|other| other.field == *field || other.place == column.place);
        let is_declined = choices.iter().any(|choice| choice.field == *field && choice.header.is_none());
        columns.extend(field.plainly_in(header).find(|column| !is_declined && !is_taken(column)));
    }
    columns
}

/// How much of a header is understood, to tell it from the titles above it.
pub fn score(header: &Header, choices: &[Choice]) -> usize {
    let fields = [&OF_EVERY_ROW[..], &FIGURES, &OF_FOOD, &OF_THE_BODY, &OF_A_SET].concat();
    if header.titles.len() < 2 { 0 } else { columns_of(header, choices, &fields).len() }
}

/// The error says what was understood, and how to settle the rest.
pub fn layout(header: &Header, file_name: &str, choices: &[Choice]) -> Result<Layout, String> {
    let with = |fields: &[&[Field]]| Sheet {
        header,
        choices,
        columns: columns_of(header, choices, &fields.concat()),
        doubts: Vec::new(),
    };
    let mut sheet = with(&[&OF_EVERY_ROW, &OF_A_SET]);
    let is_training = sheet.has(&[Exercise]) && sheet.has(&[Reps]);
    if !is_training {
        sheet = with(&[&OF_EVERY_ROW, &FIGURES, &OF_FOOD, &OF_THE_BODY]);
        if sheet.lists_exercise(file_name) {
            return Err(
                "It lists exercise, so its calories were spent rather than eaten, and it is not imported.".into()
            );
        }
        sheet.weigh_plain_titles();
    }
    sheet.follow_hints(if is_training { &HINTS[..1] } else { &HINTS });
    if !sheet.has(&[Date]) && !sheet.doubts.iter().any(|doubt| doubt.fields == [Date]) {
        sheet.doubts.insert(0, Doubt { fields: &[Date], place: None });
    }

    let format = match (is_training, sheet.has(&[Food])) {
        (true, _) => &OWN_SETS,
        (_, true) => &OWN_FOODS,
        _ => &OWN_DAYS,
    };
    let is_empty = !is_training && !sheet.has(&FIGURES) && !sheet.has(&READINGS);
    // A list of measurements is sound whatever stands beside it, but a food's figures need each other.
    let is_sound = |doubt: &Doubt| {
        format.holds_totals()
            && !sheet.has(&FIGURES)
            && !doubt.fields.iter().any(|field| [Date, Exercise].contains(field))
    };
    if is_empty || !sheet.doubts.iter().all(is_sound) {
        return Err(sheet.account(is_empty));
    }
    let remarks = sheet.unread().next().map(|_| sheet.account(false)).into_iter().collect();
    Ok(Layout { format, columns: sheet.columns, remarks })
}

impl Sheet<'_> {
    fn column(&self, field: Field) -> Option<Column> {
        self.columns.iter().find(|column| column.field == field).copied()
    }

    fn has(&self, fields: &[Field]) -> bool {
        self.columns.iter().any(|column| fields.contains(&column.field))
    }

    fn is_settled(&self, field: Field) -> bool {
        let applies = |choice: &Choice| choice.header.is_none() || is_named_by(self.header, choice);
        self.choices.iter().any(|choice| choice.field == field && applies(choice))
    }

    fn unread(&self) -> impl Iterator<Item = (usize, &str)> {
        self.header.titled().filter(|(place, _)| self.columns.iter().all(|column| column.place != *place))
    }

    fn unread_with(&self, words: &str) -> Option<usize> {
        self.unread().find(|(_, title)| has_word(title, words)).map(|(place, _)| place)
    }

    /// Takes back the plain reading of the first of `fields`.
    fn doubt_plain(&mut self, fields: &'static [Field]) {
        if let Some(column) = self.column(fields[0]).filter(|_| !self.is_settled(fields[0])) {
            self.columns.retain(|other| other.field != column.field);
            self.doubts.push(Doubt { fields, place: Some(column.place) });
        }
    }

    fn says_eaten(&self) -> bool {
        let is_eaten = |column: Column| has_word(&self.header.titles[column.place], "in|eaten|consumed|intake");
        self.has(&[Food, Meal, Protein]) || self.column(Calories).is_some_and(is_eaten)
    }

    /// A row for each run or ride. No choice of columns would make that food.
    fn lists_exercise(&self, file_name: &str) -> bool {
        let own_name = title(file_name.rsplit(['/', '\\']).next().unwrap_or_default());
        let has_effort = self.unread_with(OF_EFFORT).is_some();
        let names_each = self.unread_with(OF_EXERCISE).or(self.unread_with("name|title|type")).is_some();
        let has_energy = self.header.titled().any(|(_, title)| has_word(title, "calories|cals|kcal|kj|energy"));
        has_energy
            && (has_effort && names_each || has_word(&own_name, OF_EXERCISE) && (has_effort || names_each))
            && !(self.says_eaten() || self.has(&READINGS) || self.is_settled(Calories))
    }

    /// What a title means can depend on those beside it.
    fn weigh_plain_titles(&mut self) {
        let is_bare = |sheet: &Self, field| sheet.column(field).is_some_and(|column| column.unit.is_empty());
        if is_bare(self, Fat) && !self.has(&[Protein, Carbs, Food]) {
            self.doubt_plain(&[Fat, BodyFat]);
        }
        if !self.has(&[Calories]) && !MACROS.iter().all(|field| self.has(&[*field])) {
            let alone: [&[Field]; 6] = [&[Protein], &[Carbs], &[Fat], &[Fiber], &[Sugar], &[Alcohol]];
            alone.into_iter().for_each(|fields| self.doubt_plain(fields));
        }
        let is_of_moving =
            self.unread_with(OF_EFFORT).is_some() || self.unread_with(OF_EXERCISE).is_some() && !self.has(&[Weight]);
        if is_of_moving && !self.says_eaten() {
            self.doubt_plain(&[Calories]);
        }
        if self.unread_with(OF_LIFTING).is_some() && self.has(&[Weight]) && !self.is_settled(Weight) {
            self.doubt_plain(&[Weight]);
            self.doubts.push(Doubt { fields: &[Exercise], place: None });
        }
        if !self.has(&FIGURES) {
            self.columns.retain(|column| !OF_FOOD.contains(&column.field));
        } else if self.has(&[Food]) && is_bare(self, Weight) {
            self.doubt_plain(&[Weight, Grams]);
        } else if !self.has(&[Food]) && !self.is_settled(Food) {
            let place = self.unread_with(NAMES);
            if place.is_some() || self.has(&[Amount, Grams]) {
                self.doubts.push(Doubt { fields: &[Food], place });
            }
        }
        // A share of the day's energy, where the other macros have theirs.
        if self.unread().any(|(_, title)| is_one_of(title, "protein percent|carbs percent|carb percent")) {
            self.columns.retain(|column| self.header.titles[column.place] != "fat percent");
        }
    }

    fn follow_hints(&mut self, hints: &'static [(Field, &str)]) {
        for (field, words) in hints {
            let is_free = |place: &usize| self.doubts.iter().all(|doubt| doubt.place != Some(*place));
            let is_hinted = |title: &str| has_word(title, words) && !has_word(title, SOMETHING_ELSE);
            let place = self.unread().filter(|(_, title)| is_hinted(title)).map(|(place, _)| place).find(is_free);
            if place.is_some() && !self.has(&[*field]) && !self.is_settled(*field) {
                self.doubts.push(Doubt { fields: std::slice::from_ref(field), place });
            }
        }
    }

    fn flag(&self, field: Field, place: Option<usize>) -> String {
        let choice = format!("{}={}", field.name(), place.map_or("HEADER", |place| self.header.written[place].trim()));
        let is_plain = choice.chars().all(|letter| letter.is_alphanumeric() || "=_".contains(letter));
        if is_plain { format!("--column {choice}") } else { format!("--column \"{choice}\"") }
    }

    fn question(&self, Doubt { fields, place }: &Doubt) -> String {
        let flags: Vec<String> = fields.iter().map(|field| self.flag(*field, *place)).collect();
        let (flags, field) = (flags.join(" or "), fields[0].name());
        match place {
            Some(place) => format!(
                "{} is open to doubt: add {flags} to read it{}, or --column {field}= to leave it out.",
                quoted(&self.header.name(*place)),
                if fields[0] == Calories { " if that was eaten rather than spent" } else { "" }
            ),
            None => {
                format!("No column plainly holds the {field}: add {flags}. A column's number will do for its header.")
            }
        }
    }

    fn account(&self, is_empty: bool) -> String {
        let written = |place: usize| quoted(&self.header.name(place));
        let read: Vec<String> =
            self.columns.iter().map(|column| format!("{} as {}", written(column.place), column.field.name())).collect();
        let mut unread: Vec<String> = self.unread().take(13).map(|(place, _)| written(place)).collect();
        unread.iter_mut().skip(12).for_each(|last| *last = "and more".into());
        let mut sentences = Vec::new();
        sentences.extend((!read.is_empty()).then(|| format!("Understood: {}.", read.join(", "))));
        sentences.extend((!unread.is_empty()).then(|| format!("Not read: {}.", unread.join(", "))));
        sentences.extend(self.doubts.iter().map(|doubt| self.question(doubt)));
        if is_empty && self.doubts.iter().all(|doubt| doubt.fields == [Date]) {
            let fields = Field::choices();
            sentences.push(format!("To import a column, add --column FIELD=HEADER. The fields are {fields}."));
        }
        sentences.join(" ")
    }
}

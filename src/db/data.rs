//! Copies the data files that the binary embeds into Postgres, where SQL shapes them.

use std::io::{BufRead, BufReader, Read};

use flate2::read::GzDecoder;
use sha2::{Digest, Sha256};
use sqlx::{Executor, PgConnection};

use super::embedded::{DataFiles, SQL};
use crate::error::{Error, Result};

struct DataSet {
    /// Its folder in `sql/data_sets`.
    name: &'static str,
    /// Paths under `data`, where `*` is any folder, each with the temporary table that it fills.
    files: &'static [(&'static str, &'static str)],
    /// Its rows are worked out with the code that reads words, and from the data sets before it.
    is_read_as_words: bool,
}

/// The code and data that decide how a name is stored.
const READS_WORDS: [&str; 6] = [
    "sql/01_base/stored_keys.sql",
    "sql/02_units/conversions.sql",
    "sql/03_language/",
    "sql/data_sets/constants/",
    "data/key_words.csv",
    "data/tolerances.csv",
];

/// These become functions, so they are loaded whenever the code is defined.
const CONSTANTS: DataSet = DataSet {
    name: "constants",
    files: &[
        ("tolerances.csv", "staged_tolerances"),
        ("key_words.csv", "staged_key_words"),
        ("body/macronutrients.csv", "staged_energies"),
        ("languages/en/allergies.csv", "staged_allergens"),
    ],
    is_read_as_words: false,
};

const DATA_SETS: [DataSet; 7] = [
    DataSet {
        name: "language",
        files: &[
            ("units.csv", "staged_units"),
            ("zones.csv", "staged_zones"),
            ("countries.csv", "staged_countries"),
            ("facets.csv", "staged_facets"),
            ("nutrients.csv", "staged_nutrients"),
            ("languages/*/words.csv", "staged_words"),
            ("languages/*/dictionary.csv.gz", "staged_dictionary"),
            ("languages/*/food_names.csv", "staged_food_words"),
            ("languages/*/allergies.csv", "staged_allergies"),
            ("languages/*/neutral_words.csv", "staged_neutral_words"),
            ("foods/concepts.csv", "staged_concept_words"),
        ],
        is_read_as_words: true,
    },
    DataSet {
        name: "sources",
        files: &[
            ("sources/*/about.csv", "staged_sources"),
            ("sources/*/foods.csv", "staged_foods"),
            ("sources/*/portions.csv", "staged_portions"),
        ],
        is_read_as_words: true,
    },
    DataSet {
        name: "concepts",
        files: &[
            ("foods/concepts.csv", "staged_concepts"),
            ("foods/readings.csv", "staged_readings"),
            ("foods/portions.csv", "staged_sizes"),
            ("foods/local_sizes.csv", "staged_local_sizes"),
            ("foods/table_rows.csv", "staged_table_rows"),
            ("foods/first_keys.csv", "staged_keys"),
            ("foods/categories.csv", "staged_categories"),
            ("foods/kitchen_tags.csv", "staged_tags"),
            ("languages/*/food_names.csv", "staged_names"),
        ],
        is_read_as_words: true,
    },
    DataSet { name: "intakes", files: &[("reference_intakes.csv", "intakes")], is_read_as_words: false },
    DataSet {
        name: "kitchen",
        files: &[
            ("kitchen/shelf_lives.csv", "staged_shelf_lives"),
            ("kitchen/courses.csv", "staged_courses"),
            ("kitchen/packs.csv", "staged_packs"),
            ("kitchen/local_names.csv", "staged_local_names"),
        ],
        is_read_as_words: true,
    },
    DataSet {
        name: "dishes",
        files: &[("kitchen/dishes.csv", "staged_dishes"), ("kitchen/dish_ingredients.csv", "staged_parts")],
        is_read_as_words: true,
    },
    DataSet {
        name: "body",
        files: &[
            ("body/macronutrients.csv", "staged_macronutrients"),
            ("body/standard_drinks.csv", "staged_drinks"),
            ("body/activities.csv", "staged_activities"),
            ("body/exercise_names.csv", "staged_exercises"),
        ],
        is_read_as_words: true,
    },
];

/// A data file, and where it goes.
struct Staging {
    path: &'static str,
    bytes: &'static [u8],
    table: &'static str,
    /// What stood for `*`: a language or a source.
    folder: &'static str,
}

impl DataSet {
    fn stagings(&self, files: DataFiles) -> impl Iterator<Item = Staging> {
        self.files.iter().flat_map(move |(pattern, table)| {
            let (before, after) = pattern.trim_end_matches(".gz").split_once('*').unwrap_or((pattern, ""));
            files.iter().filter_map(move |(path, bytes)| {
                let folder = path.strip_prefix("data/")?.trim_end_matches(".gz").strip_prefix(before)?;
                Some(Staging { path, bytes, table, folder: folder.strip_suffix(after)? })
            })
        })
    }

    fn script(&self, step: &str) -> Result<&'static str> {
        let wanted = format!("sql/data_sets/{}/{step}.sql", self.name);
        let found = SQL.iter().find(|(path, _)| *path == wanted);
        found.map(|(_, sql)| *sql).ok_or_else(|| Error::internal(format!("{wanted} is missing")))
    }

    async fn load(&self, connection: &mut PgConnection, files: DataFiles) -> Result<()> {
        connection.execute(self.script("stage")?).await?;
        for staging in self.stagings(files) {
            copy(connection, &staging).await.map_err(|cause| Error::internal(format!("{}: {cause}", staging.path)))?;
        }
        let loaded = connection.execute(self.script("load")?).await;
        loaded.map(drop).map_err(|cause| Error::internal(format!("the data set {}: {cause}", self.name)))
    }
}

pub async fn define_constants(connection: &mut PgConnection, files: DataFiles) -> Result<()> {
    CONSTANTS.load(connection, files).await
}

/// Loads each data set whose files or code have changed. Runs inside the installer's transaction, under its lock.
pub async fn install(connection: &mut PgConnection, files: DataFiles) -> Result<()> {
    let everything = SQL.iter().map(|(path, sql)| (*path, sql.as_bytes())).chain(files.iter().copied());
    let reads_words = everything.filter(|(path, _)| READS_WORDS.iter().any(|prefix| path.starts_with(prefix)));
    let mut earlier = reads_words.fold(Sha256::new(), |hash, (_, bytes)| hash.chain_update(bytes));
    for data_set in &DATA_SETS {
        let mut own = Sha256::new();
        let hash = if data_set.is_read_as_words { &mut earlier } else { &mut own };
        hash.update([data_set.script("stage")?, data_set.script("load")?].concat());
        for staging in data_set.stagings(files) {
            hash.update(staging.path);
            hash.update(staging.bytes);
        }
        let record = "insert into macromcp.data_sets values ($1, $2)
                      on conflict (name) do update set hash = $2 where data_sets.hash <> $2";
        let record = sqlx::query(record).bind(data_set.name).bind(hex::encode(hash.clone().finalize()));
        if record.execute(&mut *connection).await?.rows_affected() > 0 {
            tracing::info!(data_set = data_set.name, "loading");
            data_set.load(connection, files).await?;
        }
    }
    Ok(())
}

/// The header names the columns, so a file may leave some out.
async fn copy(connection: &mut PgConnection, staging: &Staging) -> anyhow::Result<()> {
    let mut csv: BufReader<Box<dyn Read + Send>> = BufReader::with_capacity(
        1 << 16,
        if staging.path.ends_with(".gz") { Box::new(GzDecoder::new(staging.bytes)) } else { Box::new(staging.bytes) },
    );
    let mut header = String::new();
    csv.read_line(&mut header)?;
    let set_folder = sqlx::query("select set_config('macromcp.folder', $1, true)").bind(staging.folder);
    set_folder.execute(&mut *connection).await?;
    let columns = header.trim_start_matches('\u{feff}').trim_end();
    let statement = format!("copy pg_temp.{} ({columns}) from stdin (format csv)", staging.table);
    let mut copy = connection.copy_in_raw(&statement).await?;
    while let chunk @ [_, ..] = csv.fill_buf()? {
        let length = chunk.len();
        copy.send(chunk).await?;
        csv.consume(length);
    }
    Ok(copy.finish().await.map(drop)?)
}

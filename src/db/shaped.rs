//! The built-in data as the installer shapes it, in a file beside the program. It makes a bundle's first start quick.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use futures_util::TryStreamExt;
use sqlx::{AssertSqlSafe, Executor, PgConnection};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::places::own_executable;

/// Every table that the data sets fill.
pub const TABLES: [&str; 31] = [
    "data_sets",
    "units",
    "unit_names",
    "zones",
    "countries",
    "local_sizes",
    "local_rows",
    "facets",
    "lexicon",
    "neutral_words",
    "allergy_names",
    "sources",
    "categories",
    "source_foods",
    "source_words",
    "concepts",
    "readings",
    "food_names",
    "kitchen_tags",
    "nutrient_units",
    "reference_intakes",
    "yields",
    "shelf_lives",
    "courses",
    "packs",
    "local_names",
    "dishes",
    "macronutrients",
    "standard_drinks",
    "activities",
    "exercise_aliases",
];

/// The name ties it to one build's SQL and data.
pub fn file_name(hash: &str) -> String {
    format!("catalogue-{hash:.16}.zip")
}

async fn has_added_tables(connection: &mut PgConnection) -> sqlx::Result<bool> {
    Ok(connection.fetch_optional("select from macromcp.added_foods limit 1").await?.is_some())
}

pub async fn write(connection: &mut PgConnection, hash: &str, folder: &Path) -> Result<PathBuf> {
    ensure!(!has_added_tables(connection).await?, "This database has added food tables");
    let mut archive = ZipWriter::new(tempfile::NamedTempFile::new_in(folder)?);
    for table in TABLES {
        archive.start_file(table, SimpleFileOptions::default().compression_level(Some(3)))?;
        let mut rows = connection.copy_out_raw(&format!("copy macromcp.{table} to stdout")).await?;
        while let Some(row) = rows.try_next().await? {
            archive.write_all(&row)?;
        }
    }
    let path = folder.join(file_name(hash));
    archive.finish()?.persist(&path)?;
    Ok(path)
}

/// Read through first, so that a damaged file is only a slower start.
fn whole_archive(hash: &str) -> Result<ZipArchive<BufReader<File>>> {
    let path = own_executable()?.canonicalize()?.with_file_name(file_name(hash));
    let mut archive = ZipArchive::new(BufReader::new(File::open(path)?))?;
    for table in TABLES {
        io::copy(&mut archive.by_name(table)?, &mut io::sink())?;
    }
    Ok(archive)
}

/// Fills the tables, if there is such a file and nothing has been added to what it holds.
pub async fn load(connection: &mut PgConnection, hash: &str) -> Result<()> {
    let Ok(mut archive) = whole_archive(hash) else { return Ok(()) };
    if has_added_tables(connection).await? {
        return Ok(());
    }
    let all = TABLES.join(", ");
    connection.execute(AssertSqlSafe(format!("truncate {all}"))).await?;
    for table in TABLES {
        let mut rows = Vec::new();
        archive.by_name(table)?.read_to_end(&mut rows)?;
        let mut copy = connection.copy_in_raw(&format!("copy {table} from stdin (freeze)")).await?;
        for chunk in rows.chunks(1 << 18) {
            copy.send(chunk).await?;
        }
        copy.finish().await?;
    }
    let narrow = TABLES.map(|table| match table {
        "lexicon" => "lexicon (word)",
        "source_foods" => "source_foods (food_id, number)",
        "source_words" => "source_words (word)",
        other => other,
    });
    connection.execute(AssertSqlSafe(format!("analyze {}", narrow.join(", ")))).await?;
    Ok(())
}

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

use macromcp::db::cluster::Cluster;
pub use macromcp::db::install::RELEASE;
use macromcp::db::{install, shaped};
use macromcp::settings::Settings;
use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection, Row};

use super::*;

pub const INVARIANTS: &str = include_str!("invariants.sql");

/// With `TEST_AS_OWNER=1` the product logs in as a role that owns its database and has no other right, as on a managed host.
fn owner() -> Option<&'static str> {
    std::env::var_os("TEST_AS_OWNER").map(|_| "plain_owner")
}

const CREATE_OWNER: &str = "do $$ begin
    if to_regrole('macromcp_member') is null then create role macromcp_member; end if;
    if to_regrole('plain_owner') is null then create role plain_owner login in role macromcp_member; end if; end $$";

/// One cluster for every test of this checkout. The product's own launcher starts it, and stops it afterwards.
static CLUSTER: LazyLock<Cluster> = LazyLock::new(|| {
    let mut checkout = DefaultHasher::new();
    (BINARY, std::env::var("USER").ok(), std::env::var("MACROMCP_PG_BIN").ok(), owner()).hash(&mut checkout);
    let home = scratch_root().join(format!("macromcp-tests-{:x}", checkout.finish()));
    let mut cluster = Cluster::new(&settings_for(&home));
    cluster.executable = Some(BINARY.into());
    cluster
});

pub static TEMPLATE: LazyLock<String> = LazyLock::new(|| {
    let name = format!("template_{}", &RELEASE.hash[..16]);
    block_on(async {
        let mut admin = CLUSTER.connect().await.unwrap();
        admin.execute("select pg_advisory_lock(1)").await.unwrap();
        let databases: Vec<String> =
            sqlx::query_scalar("select datname::text from pg_database").fetch_all(&mut admin).await.unwrap();
        if !databases.contains(&name) {
            for stale in databases.iter().filter(|name| name.starts_with("template_") || name.starts_with("test_")) {
                admin.execute(AssertSqlSafe(format!("drop database {stale} with (force)"))).await.unwrap();
            }
            admin.execute(CREATE_OWNER).await.unwrap();
            admin.execute(AssertSqlSafe(creation("template_new", ""))).await.unwrap();
            let mut template = PgConnection::connect(&login_url_of("template_new")).await.unwrap();
            install::install(&mut template, &RELEASE).await.unwrap();
            template.close().await.unwrap();
            admin.execute(AssertSqlSafe(format!("alter database template_new rename to {name}"))).await.unwrap();
        }
        shape_beside_binary(&name).await;
    });
    name
});

/// As in a bundle, which spares each test that starts a cluster of its own the shaping.
async fn shape_beside_binary(template: &str) {
    let folder = std::path::Path::new(BINARY).parent().unwrap();
    if folder.join(shaped::file_name(RELEASE.hash)).exists() {
        return;
    }
    let files = std::fs::read_dir(folder).unwrap().flatten();
    for stale in files.filter(|file| file.file_name().to_string_lossy().starts_with("catalogue-")) {
        std::fs::remove_file(stale.path()).unwrap();
    }
    let mut connection = PgConnection::connect(&url_of(template)).await.unwrap();
    shaped::write(&mut connection, RELEASE.hash, folder).await.unwrap();
    connection.close().await.unwrap();
}

pub fn settings_for(home: &std::path::Path) -> Settings {
    let mut values = vec![("HOME".into(), home.display().to_string()), ("IDLE_SECONDS".into(), "5".into())];
    values.extend(std::env::var("MACROMCP_PG_BIN").map(|folder| ("PG_BIN".into(), folder)));
    Settings::from_values(values.into_iter().collect(), None).unwrap()
}

fn url_of(database: &str) -> String {
    format!("{}?dbname={database}", CLUSTER.layout.address().unwrap().url())
}

fn login_url_of(database: &str) -> String {
    url_of(database) + &owner().map(|owner| format!("&user={owner}")).unwrap_or_default()
}

fn creation(database: &str, options: &str) -> String {
    let owner = owner().filter(|_| !options.contains("owner")).map(|owner| format!("owner {owner}"));
    format!("create database {database} {options} {}", owner.unwrap_or_default())
}

pub fn unique(prefix: &str) -> String {
    static SERIAL: AtomicU32 = AtomicU32::new(0);
    format!("{prefix}_{}_{}", std::process::id(), SERIAL.fetch_add(1, Ordering::Relaxed))
}

/// The first value of the last row, as text.
pub fn run_sql(url: &str, sql: &str) -> Result<String, String> {
    block_on(async {
        let mut connection = PgConnection::connect(url).await?;
        connection.execute("set search_path = macromcp_logic, macromcp; set timezone = 'UTC'").await?;
        let rows = connection.fetch_all(AssertSqlSafe(sql)).await?;
        connection.close().await?;
        Ok(rows.last().and_then(|row| row.try_get_unchecked::<Option<String>, _>(0).unwrap()).unwrap_or_default())
    })
    .map_err(|error: sqlx::Error| error.to_string())
}

/// A database of the test's own. Dropping it checks the diary's invariants.
pub struct World {
    pub name: String,
    /// The superuser's.
    pub url: String,
    /// The product's.
    pub login_url: String,
    /// Another build than this one, for the benchmark.
    pub other_build: Option<std::path::PathBuf>,
    is_checked: bool,
}

impl World {
    pub fn new() -> Self {
        Self::created(&format!("template {}", *TEMPLATE))
    }

    /// With nothing installed.
    pub fn created(options: &str) -> Self {
        LazyLock::force(&TEMPLATE);
        let name = unique("test");
        Self::admin(&creation(&name, options));
        Self { url: url_of(&name), login_url: login_url_of(&name), name, other_build: None, is_checked: true }
    }

    /// Spares it the closing check of the invariants, which takes minutes on the benchmark's longest diaries.
    #[allow(dead_code, reason = "only the benchmark calls it")]
    pub fn unchecked(mut self) -> Self {
        self.is_checked = false;
        self
    }

    pub fn admin(sql: &str) {
        LazyLock::force(&TEMPLATE);
        run_sql(&url_of("postgres"), sql).unwrap();
    }

    #[track_caller]
    pub fn sql(&self, sql: &str) -> String {
        run_sql(&self.url, sql).unwrap()
    }

    /// Moves a timestamp column into the past, as only a superuser can.
    pub fn age(&self, table: &str, column: &str, by: &str) {
        self.sql(&format!(
            "set session_replication_role = replica; update {table} set {column} = {column} - interval '{by}'"
        ));
    }

    pub fn command(&self, name: &str) -> std::process::Command {
        let mut command = self.other_build.as_ref().map_or_else(command, command_of);
        command
            .env("MACROMCP_DATABASE_URL", &self.login_url)
            .env("MACROMCP_USERNAME", name)
            .env("MACROMCP_HOME", CLUSTER.layout.home());
        command
    }

    pub fn add(&self, timezone: &str, household: Option<&str>) -> String {
        let name = unique("member");
        let household = household.map_or("null".into(), |name| format!("'{name}'"));
        self.sql(&format!("select macromcp_api.add_user('{name}', '{timezone}', {household})"));
        name
    }

    pub fn connect(&self, name: &str) -> Member {
        Member::start(self.command(name))
    }

    pub fn member_in(&self, timezone: &str) -> Member {
        self.connect(&self.add(timezone, None))
    }

    /// Several processes of one new member.
    pub fn copies(&self, count: usize) -> Vec<Member> {
        let name = self.add("Europe/Berlin", None);
        (0..count).map(|_| self.connect(&name)).collect()
    }

    pub fn housemates(&self) -> [Member; 2] {
        let household = unique("household");
        [(); 2].map(|()| self.connect(&self.add("Europe/Berlin", Some(&household))))
    }
}

/// A database with one member, in Berlin.
pub fn diary() -> (World, Member) {
    let world = World::new();
    let member = world.member_in("Europe/Berlin");
    (world, member)
}

/// As `diary`, for a member who is asked about doubts from 50 kcal.
pub fn careful_diary() -> (World, Member) {
    let (world, member) = diary();
    member.call("update_profile", json!({"materiality_kcal": 50}));
    (world, member)
}

impl Drop for World {
    fn drop(&mut self) {
        let is_installed = self.sql("select to_regclass('macromcp.meals') is not null") == "t";
        let broken = if is_installed && self.is_checked { self.sql(INVARIANTS) } else { String::new() };
        Self::admin(&format!("drop database {} with (force)", self.name));
        assert!(broken.is_empty() || std::thread::panicking(), "broken invariants: {broken}");
    }
}

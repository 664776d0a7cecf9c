-- What intake needs to tell the same food from a similar one. The data sets fill these columns.
alter table facets
  drop strength,
  add least_factor numeric,
  add most_factor numeric,
  add unless text[],
  add most_sugar_g numeric,
  add most_fat_g numeric;
comment on column facets.least_factor is 'With most_factor: how far this can move the energy of any food.';
comment on column facets.unless is
  'With most_sugar_g and most_fat_g: a food within all that are set has this facet without saying so.';

create table neutral_words (
  term text,
  scope text check (scope in ('any', 'grown', 'plain', 'said', 'rows')),
  primary key (term, scope)
);
comment on table neutral_words is
  'Words that leave a food the same: any food or one of a kind, or where only the user said them or only a row has them.';

create table tolerances (
  name text primary key,
  value numeric not null,
  reason text not null
);
grant select on neutral_words, tolerances to macromcp_member;

alter table units add holds_several boolean not null default false, add is_served boolean not null default false,
  add is_solid boolean not null default false;
comment on column units.holds_several is 'One of it is often several servings.';
comment on column units.is_served is 'A restaurant serves in it, at a size of its own.';
comment on column units.is_solid is 'No drink is counted in it.';

alter table source_foods add terms text[] not null default '{}', add waste_pct numeric;
alter table readings add terms text[] not null default '{}', add waste_pct numeric,
  add heads text[] not null default '{}';
comment on column readings.heads is 'Those of its terms that a name may end in, beside its picks.';
comment on column readings.terms is 'The words that it accounts for.';
comment on column readings.waste_pct is 'The share of a gross weight that is not eaten.';
alter table concepts add least_kcal numeric, add most_kcal numeric;
comment on column concepts.least_kcal is 'With most_kcal: what 100 g of the ordinary kinds of a made food span.';

-- A remembered size is that of one unit, but 0.2.0 could store a whole helping's: "1.5 katori" of 130 g as 195 g.
-- Later entries took their size from that and could confirm it again, so those forget theirs.
alter table item_ingredients disable trigger append_only;
with faulty as (
  select user_id, log_id, item_position, position, memory_key, confirmed_unit, confirmed_size, one.size
  from item_ingredients, lateral (select unit_share * case per when 'serving' then 1 else 100 end as size) one
  where regexp_replace(confirmed_unit, '^.* ', '') = regexp_replace(unit_key, '^.* ', '')
    and round(confirmed_size, 6) <> round(least(one.size, 1e14), 6)),
followers as (
  update item_ingredients part
  set confirmed = array_remove(confirmed, 'size'), confirmed_unit = null, confirmed_size = null
  from faulty
  where (part.user_id, part.memory_key, part.confirmed_unit) = (faulty.user_id, faulty.memory_key, faulty.confirmed_unit)
    and part.log_id > faulty.log_id and round(100 * part.unit_share, 6) = round(faulty.confirmed_size, 6)
  returning part.log_id, part.item_position, part.position)
update item_ingredients part set confirmed_size = least(faulty.size, 1e14)
from (select * from faulty where (log_id, item_position, position) not in (table followers)) faulty
where (part.log_id, part.item_position, part.position) = (faulty.log_id, faulty.item_position, faulty.position);
alter table item_ingredients enable trigger append_only;

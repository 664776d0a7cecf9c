-- A member's first weigh-in gives their unit, and is found without reading the others.
create index measurements_first_weigh_in on measurements (user_id, id) where kind = 'weight' and not removed;

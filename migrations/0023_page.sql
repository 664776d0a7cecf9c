-- What the dashboard needs to repeat a write safely, to list a dish's needs once, and to undo a purchase.

alter table request_replies add column via text not null default 'model';

alter table cart_steps add column listed_for text;
comment on column cart_steps.listed_for is 'The plan or recipe whose needs these are, so that they are listed once.';

-- A price that is undone was never paid.
drop trigger append_only on prices;
grant delete on prices, till_lines to macromcp_member;

-- The time at which the household's lock was held, so that one change's rows can be told from the next one's.
alter table prices alter recorded_at set default clock_timestamp();
alter table cart_steps alter recorded_at set default clock_timestamp();
alter table batch_discards alter recorded_at set default clock_timestamp();

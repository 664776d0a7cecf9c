-- Links that open the dashboard once, the visits that they begin, and measurements that a phone posts.

alter table grants drop constraint grants_kind_check,
  add constraint grants_kind_check check (kind in (
    'bearer', 'url', 'oauth', 'dashboard', 'dashboard_address', 'dashboard_link', 'dashboard_visit', 'measurements'));

create table posted_steps (
  user_id bigint not null references users,
  grain text not null check (grain in ('day', 'hour', 'minute', 'sample')),
  wall timestamp not null,
  source text not null,
  steps figure not null,
  posted_at timestamptz not null default now(),
  primary key (user_id, wall, grain, source)
);
comment on table posted_steps is
  'The parts of a day''s steps that a phone has posted lately, since one post may have only some of them.';
call keep_to_member('posted_steps', 'select, insert, update, delete');

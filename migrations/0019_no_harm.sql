alter table item_ingredients add allergens text[];
comment on column item_ingredients.allergens is 'Those that the caller knew of. They add warnings and clear none.';
alter table food_versions add listed_allergens text[];
comment on column food_versions.listed_allergens is 'All that a recipe holds, by the household''s own word.';

alter table grants drop constraint grants_kind_check,
  add constraint grants_kind_check check (kind in ('bearer', 'url', 'oauth', 'dashboard', 'dashboard_address'));

-- Erasing a member used to leave the plans that they made and the meals that they offered.
select set_config('macromcp.erasing', 'on', true);
create temporary table orphaned_plans on commit drop as
select id from meal_plans where (request ->> 'member')::bigint not in (select id from users) and request ? 'member';
delete from planned_portions
where planned_meal_id in (select id from planned_meals where plan_id in (table orphaned_plans));
delete from planned_meals where plan_id in (table orphaned_plans);
delete from meal_plans where id in (table orphaned_plans);
delete from drafts where offer ->> 'from' not in (select username from users) and offer is not null;
select set_config('macromcp.erasing', '', true);

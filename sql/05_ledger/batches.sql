-- A batch is one real pot: the household's live shares of it must stay within the whole.

create function batch_shares(p_ingredients item_ingredients[]) returns table (batch_id bigint, share numeric)
language sql immutable as $$
  select substr(food_id, 7)::bigint, sum(round(unit_of_whole * units_eaten, 15)) from unnest(p_ingredients)
  where food_id like 'batch\_%' group by 1
$$;

-- Takes a log's shares when it starts to count (1), and gives them back when it stops (-1).
create function move_shares(p_ingredients item_ingredients[], p_sign integer) returns void language plpgsql as $$
begin
  update foods set eaten = eaten + p_sign * share from batch_shares(p_ingredients) where id = batch_id;
end $$;

create function take_shares_again(p_log_id bigint) returns void language plpgsql as $$
declare
  v_ingredients item_ingredients[] := ingredients_of(p_log_id);
begin
  if exists (select from batch_shares(v_ingredients) join foods on id = batch_id where round(eaten + share, 9) > 1) then
    perform fail('conflict',
                 'id: too little of the batch is left to restore this. | Log it again, and the user can accept that.');
  end if;
  perform move_shares(v_ingredients, 1);
end $$;

create function record_price(p pantry_foods, p_price numeric, p_grams numeric) returns void language plpgsql as $$
begin
  insert into prices (household_id, pantry_food_id, price, grams)
  select p.household_id, p.id, p_price, p_grams where p_price is not null;
end $$;

-- For a price that is told afterwards, as when a cart has been bought.
create function price_recent_lots(p pantry_foods, p_price_per_g numeric) returns void language sql as $$
  update pantry_lots lot set price_per_g = p_price_per_g
  where pantry_food_id = p.id and price_per_g is null
    and exists (select from pantry_ledger
                where lot_id = lot.id and grams > 0 and recorded_at > now() - interval '7 days')
$$;

-- A pack is one of a container, or else all that was paid for at once. Loose pieces are none.
create function remember_pack(p pantry_foods, p_grams numeric, p_spec jsonb, p_unit_kind text) returns void
language sql as $$
  update pantry_foods
  set pack_g = trim_scale(round(case p_unit_kind when 'package' then ratio(p_grams, (p_spec -> 'amount')::numeric)
                                                 else p_grams end, 6))
  where id = p.id and p_grams >= 1 and (p_unit_kind = 'package' or (p_spec ? 'price' and is_measured(p_unit_kind)))
$$;

-- The latest price, as so much for so many grams of this food. A cooked one can be priced by its raw form.
create function book_price(p_member users, p_food_key text, out price numeric, out grams numeric)
language plpgsql stable as $$
begin
  select latest.price, trim_scale(latest.grams * forms.factor) into price, grams
  from forms_of(p_food_key) forms
    join pantry_foods f on f.food_key = forms.food_key and f.household_id = p_member.household_id,
    lateral (select * from prices where pantry_food_id = f.id order by id desc limit 1) latest
  order by rank, latest.id desc limit 1;
end $$;

create function to_the_cent(p_value numeric) returns numeric language sql immutable as $$
  select trim_scale(round(round(p_value, 12), 2))
$$;

create function currency_of(p_member users) returns text language plpgsql stable as $$
begin
  return (select currency from countries where country = (select country_of(p_member)));
end $$;

-- "£4.50", or "45 kr" for a sign that is a word.
create function money_text(p_amount numeric, p_currency text) returns text language sql stable as $$
  select case when p_currency ~ '^[[:alpha:]]{2}' then figure || ' ' || p_currency
              else coalesce(p_currency, '') || figure end
  from (select regexp_replace(round(to_the_cent(p_amount), 2)::text, '\.00$', '') as figure) written
$$;

-- A line's price less its own discount.
create function price_paid(p_spec jsonb, p_field text) returns numeric language plpgsql stable as $$
begin
  if p_spec ? 'discount' and ((p_spec -> 'discount')::numeric <= (p_spec -> 'price')::numeric) is not true then
    perform fail('invalid_argument', '%s.discount: it comes off the price, and cannot be more. | Send both.', p_field);
  end if;
  return (p_spec -> 'price')::numeric - coalesce((p_spec -> 'discount')::numeric, 0);
end $$;

create function record_till_line(p_member users, p_kind text, p_amount numeric,
                                 p_covers_from timestamptz default clock_timestamp()) returns void language sql as $$
  insert into till_lines (household_id, kind, amount, covers_from)
  select p_member.household_id, p_kind, p_amount, p_covers_from where p_amount is not null
$$;

-- A total has had its discount taken off already. p_began_at is when the call got the household's lock.
create function record_till(p_member users, p_args jsonb, p_began_at timestamptz) returns void language sql as $$
  select record_till_line(p_member, case when p_args ? 'total' then 'total' else 'discount' end,
                          coalesce(p_args -> 'total', p_args -> 'discount')::numeric, p_began_at)
$$;
